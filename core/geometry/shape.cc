#include "core/geometry/shape.h"

#include <algorithm>
#include <cmath>

#include "core/geometry/surface.h"

namespace kinema {
namespace {

Proximity ProximityToBall(Vec3 center, float radius, Vec3 point) {
  return {Distance(point, center) - radius, Normalized(point - center)};
}

Proximity ProximityToBox(Vec3 half, Vec3 point) {
  const Vec3 beyond = Abs(point) - half;
  const int axis = LargestAxis(beyond);
  const Vec3 side = {std::copysign(1.0F, point.x), std::copysign(1.0F, point.y),
                     std::copysign(1.0F, point.z)};
  const Vec3 face = Vec3::Axis(axis) * side;
  if (beyond[axis] <= 0) return {beyond[axis], face};
  const Vec3 outside = Max(beyond, {}) * side;
  return {Length(outside), Normalized(outside, face)};
}

Proximity ProximityToCylinder(float radius, float half_length, Vec3 point) {
  const Vec3 across = {point.x, 0, point.z};
  const Proximity side = {Length(across) - radius,
                          Normalized(across, {1, 0, 0})};
  const Proximity end = {std::abs(point.y) - half_length,
                         {0, std::copysign(1.0F, point.y), 0}};
  if (side.distance > 0 && end.distance > 0) {
    const Vec3 outside =
        side.normal * side.distance + end.normal * end.distance;
    return {Length(outside), Normalized(outside)};
  }
  return side.distance > end.distance ? side : end;
}

Vec3 NearestOnSegment(Vec3 a, Vec3 b, Vec3 point) {
  const float squared = SquaredLength(b - a);
  return squared > 0
             ? Lerp(a, b,
                    std::clamp(Dot(point - a, b - a) / squared, 0.0F, 1.0F))
             : a;
}

}  // namespace

Proximity ProximityToPrimitive(const Shape& shape, Vec3 point) {
  const float half_length = shape.length / 2;
  switch (shape.kind) {
    case ShapeKind::kBox:
      return ProximityToBox(shape.size / 2, point);
    case ShapeKind::kCapsule:
      return ProximityToBall(
          {0, std::clamp(point.y, -half_length, half_length), 0}, shape.radius,
          point);
    case ShapeKind::kCylinder:
      return ProximityToCylinder(shape.radius, half_length, point);
    case ShapeKind::kPlane:
      return {point.y, {0, 1, 0}};
    default:
      return ProximityToBall({}, shape.radius, point);
  }
}

Proximity ProximityToSegment(Vec3 a, Vec3 b, float radius, Vec3 point) {
  return ProximityToBall(NearestOnSegment(a, b, point), radius, point);
}

Proximity ProximityToTriangle(const std::array<Vec3, 3>& corners, Vec3 point) {
  const Vec3 normal =
      Normalized(Cross(corners[1] - corners[0], corners[2] - corners[0]), {});
  const bool flat = normal == Vec3{};
  Proximity nearest = {kInfinity, {}};
  for (int edge = 0; edge < 3; ++edge) {
    const Vec3 a = corners[edge];
    const Vec3 b = corners[(edge + 1) % 3];
    if (!flat && Dot(Cross(b - a, point - a), normal) >= 0) continue;
    const Proximity to_edge = ProximityToSegment(a, b, 0, point);
    if (to_edge.distance < nearest.distance) nearest = to_edge;
  }
  if (nearest.distance < kInfinity) return nearest;
  const float height = Dot(point - corners[0], normal);
  return {std::abs(height), height < 0 ? -normal : normal};
}

Bounds BoundsOf(const Shape& shape) {
  Vec3 half = Vec3::All(shape.radius);
  switch (shape.kind) {
    case ShapeKind::kSphere:
      break;
    case ShapeKind::kBox:
      half = shape.size / 2;
      break;
    case ShapeKind::kCapsule:
      half.y += shape.length / 2;
      break;
    case ShapeKind::kCylinder:
      half.y = shape.length / 2;
      break;
    case ShapeKind::kPlane:
      half = Vec3::All(kInfinity);
      break;
    case ShapeKind::kMesh:
    case ShapeKind::kCurve:
      return shape.surface->bounds().Padded(shape.radius);
  }
  return {-half, half};
}

}  // namespace kinema
