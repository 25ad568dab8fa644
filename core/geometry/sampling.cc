#include "core/geometry/sampling.h"

#include <algorithm>
#include <cmath>

namespace kinema {
namespace {

// After this many misses, a mesh with next to no volume is sampled on its
// surface.
constexpr int kMostVolumeTries = 256;

Vec3 InCube(Random& random) {
  return {random.Signed(), random.Signed(), random.Signed()};
}

Vec3 AroundY(Random& random) {
  const float angle = 2 * kPi * random.Uniform();
  return {std::cos(angle), 0, std::sin(angle)};
}

ShapeSample OfBall(float radius, bool by_volume, Random& random) {
  const Vec3 outward = random.Direction();
  return {outward * (by_volume ? radius * std::cbrt(random.Uniform()) : radius),
          outward};
}

ShapeSample OfTube(const Shape& shape, bool by_volume, Random& random) {
  const Vec3 outward = AroundY(random);
  Vec3 point = outward * (by_volume ? shape.radius * std::sqrt(random.Uniform())
                                    : shape.radius);
  point.y = random.Signed() * shape.length / 2;
  return {point, outward};
}

ShapeSample OfBox(const Shape& shape, bool by_volume, Random& random) {
  const Vec3 size = shape.size;
  Vec3 point = InCube(random) * size / 2;
  if (by_volume) return {point, ProximityToPrimitive(shape, point).normal};
  const Vec3 areas = {size.y * size.z, size.z * size.x, size.x * size.y};
  const float pick = random.Uniform() * (areas.x + areas.y + areas.z);
  const int axis =
      (pick >= areas.x ? 1 : 0) + (pick >= areas.x + areas.y ? 1 : 0);
  const float side = std::copysign(1.0F, random.Signed());
  point[axis] = side * size[axis] / 2;
  return {point, Vec3::Axis(axis) * side};
}

ShapeSample OfCapsule(const Shape& shape, bool by_volume, Random& random) {
  // The length of tube that is as large as the two ends together.
  const float ends = shape.radius * (by_volume ? 4.0F / 3 : 2);
  if (random.Uniform() * (ends + shape.length) >= ends)
    return OfTube(shape, by_volume, random);
  ShapeSample sample = OfBall(shape.radius, by_volume, random);
  sample.point.y += std::copysign(shape.length / 2, sample.outward.y);
  return sample;
}

ShapeSample OfCylinder(const Shape& shape, bool by_volume, Random& random) {
  if (!by_volume &&
      random.Uniform() * (shape.radius + shape.length) >= shape.radius) {
    return OfTube(shape, false, random);
  }
  Vec3 point = OfTube(shape, true, random).point;
  if (by_volume) return {point, ProximityToPrimitive(shape, point).normal};
  const float side = std::copysign(1.0F, random.Signed());
  point.y = side * shape.length / 2;
  return {point, {0, side, 0}};
}

}  // namespace

ShapeSampler::ShapeSampler(const Surface* surface, bool by_volume)
    : by_volume_(by_volume) {
  if (surface == nullptr) return;
  double total = 0;
  for (size_t i = 0; i < surface->element_count(); ++i) {
    if (surface->is_curve()) {
      const auto [a, b] = surface->Segment(i);
      total += Distance(a, b);
    } else {
      const auto [a, b, c] = surface->mesh()->Corners(i);
      total += Length(Cross(b - a, c - a));
    }
    running_size_.push_back(total);
  }
}

ShapeSample ShapeSampler::Sample(const Shape& shape, Random& random) const {
  switch (shape.kind) {
    case ShapeKind::kBox:
      return OfBox(shape, by_volume_, random);
    case ShapeKind::kCapsule:
      return OfCapsule(shape, by_volume_, random);
    case ShapeKind::kCylinder:
      return OfCylinder(shape, by_volume_, random);
    case ShapeKind::kMesh: {
      const Bounds& bounds = shape.surface->bounds();
      for (int i = 0; by_volume_ && i < kMostVolumeTries; ++i) {
        const Vec3 offset = InCube(random) * bounds.size() / 2;
        const Vec3 point = bounds.center() + offset;
        if (shape.surface->Contains(point)) return {point, Normalized(offset)};
      }
      return OnElements(*shape.surface, random);
    }
    case ShapeKind::kCurve:
      return OnElements(*shape.surface, random);
    default:
      return OfBall(shape.radius, by_volume_, random);
  }
}

ShapeSample ShapeSampler::OnElements(const Surface& surface,
                                     Random& random) const {
  const double pick =
      static_cast<double>(random.Bits() >> 11) * 0x1p-53 * running_size_.back();
  const auto element = static_cast<size_t>(
      std::upper_bound(running_size_.begin(), running_size_.end() - 1, pick) -
      running_size_.begin());
  float u = random.Uniform();
  if (surface.is_curve()) {
    const auto [a, b] = surface.Segment(element);
    const auto [side, up] = Perpendiculars(Normalized(b - a));
    const Vec3 turn = AroundY(random);
    return {Lerp(a, b, u), side * turn.x + up * turn.z};
  }
  float v = random.Uniform();
  if (u + v > 1) {
    u = 1 - u;
    v = 1 - v;
  }
  const auto [a, b, c] = surface.mesh()->Corners(element);
  return {a + (b - a) * u + (c - a) * v, Normalized(Cross(b - a, c - a))};
}

}  // namespace kinema
