#include "core/rigid/surface_push.h"

#include <algorithm>

#include "core/geometry/nearest_element.h"
#include "core/geometry/surface_motion.h"

namespace kinema {
namespace {

bool Deforms(const Solid* solid) {
  return solid != nullptr && solid->kind == SolidKind::kTriangles &&
         solid->surface->longest_motion() > 0;
}

// How far the surface near a point has come, in world space.
Vec3 MotionNear(const Solid& solid, const Isometry& pose, Vec3 point) {
  const Vec3 own =
      Inverse(pose.Scaled(solid.scale)).value_or(Affine()).Point(point);
  const std::optional<uint32_t> triangle = NearestElement(
      {.kind = ShapeKind::kMesh, .surface = solid.surface}, own, kInfinity);
  return triangle ? pose.Vector(MotionAt(*solid.surface, *triangle, own) *
                                solid.scale)
                  : Vec3();
}

void PushPair(const FixtureTable& fixtures, const Pair& pair,
              const Manifold& manifold, float seconds, std::span<Body> bodies) {
  const Body &large = bodies[fixtures[pair.large()].body],
             &small = bodies[fixtures[pair.small()].body];
  const Vec3 normal = Rotate(large.rotation, manifold.normal),
             away = normal * (pair.first_is_small != 0 ? 1.0F : -1.0F);
  const Body& carrier = bodies[fixtures[pair.second].body];
  Body& pushed = bodies[fixtures[pair.first].body];
  for (const auto [arm, level] :
       std::span(manifold.points).first(manifold.count)) {
    const Vec3 point =
        small.center + Rotate(small.rotation, arm) - normal * manifold.radius;
    const Vec3 motion = MotionNear(*fixtures.solid(pair.second),
                                   Isometry{carrier.center, carrier.rotation} *
                                       fixtures[pair.second].placement,
                                   point);
    const float depth = level - Dot(point - large.center, normal),
                advance = Dot(motion, away);
    // What it has sunk by is made up over a few steps.
    const float speed =
        std::min({depth, Lerp(advance, depth, 0.3F), 1.2F * advance}) / seconds;
    if (speed > 0)
      pushed.velocity +=
          away *
          std::max(speed - Dot(pushed.velocity - carrier.velocity, away), 0.0F);
  }
}

}  // namespace

void PushWithSurfaces(const FixtureTable& fixtures,
                      const ContactState& contacts, float seconds,
                      BodyTable& bodies) {
  for (const PairBucket& bucket : contacts.buckets) {
    const Manifold* manifold = bucket.manifolds.data();
    for (const Pair& pair : bucket.pairs) {
      const bool pushes =
          pair.sensor == 0 && Deforms(fixtures.solid(pair.second)) &&
          bodies.bodies()[fixtures[pair.first].body].is_dynamic();
      for (int i = 0; pushes && i < pair.manifold_count; ++i)
        PushPair(fixtures, pair, manifold[i], seconds, bodies.bodies());
      manifold += pair.manifold_count;
    }
  }
}

}  // namespace kinema
