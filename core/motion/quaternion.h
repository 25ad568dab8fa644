// Numbers as quaternions (x, y, z, w), for curves that need double precision.

#ifndef KINEMA_CORE_MOTION_QUATERNION_H_
#define KINEMA_CORE_MOTION_QUATERNION_H_

#include <cmath>

#include "core/motion/number_math.h"

namespace kinema::quaternion {

inline constexpr Numbers kIdentity = {0, 0, 0, 1};

// Turns by `b`, then by `a`.
constexpr Numbers Product(const Numbers& a, const Numbers& b) {
  return {a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
          a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
          a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
          a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]};
}

constexpr Numbers Inverse(const Numbers& unit) {
  return {-unit[0], -unit[1], -unit[2], unit[3]};
}

// The identity if `q` has no direction.
inline Numbers Unit(const Numbers& q) {
  const double length = Norm(q);
  return length > 0 ? q / length : kIdentity;
}

// Of `q` and its negative, which are one rotation, the nearer to `other`.
constexpr Numbers Facing(const Numbers& other, const Numbers& q) {
  return Inner(other, q) < 0 ? -1 * q : q;
}

// The turn from one unit quaternion to the other, as its axis in their own
// frames times half its angle.
inline Numbers Turn(const Numbers& from, const Numbers& to) {
  const auto [x, y, z, w] = Product(Inverse(from), to);
  const Numbers axis = {x, y, z, 0};
  const double sine = Norm(axis);
  return sine > 0 ? (std::atan2(sine, w) / sine) * axis : axis;
}

// The inverse of Turn.
inline Numbers Turned(const Numbers& from, const Numbers& turn) {
  const double arc = Norm(turn);
  if (!(arc > 0)) return from;
  Numbers change = (std::sin(arc) / arc) * turn;
  change[3] = std::cos(arc);
  return Product(from, change);
}

// Along the great arc between the two as they are signed.
inline Numbers Slerp(const Numbers& from, const Numbers& to, double u) {
  return Turned(from, u * Turn(from, to));
}

}  // namespace kinema::quaternion

#endif  // KINEMA_CORE_MOTION_QUATERNION_H_
