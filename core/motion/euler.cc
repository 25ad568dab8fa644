#include "core/motion/euler.h"

#include <cmath>

#include "core/base/transform.h"

namespace kinema {

Quat FromEulerDegrees(Vec3 degrees, AxisOrder order) {
  Quat rotation;
  for (const int axis : order) {
    rotation =
        rotation * AxisAngle(Vec3::Axis(axis),
                             Radians(std::remainder(degrees[axis], 720)));
  }
  return Normalized(rotation);
}

Vec3 ToEulerDegrees(Quat rotation, AxisOrder order) {
  const Affine matrix = ToAffine({.rotation = rotation});
  const std::array<Vec3, 3> column = {matrix.x, matrix.y, matrix.z};
  const auto [i, j, k] = order;
  const float parity = (i + 1) % 3 == j ? 1.0F : -1.0F;
  const float cos_middle = std::hypot(column[i][i], column[j][i]);
  Vec3 degrees;
  degrees[j] = Degrees(std::atan2(parity * column[k][i], cos_middle));
  if (cos_middle > 3e-4F) {
    degrees[i] = Degrees(std::atan2(-parity * column[k][j], column[k][k]));
    degrees[k] = Degrees(std::atan2(-parity * column[j][i], column[i][i]));
  } else {
    degrees[i] = Degrees(std::atan2(parity * column[j][k], column[j][j]));
  }
  // Adding zero turns -0 into 0.
  return degrees + Vec3{};
}

}  // namespace kinema
