// Small vectors and rotations. They are plain floats with a fixed order of
// operations, so they can be hashed, saved and streamed as bytes.

#ifndef KINEMA_CORE_BASE_MATH_H_
#define KINEMA_CORE_BASE_MATH_H_

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace kinema {

inline constexpr float kPi = std::numbers::pi_v<float>;
inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

constexpr float Radians(double degrees) {
  return static_cast<float>(degrees * (std::numbers::pi / 180));
}
constexpr float Degrees(double radians) {
  return static_cast<float>(radians * (180 / std::numbers::pi));
}
constexpr float Lerp(float a, float b, float t) { return a + (b - a) * t; }

struct Vec2 {
  using Scalar = float;
  float x = 0, y = 0;

  friend bool operator==(const Vec2&, const Vec2&) = default;
};

struct Vec3 {
  using Scalar = float;
  float x = 0, y = 0, z = 0;

  static constexpr Vec3 All(float value) { return {value, value, value}; }
  static constexpr Vec3 Axis(int axis) {
    Vec3 unit;
    unit[axis] = 1;
    return unit;
  }

  constexpr float operator[](int axis) const {
    if (axis == 0) return x;
    return axis == 1 ? y : z;
  }
  constexpr float& operator[](int axis) {
    if (axis == 0) return x;
    return axis == 1 ? y : z;
  }
  friend bool operator==(const Vec3&, const Vec3&) = default;
};

constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator+(Vec3 a, Vec3 b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Vec3 operator-(Vec3 a, Vec3 b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Vec3 operator*(Vec3 a, Vec3 b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
constexpr Vec3 operator*(Vec3 a, float s) {
  return {a.x * s, a.y * s, a.z * s};
}
constexpr Vec3 operator*(float s, Vec3 a) { return a * s; }
constexpr Vec3 operator/(Vec3 a, float s) {
  return {a.x / s, a.y / s, a.z / s};
}
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
constexpr Vec3& operator*=(Vec3& a, float s) { return a = a * s; }

constexpr float Dot(Vec3 a, Vec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
constexpr Vec3 Cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr float SquaredLength(Vec3 a) { return Dot(a, a); }
inline float Length(Vec3 a) { return std::sqrt(Dot(a, a)); }
inline float Distance(Vec3 a, Vec3 b) { return Length(a - b); }
constexpr Vec3 Lerp(Vec3 a, Vec3 b, float t) { return a + (b - a) * t; }
constexpr Vec3 Min(Vec3 a, Vec3 b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}
constexpr Vec3 Max(Vec3 a, Vec3 b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}
inline Vec3 Abs(Vec3 a) {
  return {std::abs(a.x), std::abs(a.y), std::abs(a.z)};
}
constexpr int LargestAxis(Vec3 a) {
  if (a.x >= a.y && a.x >= a.z) return 0;
  return a.y >= a.z ? 1 : 2;
}
inline bool IsFinite(Vec3 a) {
  return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

// The unit vector along `a`, or `fallback` if it has no direction.
inline Vec3 Normalized(Vec3 a, Vec3 fallback = {0, 1, 0}) {
  const float length = Length(a);
  return length > 1e-18F && length < kInfinity ? a / length : fallback;
}

// Two unit vectors that make a right-handed frame with `unit` as its third
// axis. Duff et al., "Building an Orthonormal Basis, Revisited", 2017.
inline std::array<Vec3, 2> Perpendiculars(Vec3 unit) {
  const float sign = std::copysign(1.0F, unit.z);
  const float a = -1 / (sign + unit.z);
  const float b = unit.x * unit.y * a;
  return {Vec3{1 + sign * unit.x * unit.x * a, sign * b, -sign * unit.x},
          Vec3{b, sign + unit.y * unit.y * a, -unit.y}};
}

struct Quat {
  using Scalar = float;
  float x = 0, y = 0, z = 0, w = 1;

  constexpr Vec3 vector() const { return {x, y, z}; }
  friend bool operator==(const Quat&, const Quat&) = default;
};

constexpr Quat operator-(Quat a) { return {-a.x, -a.y, -a.z, -a.w}; }
constexpr Quat operator+(Quat a, Quat b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
constexpr Quat operator*(Quat a, float s) {
  return {a.x * s, a.y * s, a.z * s, a.w * s};
}
// Turns by `b`, then by `a`.
constexpr Quat operator*(Quat a, Quat b) {
  return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
          a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
          a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
          a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}
constexpr float Dot(Quat a, Quat b) {
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
constexpr Quat Conjugate(Quat a) { return {-a.x, -a.y, -a.z, a.w}; }
constexpr Vec3 Rotate(Quat q, Vec3 v) {
  const Vec3 t = 2 * Cross(q.vector(), v);
  return v + q.w * t + Cross(q.vector(), t);
}

// The unit quaternion along `a`, or the identity if it has no direction.
inline Quat Normalized(Quat a) {
  const float length = std::sqrt(Dot(a, a));
  return length > 1e-18F && length < kInfinity ? a * (1 / length) : Quat{};
}

inline Quat AxisAngle(Vec3 unit_axis, float radians) {
  const Vec3 v = unit_axis * std::sin(radians / 2);
  return {v.x, v.y, v.z, std::cos(radians / 2)};
}

// The smallest turn that takes one unit vector to another.
Quat RotationBetween(Vec3 from, Vec3 to);

// The angle of the turn from one orientation to the other, from 0 to pi.
float AngleBetween(Quat a, Quat b);

// Turns from `a` to `b` at a constant rate, the short way round.
Quat Slerp(Quat a, Quat b, float t);

// sRGB with opacity.
struct Color {
  using Scalar = float;
  float r = 0, g = 0, b = 0, a = 1;

  friend bool operator==(const Color&, const Color&) = default;
};

constexpr Color Lerp(Color a, Color b, float t) {
  return {Lerp(a.r, b.r, t), Lerp(a.g, b.g, t), Lerp(a.b, b.b, t),
          Lerp(a.a, b.a, t)};
}

float LinearToSrgb(float linear);
float SrgbToLinear(float srgb);

}  // namespace kinema

#endif  // KINEMA_CORE_BASE_MATH_H_
