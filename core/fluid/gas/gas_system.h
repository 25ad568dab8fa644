#ifndef KINEMA_CORE_FLUID_GAS_GAS_SYSTEM_H_
#define KINEMA_CORE_FLUID_GAS_GAS_SYSTEM_H_

#include <memory>

#include "core/world/system.h"

namespace kinema::fluid {

std::unique_ptr<System> MakeGasSystem(const Model& model);

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_GAS_GAS_SYSTEM_H_
