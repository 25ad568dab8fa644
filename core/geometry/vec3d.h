// A vector of doubles, for the few computations that floats are too coarse for.

#ifndef KINEMA_CORE_GEOMETRY_VEC3D_H_
#define KINEMA_CORE_GEOMETRY_VEC3D_H_

#include <cmath>

#include "core/base/math.h"

namespace kinema {

struct Vec3d {
  double x = 0, y = 0, z = 0;

  static constexpr Vec3d From(Vec3 v) { return {v.x, v.y, v.z}; }
  constexpr Vec3 Rounded() const {
    return {static_cast<float>(x), static_cast<float>(y),
            static_cast<float>(z)};
  }

  friend bool operator==(const Vec3d&, const Vec3d&) = default;

  // As friends, these leave a call with a braced Vec3 unambiguous.
  friend constexpr Vec3d operator-(Vec3d a) { return {-a.x, -a.y, -a.z}; }
  friend constexpr Vec3d operator+(Vec3d a, Vec3d b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend constexpr Vec3d operator-(Vec3d a, Vec3d b) { return a + -b; }
  friend constexpr Vec3d operator*(Vec3d a, double s) {
    return {a.x * s, a.y * s, a.z * s};
  }
  friend constexpr Vec3d operator/(Vec3d a, double s) {
    return {a.x / s, a.y / s, a.z / s};
  }
  friend constexpr Vec3d& operator+=(Vec3d& a, Vec3d b) { return a = a + b; }
  friend constexpr double Dot(Vec3d a, Vec3d b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
  }
  friend constexpr Vec3d Cross(Vec3d a, Vec3d b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z,
            a.x * b.y - a.y * b.x};
  }
  friend constexpr Vec3d Lerp(Vec3d a, Vec3d b, double t) {
    return a + (b - a) * t;
  }
  friend double Length(Vec3d a) { return std::sqrt(Dot(a, a)); }
  friend double Distance(Vec3d a, Vec3d b) { return Length(a - b); }
  // From 0 to pi.
  friend double AngleBetween(Vec3d a, Vec3d b) {
    return std::atan2(Length(Cross(a, b)), Dot(a, b));
  }
  // What is left of `a` without its part along `unit`.
  friend constexpr Vec3d Across(Vec3d a, Vec3d unit) {
    return a - unit * Dot(a, unit);
  }
  friend Vec3d Normalized(Vec3d a, Vec3d fallback) {
    const double length = Length(a);
    return length > 1e-100 ? a / length : fallback;
  }
  // The unit vector at right angles to `unit` that is nearest to `wanted`. If
  // there is no nearest, +Y stands in for `wanted`, and then +Z.
  friend Vec3d NearestPerpendicular(Vec3d unit, Vec3d wanted) {
    for (const Vec3d choice : {wanted, Vec3d{0, 1, 0}}) {
      const Vec3d across = Across(choice, unit);
      if (Length(across) > 1e-6 * Length(choice)) {
        return across / Length(across);
      }
    }
    return Normalized(Across(Vec3d{0, 0, 1}, unit), {0, 0, 1});
  }
};

}  // namespace kinema

#endif  // KINEMA_CORE_GEOMETRY_VEC3D_H_
