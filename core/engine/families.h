#ifndef KINEMA_CORE_ENGINE_FAMILIES_H_
#define KINEMA_CORE_ENGINE_FAMILIES_H_

#include <memory>
#include <vector>

#include "core/world/model.h"
#include "core/world/system.h"

namespace kinema {

// Every family's System, in the order in which they take each stage of a step.
std::vector<std::unique_ptr<System>> MakeSystems(const Model& model);

}  // namespace kinema

#endif  // KINEMA_CORE_ENGINE_FAMILIES_H_
