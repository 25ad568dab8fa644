// Where a surface that deforms was, earlier in the last step.

#ifndef KINEMA_CORE_GEOMETRY_SURFACE_MOTION_H_
#define KINEMA_CORE_GEOMETRY_SURFACE_MOTION_H_

#include <cstdint>

#include "core/geometry/surface.h"

namespace kinema {

// How far the spot of a triangle that lies under `point` came in the whole
// step.
Vec3 MotionAt(const Surface& surface, uint32_t triangle, Vec3 point);

// A point that stood beside the surface when `left` of the step was still to
// come has to move by this to stand in the same way beside it now. Zero unless
// the surface could come within `reach` of it.
Vec3 CarryWithSurface(const Surface& surface, Vec3 point, float left,
                      float reach);

}  // namespace kinema

#endif  // KINEMA_CORE_GEOMETRY_SURFACE_MOTION_H_
