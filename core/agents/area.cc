#include "core/agents/area.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "core/geometry/mesh.h"
#include "core/world/node_tree.h"

namespace kinema::agents {

// Andrew's monotone chain.
void Area::Enclose(std::span<const Vec3> points, float margin) {
  std::vector<Flat> sorted, hull;
  for (const Vec3 point : points) sorted.push_back(Flat::Of(point));
  std::ranges::sort(sorted, {}, [](Flat a) { return std::tuple(a.x, a.z); });
  sorted.erase(std::ranges::unique(sorted).begin(), sorted.end());
  for (int half = 0; half < 2 && sorted.size() > 1; ++half) {
    const size_t first = hull.size();
    for (const Flat point : sorted) {
      while (hull.size() >= first + 2) {
        const Flat from = hull[hull.size() - 2];
        if (Dot(Direction(hull.back() - from).right(), point - from) > 1e-5F)
          break;
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(sorted);
  }
  if (hull.empty()) hull = sorted;
  count_ = std::min(hull.size(), corners_.size());
  std::copy_n(hull.begin(), count_, corners_.begin());
  margin_ = margin;
  bounds_ = BoundsOf(points).Padded(margin);
}

Area Area::Disc(Vec3 center, float radius) {
  Area area;
  area.Enclose({&center, 1}, radius);
  return area;
}

Area Area::Of(const Model& model, const State& state, Place place) {
  const Node& node = model.node(place.node);
  const Affine pose = PoseOf(model, state, place);
  const bool is_agent =
      node.agent_count > 0 && place.member.owner == Owner::kCopy;
  if (!node.shape || node.shape->kind == ShapeKind::kPlane || is_agent) {
    Area point = Disc(pose.origin, 0);
    point.solid_ = is_agent;
    return point;
  }
  const Shape shape = node.shape->At(state.nodes[place.node].properties);
  const bool upright = Length(Flat::Of(pose.y)) < 1e-3F * std::abs(pose.y.y);
  const bool round =
      std::abs(Length(pose.x) - Length(pose.z)) < 1e-3F * Length(pose.x) &&
      (shape.kind == ShapeKind::kSphere || shape.kind == ShapeKind::kCapsule ||
       (shape.kind == ShapeKind::kCylinder && upright));
  const Bounds own = BoundsOf(shape);
  Area area;
  if (round) {
    const float half = shape.kind == ShapeKind::kSphere ? 0 : shape.length / 2;
    area.Enclose(
        std::array{pose.Point({0, -half, 0}), pose.Point({0, half, 0})},
        shape.radius * Length(pose.x));
    if (upright)
      area.bounds_ = Transformed(
          {{Length(pose.x), 0, 0}, pose.y, {0, 0, Length(pose.z)}, pose.origin},
          own);
  } else {
    std::array<Vec3, 8> corners;
    for (int i = 0; i < 8; ++i) {
      for (int axis = 0; axis < 3; ++axis)
        corners[i][axis] = (i >> axis & 1) != 0 ? own.max[axis] : own.min[axis];
      corners[i] = pose.Point(corners[i]);
    }
    area.Enclose(corners, 0);
  }
  area.solid_ =
      node.collider && !node.collider->sensor && !node.collider->hollow;
  return area;
}

Flat Area::Nearest(Flat point) const {
  // Only an edge that the point is outside of can be the nearest.
  Flat nearest = point;
  float least = kInfinity;
  for (size_t i = 0, last = count_ - 1; i < count_; last = i++) {
    if (count_ > 2 &&
        Dot((corners_[i] - corners_[last]).right(), point - corners_[i]) >= 0)
      continue;
    const Flat on = NearestOnSegment(corners_[last], corners_[i], point);
    if (const float square = Dot(on - point, on - point); square < least) {
      least = square;
      nearest = on;
    }
  }
  if (least == kInfinity || least <= margin_ * margin_) return point;
  return margin_ == 0 ? nearest
                      : nearest + Direction(point - nearest) * margin_;
}

float Area::WidthAlong(Flat way) const {
  float low = 0, high = 0;
  for (const Flat corner : std::span(corners_).first(count_)) {
    low = std::min(low, Dot(way, corner - corners_[0]));
    high = std::max(high, Dot(way, corner - corners_[0]));
  }
  return high - low + 2 * margin_;
}

Flat Area::Sample(Random& random) const {
  constexpr int kTries = 8;
  Flat point;
  for (int i = 0; i < kTries; ++i) {
    point = {Lerp(bounds_.min.x, bounds_.max.x, random.Uniform()),
             Lerp(bounds_.min.z, bounds_.max.z, random.Uniform())};
    if (Nearest(point) == point) break;
  }
  return Nearest(point);
}

}  // namespace kinema::agents
