#include "core/agents/ground/terrain.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/geometry/nearest_element.h"
#include "core/geometry/surface_owner.h"
#include "core/geometry/tessellation.h"
#include "core/world/system.h"

namespace kinema::agents {
namespace {

// The upward part of the normal of the steepest floor, which slopes by 45
// degrees.
constexpr float kLeastFlatness = 0.7F;

// Around the shape, so that nothing enters it between the corners.
Mesh MeshAround(Shape shape) {
  if (shape.kind == ShapeKind::kPlane) return MakeGrid({8192, 8192}, 2, 2);
  const int sides = shape.kind == ShapeKind::kCylinder ? 32 : 16;
  shape.radius /= std::cos(kPi / static_cast<float>(sides));
  return Tessellate(shape, sides);
}

// What lies between two heights, seen from above.
int ClipToBand(const std::array<Vec3, 3>& corners, float low, float high,
               std::array<Flat, 5>& out) {
  size_t count = 0;
  const auto add = [&](Vec3 point) {
    if (count < out.size()) out[count++] = Flat::Of(point);
  };
  for (size_t i = 0, last = 2; i < 3; last = i++) {
    const Vec3 from = corners[last], to = corners[i];
    for (const float y :
         from.y < to.y ? std::array{low, high} : std::array{high, low}) {
      if ((from.y < y) != (to.y < y))
        add(Lerp(from, to, (y - from.y) / (to.y - from.y)));
    }
    if (to.y >= low && to.y < high) add(to);
  }
  return static_cast<int>(count);
}

bool Hides(const NearWall& front, const NearWall& wall, Flat point) {
  constexpr float kFlush = 2e-3F;
  return (front.still || !wall.still) && wall.speed <= front.speed + kFlush &&
         std::ranges::all_of(std::span(wall.corners).first(wall.count),
                             [&](Flat corner) {
                               return Dot(front.normal, point - corner) >=
                                      front.distance - kFlush;
                             });
}

}  // namespace

std::optional<float> Facets::Facet::HeightAt(Flat point) const {
  if (std::abs(normal.y) < 1e-6F) return std::nullopt;
  int sides = 0;
  for (size_t i = 0, last = 2; i < 3; last = i++) {
    Vec3 a = corners[last], b = corners[i];
    const bool swapped = std::tie(b.x, b.z) < std::tie(a.x, a.z);
    if (swapped) std::swap(a, b);
    const double side = (double{b.x} - a.x) * (double{point.z} - a.z) -
                        (double{b.z} - a.z) * (double{point.x} - a.x);
    sides += (side >= 0) != swapped ? 1 : 0;
  }
  if (sides % 3 != 0) return std::nullopt;
  return corners[0].y -
         Dot(Flat::Of(normal), point - Flat::Of(corners[0])) / normal.y;
}

void Facets::AddMesh(const Mesh& mesh, const Affine& placement,
                     const Collider& collider, bool solid, float seconds) {
  const Affine pose = collider.end * placement;
  const float handedness = pose.Determinant() < 0 ? -1 : 1;
  for (size_t i = 0; i < mesh.triangles.size(); ++i) {
    Facet facet = {.corners = mesh.Corners(i),
                   .solid = solid,
                   .endless = collider.shape.kind == ShapeKind::kPlane};
    auto& [a, b, c] = facet.corners;
    const Vec3 middle = placement.Point((a + b + c) / 3);
    if (seconds > 0)
      facet.velocity =
          Flat::Of(collider.end.Point(middle) - collider.start.Point(middle)) *
          (1 / seconds);
    for (Vec3& corner : facet.corners) corner = pose.Point(corner);
    facet.normal = Normalized(Cross(b - a, c - a), {}) * handedness;
    if (facet.normal == Vec3()) continue;
    const bool is_floor =
        (solid ? facet.normal.y : std::abs(facet.normal.y)) > kLeastFlatness;
    (is_floor ? floors_ : walls_).facets.push_back(facet);
  }
}

void Facets::Add(const Collider& collider, float seconds) {
  const Shape& shape = collider.shape;
  if (shape.is_primitive()) {
    if (last_shape_ != shape) last_mesh_ = MeshAround(shape);
    last_shape_ = shape;
    return AddMesh(last_mesh_, {}, collider,
                   !collider.hollow && shape.kind != ShapeKind::kPlane,
                   seconds);
  }
  const Surface& surface = *shape.surface;
  if (!surface.is_curve()) {
    const bool closed = surface.kind() == SurfaceKind::kCompound ||
                        surface.Derived<Closure>().is_closed;
    return AddMesh(*surface.mesh(), {}, collider, closed && !collider.hollow,
                   seconds);
  }
  const Mesh bar = MeshAround({.kind = ShapeKind::kBox, .size = Vec3::All(1)});
  for (size_t i = 0; i < surface.element_count(); ++i) {
    const auto [from, to] = surface.Segment(i);
    const auto [u, v] = Perpendiculars(Normalized(to - from));
    AddMesh(bar,
            {u * (2 * shape.radius), v * (2 * shape.radius), to - from,
             (from + to) / 2},
            collider, true, seconds);
  }
}

void Facets::Set(std::span<const Collider* const> colliders, float seconds) {
  floors_.facets.clear();
  walls_.facets.clear();
  for (const Collider* collider : colliders) Add(*collider, seconds);
  std::vector<Bounds> boxes;
  for (Kind* kind : {&floors_, &walls_}) {
    boxes.clear();
    for (const Facet& facet : kind->facets)
      boxes.push_back(BoundsOf(facet.corners));
    kind->tree.Build(boxes);
  }
}

Bounds Facets::BoundsAbove(float level, bool floors_too) const {
  Bounds bounds;
  for (const Kind* kind : {&floors_, &walls_}) {
    if (kind == &floors_ && !floors_too) continue;
    for (const Facet& facet : kind->facets) {
      const Bounds box = BoundsOf(facet.corners);
      if (!facet.endless && box.max.y > level) bounds.Grow(box);
    }
  }
  return bounds;
}

bool Facets::IsInSolid(Vec3 point) const {
  int winding = 0;
  for (const Kind* kind : {&floors_, &walls_}) {
    kind->tree.ForEachOverlap(
        {point, {point.x, kInfinity, point.z}}, [&](uint32_t i) {
          const Facet& facet = kind->facets[i];
          if (facet.solid && facet.HeightAt(Flat::Of(point)) > point.y)
            winding += facet.normal.y > 0 ? 1 : -1;
        });
  }
  return winding > 0;
}

void Facets::AddWallsNear(Vec3 feet, const Stature& stature, float range,
                          NearWalls& walls) const {
  const Flat point = Flat::Of(feet);
  // A step of exactly that height is still a step.
  const float low = feet.y + 1.01F * stature.step,
              high = feet.y + stature.height;
  const Flat reach = {range, range};
  walls_.tree.ForEachOverlap(
      {(point - reach).At(low), (point + reach).At(high)}, [&](uint32_t index) {
        const Facet& facet = walls_.facets[index];
        NearWall wall = {.still = still_};
        wall.count = ClipToBand(facet.corners, low, high, wall.corners);
        float least = range * range;
        Flat away;
        for (int i = 0, last = wall.count - 1; i < wall.count; last = i++) {
          const Flat way = point - NearestOnSegment(wall.corners[last],
                                                    wall.corners[i], point);
          if (Dot(way, way) >= least) continue;
          least = Dot(way, way);
          away = way;
        }
        if (least >= range * range) return;
        const Flat outward = Direction(Flat::Of(facet.normal));
        wall.distance = std::sqrt(least);
        wall.normal =
            wall.distance > 1e-5F ? away * (1 / wall.distance) : outward;
        wall.speed = Dot(wall.normal, facet.velocity);
        wall.from_within = facet.solid && Dot(wall.normal, outward) < -0.5F;
        walls.push_back(wall);
      });
}

Terrain::Terrain(const Model& model) : liveliness_(model.schedule().lively) {
  for (const Wave& wave : model.schedule().late_waves) {
    for (const int node : wave.placed) liveliness_[node] = 2;
  }
  for (int node = 0; node < model.node_count(); ++node) {
    if (model.node(node).bodies)
      liveliness_[node] = std::max<uint8_t>(liveliness_[node], 1);
    const std::optional<NodeShape>& shape = model.node(node).shape;
    if (shape && shape->reshaper != nullptr && shape->reshaper->Animates())
      liveliness_[node] = 2;
  }
}

bool Terrain::Update(const Interval& interval, const Bounds& reach) {
  still_list_.clear();
  moving_list_.clear();
  // More would fall asleep and wake too often for routes to be found each time.
  constexpr size_t kMostBodies = 64;
  const bool few_bodies = interval.colliders.bodies().size() <= kMostBodies;
  interval.colliders.ForEachNear(
      {Vec3::All(-kInfinity), Vec3::All(kInfinity)},
      [&](const Collider& collider) {
        if (collider.start == collider.end &&
            (few_bodies || !interval.colliders.Yields(collider)) &&
            collider.spin == Vec3() && liveliness_[collider.node] < 2 &&
            (collider.joint < 0 || liveliness_[collider.node] == 0)) {
          still_list_.push_back(&collider);
        } else if (collider.shape.kind == ShapeKind::kPlane ||
                   Transformed(collider.end, BoundsOf(collider.shape))
                       .Overlaps(reach)) {
          moving_list_.push_back(&collider);
        }
      });
  // The tree's order changes as other things move.
  for (auto* list : {&still_list_, &moving_list_}) {
    std::ranges::stable_sort(*list, {}, [](const Collider* a) {
      return std::tie(a->node, a->copy, a->joint);
    });
  }
  moving_.Set(moving_list_, interval.seconds);
  if (std::ranges::equal(
          still_list_, kept_, [](const Collider* a, const Collider& b) {
            return a->node == b.node && a->end == b.end && a->shape == b.shape;
          })) {
    return false;
  }
  kept_.clear();
  kept_surfaces_.clear();
  for (const Collider* collider : still_list_) {
    kept_.push_back(*collider);
    if (!collider->shape.is_primitive())
      kept_surfaces_.push_back(OwnerOfSurface(collider->shape));
  }
  still_.Set(still_list_, 0);
  return true;
}

std::optional<float> Terrain::FloorUnder(Vec3 point,
                                         std::optional<float> level) const {
  std::optional<float> highest;
  const auto offer = [&](float height) {
    if (height <= point.y && height > highest) highest = height;
  };
  if (level) offer(*level);
  still_.ForEachFloor(Flat::Of(point), offer);
  moving_.ForEachFloor(Flat::Of(point), offer);
  return highest;
}

void Terrain::FindWalls(Vec3 feet, const Stature& stature, float range,
                        NearWalls& walls) const {
  walls.clear();
  still_.AddWallsNear(feet, stature, range, walls);
  moving_.AddWallsNear(feet, stature, range, walls);
  size_t kept = 0;
  for (auto rest = walls.begin(), end = walls.end(); rest != end; ++kept) {
    std::iter_swap(
        rest, std::ranges::min_element(rest, end, {}, &NearWall::distance));
    const NearWall& front = *rest++;
    end = std::remove_if(rest, end, [&](const NearWall& wall) {
      return Hides(front, wall, Flat::Of(feet));
    });
  }
  walls.resize(kept);
}

Flat Terrain::WayOut(Vec3 feet, const Stature& stature) const {
  NearWalls walls;
  for (const float radii : {4.0F, 32.0F, 256.0F}) {
    walls.clear();
    still_.AddWallsNear(feet, stature, radii * stature.radius, walls);
    moving_.AddWallsNear(feet, stature, radii * stature.radius, walls);
    std::ranges::stable_sort(walls, {}, &NearWall::distance);
    for (const NearWall& wall : walls) {
      const Flat beyond =
          Flat::Of(feet) - wall.normal * (wall.distance + stature.radius / 4);
      if (wall.from_within &&
          !IsInSolid(beyond.At(feet.y + 1.01F * stature.step)))
        return wall.normal * -1;
    }
  }
  return {};
}

}  // namespace kinema::agents
