#include "core/agents/flock/obstacles.h"

#include <algorithm>
#include <cmath>

#include "core/geometry/mesh.h"
#include "core/geometry/nearest_element.h"

namespace kinema::agents {
namespace {

std::optional<Proximity> ProximityTo(const Collider& collider, Vec3 point,
                                     float range) {
  const Vec3 local = collider.end_inverse.Point(point);
  Proximity own;
  if (collider.shape.is_primitive()) {
    own = ProximityToPrimitive(collider.shape, local);
    if (collider.hollow && own.distance < 0) own = {-own.distance, -own.normal};
  } else {
    const Affine& inverse = collider.end_inverse;
    const auto element =
        NearestElement(collider.shape, local,
                       range * std::max({Length(inverse.x), Length(inverse.y),
                                         Length(inverse.z)}));
    if (!element) return std::nullopt;
    own = ProximityToElement(collider.shape, *element, local);
  }
  const Vec3 normal =
      Normalized(collider.end_inverse.TransposedVector(own.normal));
  const float distance =
      Dot(normal, collider.end.Vector(own.normal)) * own.distance;
  return distance < range ? std::optional<Proximity>({distance, normal})
                          : std::nullopt;
}

Vec3 Across(Vec3 way, Vec3 facing) {
  return Normalized(way - facing * Dot(way, facing),
                    Normalized(Cross(facing, {0, 1, 0}), {1, 0, 0}));
}

Vec3 Repel(const Colliders& colliders, const Lookout& lookout) {
  const float range = 0.6F * lookout.range;
  Vec3 sum;
  colliders.ForEachNear(
      Bounds{lookout.position, lookout.position}.Padded(range),
      [&](const Collider& collider) {
        const std::optional<Proximity> near =
            ProximityTo(collider, lookout.position, range);
        if (!near) return;
        const float closeness =
            1 - std::max(near->distance - lookout.clearance, 0.0F) / range;
        // A force straight back would only slow it down.
        const float head_on =
            std::max(-Dot(near->normal, lookout.facing), 0.0F);
        sum += (near->normal * closeness +
                Across(near->normal, lookout.facing) * (2 * head_on)) *
               (closeness * closeness);
      });
  return sum;
}

Vec3 Feel(const Colliders& colliders, const Lookout& lookout) {
  constexpr float kSpread = 0.45F;
  const Vec3 side = Across({}, lookout.facing),
             up = Cross(side, lookout.facing);
  Vec3 sum;
  for (const Vec3 aside : {Vec3(), side, -side, up, -up}) {
    const float length =
        aside == Vec3() ? lookout.range : 0.55F * lookout.range;
    const Vec3 tip = lookout.position +
                     Normalized(lookout.facing + aside * kSpread) * length;
    if (const auto touch = FirstTouch(colliders, lookout.position, tip,
                                      aside == Vec3() ? lookout.clearance : 0))
      sum += Across(touch->normal, lookout.facing) *
             (1.5F * (1 - touch->fraction) * (1 - touch->fraction));
  }
  return sum;
}

// The least turn that looks past all that is in the way, found on widening
// cones. It starts from the side that the surface ahead leans to.
Vec3 PassSilhouette(const Colliders& colliders, const Lookout& lookout) {
  const auto touch_along = [&](Vec3 way) {
    return FirstTouch(colliders, lookout.position,
                      lookout.position + way * lookout.range,
                      lookout.clearance);
  };
  const std::optional<Contact> ahead = touch_along(lookout.facing);
  if (!ahead) return {};
  const Vec3 first = Across(ahead->normal, lookout.facing),
             second = Cross(lookout.facing, first);
  // The turn that an arc through that point needs, as a share of one with a
  // radius of a quarter of the range.
  const float nearness = 0.75F / std::max(ahead->fraction, 0.05F);
  for (const float angle : {0.12F, 0.25F, 0.45F, 0.7F, 1.0F, 1.4F}) {
    for (const float round : {0.0F, 1.0F, -1.0F, 2.0F, -2.0F, kPi}) {
      const Vec3 aside = first * std::cos(round) + second * std::sin(round);
      if (!touch_along(lookout.facing * std::cos(angle) +
                       aside * std::sin(angle)))
        return aside * (std::sin(angle) * nearness);
    }
  }
  return first * nearness + ahead->normal;
}

}  // namespace

std::optional<Contact> FirstTouch(const Colliders& colliders, Vec3 from,
                                  Vec3 to, float radius) {
  std::optional<Contact> first;
  colliders.ForEachNear(BoundsOf(std::array{from, to}).Padded(radius),
                        [&](const Collider& collider) {
                          const std::optional<Contact> touch =
                              collider.Sweep({from, to, radius, 1});
                          if (touch && Dot(touch->normal, to - from) < 0 &&
                              (!first || touch->fraction < first->fraction))
                            first = touch;
                        });
  return first;
}

std::optional<Proximity> NearestSurface(const Colliders& colliders, Vec3 point,
                                        float range) {
  std::optional<Proximity> nearest;
  colliders.ForEachNear(
      Bounds{point, point}.Padded(range), [&](const Collider& collider) {
        if (const auto near = ProximityTo(collider, point,
                                          nearest ? nearest->distance : range))
          nearest = near;
      });
  return nearest;
}

Vec3 AvoidObstacles(Avoidance method, const Colliders& colliders,
                    const Lookout& lookout) {
  if (method == Avoidance::kField) return Repel(colliders, lookout);
  return method == Avoidance::kFeelers ? Feel(colliders, lookout)
                                       : PassSilhouette(colliders, lookout);
}

}  // namespace kinema::agents
