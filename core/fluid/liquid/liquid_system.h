#ifndef KINEMA_CORE_FLUID_LIQUID_LIQUID_SYSTEM_H_
#define KINEMA_CORE_FLUID_LIQUID_LIQUID_SYSTEM_H_

#include <memory>

#include "core/world/system.h"

namespace kinema::fluid {

std::unique_ptr<System> MakeLiquidSystem(const Model& model);

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_LIQUID_LIQUID_SYSTEM_H_
