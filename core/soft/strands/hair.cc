#include "core/soft/strands/hair.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/parallel.h"
#include "core/geometry/bounding_tree.h"
#include "core/geometry/spatial_order.h"

namespace kinema::soft {
namespace {

// Splits the candidates into runs that lie close, and takes each one's middle.
std::vector<ShapeSample> EvenlySpread(std::span<const ShapeSample> candidates,
                                      size_t count) {
  std::vector<Vec3> places(candidates.size());
  std::ranges::transform(candidates, places.begin(), &ShapeSample::point);
  const std::vector<uint32_t> order = SpatialOrder(places);
  std::vector<ShapeSample> chosen;
  for (size_t i = 0; i < count; ++i) {
    const size_t begin = order.size() * i / count;
    const auto run =
        std::span(order).subspan(begin, order.size() * (i + 1) / count - begin);
    Vec3 middle;
    for (const uint32_t index : run) middle += places[index] / run.size();
    chosen.push_back(candidates[std::ranges::min(run, {}, [&](uint32_t index) {
      return SquaredLength(places[index] - middle);
    })]);
  }
  return chosen;
}

}  // namespace

Hair::Hair(const HairStyle& style, std::span<const ShapeSample> candidates,
           size_t guides, std::span<const ShapeSample> roots, Random random) {
  field = "hair";
  segments = style.segments;
  keeps_shape = true;
  meets_others = pushes_bodies = false;
  pins = {{.clamp = true}};
  for (const ShapeSample& root : EvenlySpread(candidates, guides)) {
    pins[0].points.push_back(static_cast<uint32_t>(points.size()));
    Grow(style, root, random);
  }
  FindFollowers(style, roots, random);
  Mesh mesh = {.positions = points};
  if (!followers_.empty()) {
    mesh.positions.resize(followers_.size() * (segments + 1));
    Blend(points, Affine(), 0, mesh.positions);
  }
  mesh.curve_sizes.assign(mesh.positions.size() / (segments + 1), segments + 1);
  mesh_ = std::make_shared<const Mesh>(std::move(mesh));
}

void Hair::Grow(const HairStyle& style, const ShapeSample& root,
                Random& random) {
  constexpr float kTurnInSegment = 2 * kPi / 6;
  const Vec3 normal = root.outward;
  const Vec3 direction = Normalized(
      normal + style.comb - normal * std::min(Dot(style.comb, normal), 0.0F),
      normal);
  const auto [side, up] = Perpendiculars(direction);
  const float length = style.length / static_cast<float>(segments);
  // The side of a hexagon is its radius.
  const float around = std::min(style.curl_radius, 0.95F * length);
  const float along = std::sqrt(length * length - around * around);
  const float phase = 2 * kPi * random.Uniform();
  points.push_back(root.point);
  // The first segment is straight, to clear the scalp.
  points.push_back(root.point + direction * length);
  for (uint32_t i = 1; i < segments; ++i) {
    const float angle = phase + kTurnInSegment * static_cast<float>(i);
    points.push_back(points.back() + direction * along +
                     (side * std::cos(angle) + up * std::sin(angle)) * around);
  }
}

void Hair::FindFollowers(const HairStyle& style,
                         std::span<const ShapeSample> roots, Random& random) {
  std::vector<Bounds> guide_roots;
  for (const uint32_t root : pins[0].points) {
    guide_roots.push_back({points[root], points[root]});
  }
  BoundingTree tree;
  tree.Build(guide_roots);
  // Neighbours are drawn in turn, so that their guides are in the cache.
  std::vector<Vec3> places(roots.size());
  std::ranges::transform(roots, places.begin(), &ShapeSample::point);
  for (const uint32_t index : SpatialOrder(places)) {
    followers_.push_back(
        {.root = places[index],
         .share = 1 - style.length_variation * random.Uniform()});
  }
  ParallelFor(followers_.size(), 1024, [&](size_t begin, size_t end) {
    // The fourth sets where a guide's weight falls to nothing.
    std::array<std::pair<float, uint32_t>, 4> nearest;
    nearest.fill({kInfinity, 0});
    for (Follower& follower :
         std::span(followers_).subspan(begin, end - begin)) {
      const Vec3 root = follower.root;
      // None of its four is farther than all of its neighbour's.
      float reach = nearest.back().first < kInfinity ? 0 : kInfinity;
      for (const auto& [distance, guide] : nearest)
        reach = std::max(reach, SquaredLength(guide_roots[guide].min - root));
      nearest.fill({kInfinity, 0});
      float latest = 0;
      tree.ForEachEntered(
          [&](const Bounds& box) {
            latest =
                SquaredLength(Max(Max(box.min - root, root - box.max), {}));
            return latest <= reach && latest < nearest.back().first;
          },
          [&](uint32_t guide) {
            nearest.back() = {latest, guide};
            std::ranges::sort(nearest);
          });
      const auto closeness = [&](int i) {
        return 1 / (nearest[i].first + 1e-12F);
      };
      for (int i = 0; i < 3; ++i) {
        follower.guides[i] = nearest[i].second;
        follower.weights[i] =
            closeness(i) - closeness(3) + (i == 0 ? 1e-9F : 0);
      }
      const Vec3 weights = follower.weights;
      follower.weights = weights / (weights.x + weights.y + weights.z);
    }
  });
}

void Hair::Blend(std::span<const Vec3> guides, const Affine& scalp, float clump,
                 std::span<Vec3> out) const {
  const size_t size = segments + 1;
  ParallelFor(followers_.size(), 1024, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      const Follower& follower = followers_[i];
      const Vec3 *a = &guides[follower.guides[0] * size],
                 *b = &guides[follower.guides[1] * size],
                 *c = &guides[follower.guides[2] * size];
      // Across a parting, a blend would hang between the two sides.
      const auto agreement = [&](const Vec3* other) {
        const Vec3 own = a[segments] - a[0],
                   theirs = other[segments] - other[0];
        return std::max(
            1 - 4 * SquaredLength(own - theirs) / (SquaredLength(own) + 1e-12F),
            0.0F);
      };
      Vec3 w = follower.weights * Vec3{1, agreement(b), agreement(c)};
      w = w / (w.x + w.y + w.z);
      const auto blended = [&](size_t j) {
        return a[j] * w.x + b[j] * w.y + c[j] * w.z;
      };
      const Vec3 offset = scalp.Point(follower.root) - blended(0);
      for (size_t j = 0; j < size; ++j) {
        const float along = static_cast<float>(j) * follower.share;
        const size_t before =
            std::min<size_t>(static_cast<size_t>(along), segments - 1);
        const float rest = along - static_cast<float>(before);
        out[i * size + j] =
            Lerp(Lerp(blended(before), blended(before + 1), rest) + offset,
                 Lerp(a[before], a[before + 1], rest),
                 clump * along / static_cast<float>(segments));
      }
    }
  });
}

void Hair::Look(const NodeView& view, const LookOptions& /*options*/,
                Arena& arena, NodeFrame& frame) const {
  const auto& state = view.state.pieces.Get<PointState>();
  const PropertyValues& values = view.state.properties;
  std::span<const Vec3> drawn = state.positions;
  if (!followers_.empty()) {
    const auto blended = arena.Allocate<Vec3>(mesh_->positions.size());
    Blend(state.positions, state.anchors.back(), values.Get(clumping), blended);
    drawn = blended;
  }
  frame.drawables.push_back(
      {.kind =
           CurvesDrawable{
               mesh_, values.Get(radius) * MeanScale(state.scale), {drawn, {}}},
       .material = MaterialOf(view)});
  AddSignals(view, frame);
}

}  // namespace kinema::soft
