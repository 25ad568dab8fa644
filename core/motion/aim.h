#ifndef KINEMA_CORE_MOTION_AIM_H_
#define KINEMA_CORE_MOTION_AIM_H_

#include "core/base/math.h"
#include "core/base/transform.h"

namespace kinema {

// The rotation that takes +Z along `forward` and +Y nearest to `up`. Looking
// straight along `up`, it is what pitching there from +Z would give. A vector
// of no length stands for +Z or +Y.
inline Quat AimFrame(Vec3 forward, Vec3 up) {
  const Vec3 z = Normalized(forward, {0, 0, 1});
  const Vec3 unit_up = Normalized(up);
  Vec3 side = Cross(unit_up, z);
  if (SquaredLength(side) < 1e-12F) {
    side = Rotate(RotationBetween({0, 1, 0}, unit_up), {1, 0, 0});
  }
  const Vec3 y = Normalized(Cross(z, side));
  return RotationFromAxes(Cross(y, z), y, z);
}

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_AIM_H_
