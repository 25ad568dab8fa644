#ifndef KINEMA_CORE_MOTION_EULER_H_
#define KINEMA_CORE_MOTION_EULER_H_

#include <array>
#include <cstdint>

#include "core/base/math.h"

namespace kinema {

// Three different axes (0 for X, 1 for Y, 2 for Z) in the order of their turns.
using AxisOrder = std::array<uint8_t, 3>;
inline constexpr AxisOrder kOrderXyz = {0, 1, 2};

// Turns about the object's own axes. `degrees.x` is the angle about X, wherever
// X comes in the order.
Quat FromEulerDegrees(Vec3 degrees, AxisOrder order);

// The middle angle is within 90 degrees of zero. In gimbal lock the last is
// zero.
Vec3 ToEulerDegrees(Quat rotation, AxisOrder order);

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_EULER_H_
