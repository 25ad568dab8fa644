#ifndef KINEMA_CORE_FLUID_LIQUID_SURFACING_H_
#define KINEMA_CORE_FLUID_LIQUID_SURFACING_H_

#include <span>

#include "core/geometry/mesh.h"

namespace kinema::fluid {

// A closed mesh around particles, of about their volume. `crowding` is as in
// LiquidState.
Mesh SurfaceOf(std::span<const Vec3> positions, std::span<const float> crowding,
               float spacing);

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_LIQUID_SURFACING_H_
