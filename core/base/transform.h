// Placements in space, and boxes around things.

#ifndef KINEMA_CORE_BASE_TRANSFORM_H_
#define KINEMA_CORE_BASE_TRANSFORM_H_

#include <optional>

#include "core/base/math.h"

namespace kinema {

// Scales, then turns, then moves.
struct Transform {
  using Scalar = float;
  Vec3 position;
  Quat rotation;
  Vec3 scale = {1, 1, 1};
};

// A 3 x 4 matrix by columns: the images of the three axes, then of the origin.
struct Affine {
  using Scalar = float;
  Vec3 x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1};
  Vec3 origin;

  constexpr Vec3 Vector(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
  constexpr Vec3 Point(Vec3 p) const { return Vector(p) + origin; }
  // On an inverse, this carries normals forward.
  constexpr Vec3 TransposedVector(Vec3 v) const {
    return {Dot(x, v), Dot(y, v), Dot(z, v)};
  }
  constexpr float Determinant() const { return Dot(x, Cross(y, z)); }

  friend bool operator==(const Affine&, const Affine&) = default;
};

// Applies `b`, then `a`.
constexpr Affine operator*(const Affine& a, const Affine& b) {
  return {a.Vector(b.x), a.Vector(b.y), a.Vector(b.z), a.Point(b.origin)};
}

constexpr Affine Lerp(const Affine& a, const Affine& b, float t) {
  return {Lerp(a.x, b.x, t), Lerp(a.y, b.y, t), Lerp(a.z, b.z, t),
          Lerp(a.origin, b.origin, t)};
}

constexpr Affine ToAffine(const Transform& t) {
  const auto [x, y, z, w] = t.rotation;
  return {
      Vec3{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)} *
          t.scale.x,
      Vec3{2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)} *
          t.scale.y,
      Vec3{2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)} *
          t.scale.z,
      t.position};
}

inline bool IsFinite(const Affine& a) {
  return IsFinite(a.x) && IsFinite(a.y) && IsFinite(a.z) && IsFinite(a.origin);
}

// Empty if `a` flattens space.
std::optional<Affine> Inverse(const Affine& a);

// The matrix that carries normals through `a`, up to a positive factor.
Affine NormalMatrix(const Affine& a);

// The rotation that takes X, Y and Z to three orthonormal, right-handed axes.
Quat RotationFromAxes(Vec3 x, Vec3 y, Vec3 z);

// Drops any shear. A mirror comes out as a negative scale along X.
Transform Decompose(const Affine& a);

bool HasShear(const Affine& a);

// An axis-aligned box, empty until grown.
struct Bounds {
  Vec3 min = Vec3::All(kInfinity);
  Vec3 max = Vec3::All(-kInfinity);

  constexpr bool empty() const { return min.x > max.x; }
  constexpr Vec3 center() const { return (min + max) * 0.5F; }
  constexpr Vec3 size() const { return max - min; }
  constexpr void Grow(Vec3 point) { Grow(Bounds{point, point}); }
  constexpr void Grow(const Bounds& other) {
    min = Min(min, other.min);
    max = Max(max, other.max);
  }
  constexpr Bounds Padded(float margin) const {
    return {min - Vec3::All(margin), max + Vec3::All(margin)};
  }
  constexpr bool Overlaps(const Bounds& other) const {
    return min.x <= other.max.x && other.min.x <= max.x &&
           min.y <= other.max.y && other.min.y <= max.y &&
           min.z <= other.max.z && other.min.z <= max.z;
  }
};

// A box around the image of a box that is not empty.
Bounds Transformed(const Affine& a, const Bounds& bounds);

}  // namespace kinema

#endif  // KINEMA_CORE_BASE_TRANSFORM_H_
