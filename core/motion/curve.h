// Curves through points in space.

#ifndef KINEMA_CORE_MOTION_CURVE_H_
#define KINEMA_CORE_MOTION_CURVE_H_

#include <span>
#include <vector>

#include "core/base/math.h"
#include "core/motion/keys.h"

namespace kinema {

// A line of short segments along the curve through at least two `points`. A
// closed one ends where it began.
std::vector<Vec3> TraceCurve(std::span<const Vec3> points,
                             Interpolation interpolation, bool closed);

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_CURVE_H_
