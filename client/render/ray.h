#ifndef KINEMA_CLIENT_RENDER_RAY_H_
#define KINEMA_CLIENT_RENDER_RAY_H_

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "client/footage/geometry.h"

namespace kinema::render {

using footage::kFar;
using footage::Largest;
using footage::Matrix;
using footage::Unit;
using footage::Vec2;
using footage::Vec3;
using footage::Vec4;

inline constexpr float kPi = std::numbers::pi_v<float>;

struct Ray {
  Vec3 At(float distance) const { return origin + way * distance; }

  Vec3 origin, way;
  // From 0 as the shutter opens to 1 as it closes.
  float time = 1;
  float near = 0, far = kFar;
};

inline float Luminance(Vec3 color) {
  return dot(color, Vec3(0.2126F, 0.7152F, 0.0722F));
}

// The stretch of a ray that lies between the origin and `corner`. It is empty
// if it does not end after it starts.
inline std::array<float, 2> Clip(const Ray& ray, Vec3 corner) {
  std::array<float, 2> span = {ray.near, ray.far};
  for (int axis = 0; axis < 3; ++axis) {
    const float rate =
        1 /
        std::copysign(std::max(std::abs(ray.way[axis]), 1e-20F), ray.way[axis]);
    const float low = -ray.origin[axis] * rate,
                high = (corner[axis] - ray.origin[axis]) * rate;
    span = {std::max(span[0], std::min(low, high)),
            std::min(span[1], std::max(low, high))};
  }
  return span;
}

// A point of the unit disc, evenly from one of the unit square.
inline Vec2 OnDisc(Vec2 random) {
  const float angle = 2 * kPi * random.y;
  return std::sqrt(random.x) * Vec2(std::cos(angle), std::sin(angle));
}

}  // namespace kinema::render

#endif  // KINEMA_CLIENT_RENDER_RAY_H_
