#include "core/base/transform.h"

#include <array>
#include <cmath>
#include <optional>

namespace kinema {

std::optional<Affine> Inverse(const Affine& a) {
  const float determinant = a.Determinant();
  if (!std::isnormal(determinant)) return std::nullopt;
  const Vec3 row_x = Cross(a.y, a.z) / determinant;
  const Vec3 row_y = Cross(a.z, a.x) / determinant;
  const Vec3 row_z = Cross(a.x, a.y) / determinant;
  Affine inverse = {{row_x.x, row_y.x, row_z.x},
                    {row_x.y, row_y.y, row_z.y},
                    {row_x.z, row_y.z, row_z.z},
                    {}};
  inverse.origin = -inverse.Vector(a.origin);
  if (!IsFinite(inverse)) return std::nullopt;
  return inverse;
}

Affine NormalMatrix(const Affine& a) {
  const float size = std::max({Length(a.x), Length(a.y), Length(a.z), 1e-18F});
  const Vec3 x = a.x / size, y = a.y / size, z = a.z / size;
  const float sign = Dot(x, Cross(y, z)) < 0 ? -1.0F : 1.0F;
  return {Cross(y, z) * sign, Cross(z, x) * sign, Cross(x, y) * sign, {}};
}

// Shepperd, "Quaternion from rotation matrix", 1978: start from the largest
// component, so that nothing cancels.
Quat RotationFromAxes(Vec3 x, Vec3 y, Vec3 z) {
  const float trace = x.x + y.y + z.z;
  if (trace > 0)
    return Normalized(Quat{y.z - z.y, z.x - x.z, x.y - y.x, 1 + trace});
  Quat q;
  switch (LargestAxis({x.x, y.y, z.z})) {
    case 0:
      q = {1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y};
      break;
    case 1:
      q = {y.x + x.y, 1 + y.y - x.x - z.z, z.y + y.z, z.x - x.z};
      break;
    default:
      q = {z.x + x.z, z.y + y.z, 1 + z.z - x.x - y.y, x.y - y.x};
  }
  return Normalized(q.w < 0 ? -q : q);
}

Transform Decompose(const Affine& a) {
  std::array<Vec3, 3> axes = {a.x, a.y, a.z};
  Vec3 scale = {Length(a.x), Length(a.y), Length(a.z)};
  const int first = LargestAxis(scale);
  const int second = (first + 1) % 3;
  const int third = (first + 2) % 3;
  if (a.Determinant() < 0) {
    axes[0] = -axes[0];
    scale.x = -scale.x;
  }
  // Gram-Schmidt from the longest axis, so that a flattened one is rebuilt from
  // the others.
  axes[first] = Normalized(axes[first], Vec3::Axis(first));
  axes[second] = Normalized(
      axes[second] - axes[first] * Dot(axes[first], axes[second]), Vec3());
  if (axes[second] == Vec3()) {
    axes[second] =
        Normalized(Cross(axes[third], axes[first]),
                   Rotate(RotationBetween(Vec3::Axis(first), axes[first]),
                          Vec3::Axis(second)));
  }
  axes[third] = Cross(axes[first], axes[second]);
  return {a.origin, RotationFromAxes(axes[0], axes[1], axes[2]), scale};
}

bool HasShear(const Affine& a) {
  const auto skewed = [](Vec3 u, Vec3 v) {
    return std::abs(Dot(u, v)) > 1e-4F * Length(u) * Length(v);
  };
  return skewed(a.x, a.y) || skewed(a.y, a.z) || skewed(a.z, a.x);
}

Bounds Transformed(const Affine& a, const Bounds& bounds) {
  const Vec3 center = a.Point(bounds.center());
  const Vec3 half = bounds.size() * 0.5F;
  const Vec3 reach = Abs(a.x) * half.x + Abs(a.y) * half.y + Abs(a.z) * half.z;
  return {center - reach, center + reach};
}

}  // namespace kinema
