#include "core/geometry/surface_motion.h"

#include <array>
#include <optional>

namespace kinema {
namespace {

// Of the corners, at the point of their plane that lies under `point`.
Vec3 WeightsUnder(const std::array<Vec3, 3>& at, Vec3 point) {
  const Vec3 normal = Cross(at[1] - at[0], at[2] - at[0]);
  const auto area = [&](int i, int j) {
    return Dot(normal, Cross(at[i] - point, at[j] - point));
  };
  const Vec3 weights =
      Vec3{area(1, 2), area(2, 0), area(0, 1)} / SquaredLength(normal);
  return IsFinite(weights) ? weights : Vec3::All(1.0F / 3);
}

Vec3 MotionBy(const Surface& surface, uint32_t triangle, Vec3 weights) {
  const auto [a, b, c] = surface.mesh()->triangles[triangle];
  return Affine{surface.motions()[a], surface.motions()[b],
                surface.motions()[c]}
      .Vector(weights);
}

}  // namespace

Vec3 MotionAt(const Surface& surface, uint32_t triangle, Vec3 point) {
  if (surface.longest_motion() == 0) return {};
  const Vec3 weights =
      Max(WeightsUnder(surface.mesh()->Corners(triangle), point), {});
  return MotionBy(surface, triangle,
                  weights / (weights.x + weights.y + weights.z));
}

Vec3 CarryWithSurface(const Surface& surface, Vec3 point, float left,
                      float reach) {
  if (surface.longest_motion() == 0 || surface.is_curve() || left <= 0)
    return {};
  const Mesh& mesh = *surface.mesh();
  const auto earlier = [&](uint32_t triangle) {
    std::array<Vec3, 3> corners = mesh.Corners(triangle);
    for (int i = 0; i < 3; ++i)
      corners[i] -= surface.motions()[mesh.triangles[triangle][i]] * left;
    return corners;
  };
  const float travel = surface.longest_motion() * left;
  std::optional<uint32_t> nearest;
  Proximity was = {reach + travel};
  surface.tree().ForEachEntered(
      [&](const Bounds& box) {
        return box.Padded(was.distance + travel).Overlaps({point, point});
      },
      [&](uint32_t triangle) {
        const Proximity one = ProximityToTriangle(earlier(triangle), point);
        if (!(one.distance < was.distance)) return;
        was = one;
        nearest = triangle;
      });
  if (!nearest) return {};
  const std::array<Vec3, 3> then = earlier(*nearest),
                            now = mesh.Corners(*nearest);
  const auto normal = [](const std::array<Vec3, 3>& at) {
    return Normalized(Cross(at[1] - at[0], at[2] - at[0]));
  };
  const Vec3 offset = was.normal * was.distance;
  return MotionBy(surface, *nearest, WeightsUnder(then, point - offset)) *
             left +
         Rotate(RotationBetween(normal(then), normal(now)), offset) - offset;
}

}  // namespace kinema
