// Points and directions over the ground.

#ifndef KINEMA_CORE_AGENTS_FLAT_H_
#define KINEMA_CORE_AGENTS_FLAT_H_

#include <cmath>

#include "core/base/math.h"

namespace kinema::agents {

struct Flat {
  using Scalar = float;

  static constexpr Flat Of(Vec3 v) { return {v.x, v.z}; }
  constexpr Vec3 At(float y) const { return {x, y, z}; }
  // For one who faces this way, upright.
  constexpr Flat right() const { return {-z, x}; }

  friend bool operator==(const Flat&, const Flat&) = default;
  friend constexpr Flat operator+(Flat a, Flat b) {
    return {a.x + b.x, a.z + b.z};
  }
  friend constexpr Flat operator-(Flat a, Flat b) {
    return {a.x - b.x, a.z - b.z};
  }
  friend constexpr Flat operator*(Flat a, float s) {
    return {a.x * s, a.z * s};
  }
  friend constexpr Flat& operator+=(Flat& a, Flat b) { return a = a + b; }
  friend constexpr float Dot(Flat a, Flat b) { return a.x * b.x + a.z * b.z; }
  friend float Length(Flat a) { return std::sqrt(Dot(a, a)); }
  // Zero if it has no direction.
  friend Flat Direction(Flat a) {
    const float length = Length(a);
    return length > 1e-12F ? a * (1 / length) : Flat();
  }

  float x = 0, z = 0;
};

inline Flat NearestOnSegment(Flat a, Flat b, Flat point) {
  const Flat along = b - a;
  return a + along * std::clamp(
                         Dot(point - a, along) / (Dot(along, along) + 1e-20F),
                         0.0F, 1.0F);
}

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_FLAT_H_
