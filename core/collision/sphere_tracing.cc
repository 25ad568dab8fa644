#include "core/collision/sphere_tracing.h"

#include <algorithm>

namespace kinema {

std::optional<SurfaceHit> TraceSpheres(const DistanceField& field, Vec3 scale,
                                       const Ray& ray, float reach,
                                       Effort& effort) {
  // Smooth joins and metaballs overstate their distances a little.
  constexpr double kCaution = 0.7;
  constexpr int kHalvings = 24;
  const Bounds box = field.bounds();
  if (box.empty()) return std::nullopt;
  const float size = Length(box.size());
  const auto unscaled = [&](Vec3d v) {
    return Vec3d{v.x / scale.x, v.y / scale.y, v.z / scale.z};
  };
  const Ray own = {unscaled(ray.origin), unscaled(ray.direction)};
  const double speed = Length(own.direction),
               middle =
                   Dot(Vec3d::From(box.center()) - own.origin, own.direction) /
                   (speed * speed);
  const double end = std::min<double>(reach, middle + 0.51 * size / speed),
               least_step = 2e-4 * size;
  const auto gap = [&](double along) {
    return field.At(own.At(along).Rounded());
  };
  double outside = std::max(middle - 0.51 * size / speed, 0.0), along = outside;
  if (along > end) return std::nullopt;
  for (double distance = gap(along); distance > 0; distance = gap(along)) {
    effort.Spend(1);
    if (along >= end) return std::nullopt;
    outside = along;
    along = std::min(along + std::max(kCaution * distance, least_step) / speed,
                     end);
  }
  for (int i = 0; i < kHalvings && along > 0; ++i)
    (gap((outside + along) / 2) > 0 ? outside : along) = (outside + along) / 2;
  const Vec3d normal = along == 0
                           ? -ray.direction
                           : unscaled(Vec3d::From(field.NormalAt(
                                 own.At(along).Rounded(), 5e-4F * size)));
  return SurfaceHit{static_cast<float>(along), ray.At(along).Rounded(),
                    Normalized(normal, {0, 1, 0}).Rounded()};
}

}  // namespace kinema
