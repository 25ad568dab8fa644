// What happens within each cell of a gas: burning, condensing and fading.

#ifndef KINEMA_CORE_FLUID_GAS_REACTIONS_H_
#define KINEMA_CORE_FLUID_GAS_REACTIONS_H_

#include "core/fluid/gas/gas.h"

namespace kinema::fluid {

// Sets `swelling` to the divergence that burning asks for, in 1/s. `room` is 0
// within solids.
void React(const GasWork& work, const Field& room, Field& swelling);

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_GAS_REACTIONS_H_
