#include "core/soft/obstacles.h"

#include <algorithm>
#include <cmath>
#include <queue>

#include "core/geometry/nearest_element.h"
#include "core/soft/point_kernels.h"

namespace kinema::soft {
namespace {

// What starts inside a collider comes out no faster than this, in m/s.
constexpr float kPartingSpeed = 0.5F;
// It leaves a loose body over some rounds, since the spots at which faces touch
// shift a little in each, and would kick it.
constexpr float kPartingSeconds = 0.015F;
constexpr size_t kMostTangents = 4;
constexpr size_t kFacesInChunk = 1024;
// Where a collider's normal turns less than this across a face, holding the
// face's corners is enough.
constexpr float kCosineOfSmooth = 0.96F;

// Keeps the nearest, and those that stand out in front of the nearer ones.
void KeepExposed(std::vector<Tangent>& tangents, float tolerance) {
  if (tangents.size() < 2) return;
  size_t kept = 0;
  for (auto end = tangents.end(); kept < kMostTangents;) {
    const auto next = tangents.begin() + static_cast<ptrdiff_t>(kept);
    if (next == end) break;
    std::iter_swap(
        next, std::ranges::min_element(next, end, {}, &Tangent::start_gap));
    end = std::remove_if(next + 1, end, [&](const Tangent& other) {
      const Vec3 offset = other.point - next->point;
      const float later = Dot(next->normal, other.travel - next->travel);
      return Dot(next->normal, offset) + std::max(later, 0.0F) < tolerance;
    });
    ++kept;
  }
  tangents.resize(kept);
}

// The weights of the nearest spot of a triangle, two of whose corners may be
// one.
Vec3 NearestWeights(const std::array<Vec3, 3>& corners, Vec3 point) {
  const auto [a, b, c] = corners;
  const Vec3 normal = Cross(b - a, c - a);
  const Vec3 inside = {Dot(normal, Cross(b - point, c - point)),
                       Dot(normal, Cross(c - point, a - point)),
                       Dot(normal, Cross(a - point, b - point))};
  if (std::min({inside.x, inside.y, inside.z}) > 0) {
    return inside / (inside.x + inside.y + inside.z);
  }
  Vec3 best = {1, 0, 0};
  float least = kInfinity;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const Vec3 edge = corners[j] - corners[i];
    if (edge == Vec3{}) continue;
    const float t = std::clamp(
        Dot(point - corners[i], edge) / SquaredLength(edge), 0.0F, 1.0F);
    const float squared = SquaredLength(corners[i] + edge * t - point);
    if (squared >= least) continue;
    least = squared;
    best = Vec3::Axis(i) * (1 - t) + Vec3::Axis(j) * t;
  }
  return best;
}

bool IsPartOf(const Collider& collider, Place place) {
  const auto [owner, index] = place.member;
  return collider.node == place.node &&
         (owner == Owner::kNode ||
          index == (owner == Owner::kJoint ? collider.joint : collider.copy));
}

bool IsSharp(const Collider& collider, float units, float edge) {
  const Shape& shape = collider.shape;
  if (shape.kind == ShapeKind::kPlane) return false;
  const bool round =
      shape.kind == ShapeKind::kSphere || shape.kind == ShapeKind::kCapsule;
  return !round || shape.radius < 4 * edge * units;
}

// Whether nothing in a box can touch a solid shape, though their bounds
// overlap.
bool IsClearOf(const Stance& stance, const Bounds& box) {
  const Collider& collider = *stance.collider;
  if (!collider.shape.is_primitive() || collider.hollow ||
      collider.parts != nullptr)
    return false;
  const Vec3 from = stance.from_inverse.Point(box.center());
  return ProximityToPrimitive(collider.shape, from).distance >
         Distance(from, stance.to_inverse.Point(box.center())) +
             stance.units * Length(box.size()) / 2;
}

}  // namespace

void Obstacles::TakeStances(const Scenery& scenery, const Bounds& around) {
  stances_.clear();
  stance_boxes_.clear();
  plane_count_ = 0;
  // The tree knows only the paths that the rigid solver gave the bodies.
  float strayed = 0;
  for (const LooseBody* body : scenery.loose) {
    if (body == nullptr) continue;
    strayed = std::max(strayed, Distance(body->center(), body->body().center) +
                                    body->speed() * round_.seconds);
  }
  scenery.colliders.ForEachNear(
      around.Padded(strayed), [&](const Collider& one) {
        for (const Place place : skin_.ignored) {
          if (IsPartOf(one, place)) return;
        }
        Stance stance = {.collider = &one};
        if (skin_.pushes_bodies) stance.body = scenery.Loose(one.body);
        if (stance.body != nullptr) {
          if (fastenings_.IsRejoining(*stance.body)) return;
          stance.from = stance.body->Displacement(0) * one.end;
          stance.to = stance.body->Displacement(round_.seconds) * one.end;
        } else {
          stance.from = Lerp(one.start, one.end, round_.from);
          stance.to = Lerp(one.start, one.end, round_.to);
          if (scenery.purpose == Purpose::kStepping) {
            stance.spin = one.spin * (round_.to - round_.from);
            stance.left_at_start = 1 - round_.from;
            stance.left_at_end = 1 - round_.to;
          }
        }
        const std::optional<Affine> from_inverse = Inverse(stance.from);
        const std::optional<Affine> to_inverse = Inverse(stance.to);
        if (!from_inverse || !to_inverse) return;
        const Affine& m = stance.to_inverse = *to_inverse;
        stance.from_inverse = *from_inverse;
        const Vec3 squared_rows = m.x * m.x + m.y * m.y + m.z * m.z;
        stance.units = std::sqrt(squared_rows[LargestAxis(squared_rows)]);
        if (one.shape.kind == ShapeKind::kPlane) {
          ++plane_count_;
        } else {
          Bounds box = Transformed(stance.from, BoundsOf(one.shape));
          box.Grow(Transformed(stance.to, BoundsOf(one.shape)));
          if (!box.Overlaps(around)) return;
          stance_boxes_.push_back(box);
        }
        const Surface* surface = one.shape.surface;
        stance.solid = surface != nullptr && !one.hollow &&
                       one.parts == nullptr &&
                       (surface->kind() == SurfaceKind::kHeightField ||
                        surface->Derived<Closure>().is_closed);
        stances_.push_back(stance);
      });
  tree_.Build(stance_boxes_);
}

void Obstacles::FindNear(const Bounds& box, Chunk& chunk) const {
  chunk.near.clear();
  for (const Stance& plane : std::span(stances_).first(plane_count_)) {
    if (std::min(Transformed(plane.from_inverse, box).min.y,
                 Transformed(plane.to_inverse, box).min.y) < 0) {
      chunk.near.push_back(&plane);
    }
  }
  tree_.ForEachOverlap(box, [&](uint32_t index) {
    const Stance& stance = stances_[plane_count_ + index];
    if (!IsClearOf(stance, box)) chunk.near.push_back(&stance);
  });
}

Touch Obstacles::TouchOf(const Tangent& tangent, const Triangle& corners,
                         Vec3 weights) const {
  const Stance& stance = *tangent.stance;
  const Vec3 shift =
      Blend({points_.Before(corners[0]), points_.Before(corners[1]),
             points_.Before(corners[2])},
            weights);
  const float overlap = std::max(-tangent.start_gap, 0.0F);
  Touch touch = {
      .points = corners,
      .weights = weights,
      .normal = tangent.normal,
      .level = Dot(tangent.normal, shift) - std::max(tangent.start_gap, 0.0F),
      .rise = std::min(overlap / round_.seconds, kPartingSpeed),
      .friction = PairFriction(skin_.friction, stance.collider->friction),
      .body = stance.body};
  if (stance.body != nullptr) {
    // Both feel friction at one spot, which keeps angular momentum.
    touch.arm =
        tangent.point + tangent.normal * skin_.radius - stance.body->center();
    touch.rise *= std::min(round_.seconds / kPartingSeconds, 1.0F);
    touch.yield = stance.body->YieldTo(touch.arm, -tangent.normal);
  } else {
    touch.glide = tangent.travel / round_.seconds;
    touch.rise += Dot(touch.normal, touch.glide);
  }
  return touch;
}

// Such a point cannot come out, nor can those that are nearer to it than it is
// deep. Pushing them would only drive the thing, or the body that holds it.
void Obstacles::FindBuried() {
  buried_.assign(points_.count, 0);
  if (chunks_.empty()) chunks_.emplace_back();
  Chunk& chunk = chunks_[0];
  // Each with the way that is left to the surface.
  std::priority_queue<std::pair<float, uint32_t>> open;
  fastenings_.ForEachHeld([&](uint32_t point, const LooseBody* holder) {
    if (holder != nullptr) open.emplace(0, point);
    const Vec3 at = points_.Position(point);
    FindNear(Bounds{at, at}.Padded(skin_.radius), chunk);
    chunk.tangents.clear();
    for (const Stance* stance : chunk.near) {
      if (holder != nullptr && stance->body != holder) continue;
      FindTangents(*stance,
                   {at, stance->to.Point(stance->from_inverse.Point(at)),
                    skin_.radius, skin_.radius},
                   chunk.tangents);
    }
    for (const Tangent& tangent : chunk.tangents) {
      if (tangent.start_gap < skin_.radius / 4)
        open.emplace(std::max(-tangent.start_gap, 0.0F), point);
    }
  });
  while (!open.empty()) {
    const auto [left, point] = open.top();
    open.pop();
    if (std::exchange(buried_[point], 1) != 0) continue;
    if (!edges_at_) edges_at_.emplace(structure_.edges, points_.count);
    for (const uint32_t edge : edges_at_->At(point)) {
      const auto [a, b] = structure_.edges[edge];
      const float beyond =
          left - Distance(structure_.rest[a], structure_.rest[b]);
      if (beyond >= 0) open.emplace(beyond, a + b - point);
    }
  }
}

void Obstacles::FindForBlock(size_t block, Chunk& chunk) {
  FindNear(block_boxes_[block].Padded(overreach_), chunk);
  const auto first = static_cast<uint32_t>(block * kWidth);
  if (overreach_ > 0) std::fill_n(&nearest_[first], kWidth, PointRow());
  if (chunk.near.empty()) return;
  std::vector<PlaneRows>& block_planes = points_.planes[block];
  for (uint32_t i = first; i < std::min(points_.count, first + kWidth); ++i) {
    if (buried_[i] != 0) continue;
    const Vec3 from = points_.Position(i);
    const Probe probe = {from, from + points_.Velocity(i) * round_.seconds,
                         skin_.radius, margin_ + overreach_};
    chunk.tangents.clear();
    for (const Stance* stance : chunk.near) {
      FindTangents(*stance, probe, chunk.tangents);
    }
    if (chunk.tangents.empty()) continue;
    KeepExposed(chunk.tangents, skin_.radius / 16 + 1e-6F * Length(from));
    if (overreach_ > 0) {
      const Tangent& nearest = chunk.tangents[0];
      nearest_[i] = {nearest.normal,
                     std::min(nearest.start_gap, nearest.end_gap)};
    }
    if (points_.shifts[i].w == 0) continue;
    size_t planes = 0;
    for (const Tangent& tangent : chunk.tangents) {
      if (std::min(tangent.start_gap, tangent.end_gap) > margin_) continue;
      const Touch touch = TouchOf(tangent, {i, i, i}, {1, 0, 0});
      if (touch.body != nullptr || planes == Points::kMostPlanes) {
        chunk.touches.push_back(touch);
        continue;
      }
      if (planes == block_planes.size()) block_planes.emplace_back();
      PlaneRows& rows = block_planes[planes++];
      rows.normal.Set(i - first, touch.normal);
      rows.glide.Set(i - first, touch.glide);
      rows.level[i - first] = touch.level;
      rows.rise[i - first] = touch.rise;
      rows.friction[i - first] = touch.friction;
    }
  }
}

// Descends the distance to each collider over the face, as in Macklin et al.,
// "Local Optimization for Robust Signed Distance Field Collision", 2020.
void Obstacles::FindForFace(const Triangle& face, Chunk& chunk) const {
  constexpr int kDescents = 8;
  const PointRow &a = nearest_[face[0]], &b = nearest_[face[1]],
                 &c = nearest_[face[2]];
  if (a.xyz == Vec3{} || b.xyz == Vec3{} || c.xyz == Vec3{}) return;
  const float agreement =
      std::min({Dot(a.xyz, b.xyz), Dot(b.xyz, c.xyz), Dot(c.xyz, a.xyz)});
  if (agreement > kCosineOfSmooth) return;

  std::array<Vec3, 3> from, to;
  Bounds box;
  for (int i = 0; i < 3; ++i) {
    from[i] = points_.Position(face[i]);
    to[i] = from[i] + points_.Velocity(face[i]) * round_.seconds;
    box.Grow({Min(from[i], to[i]), Max(from[i], to[i])});
  }
  const float size =
      std::max({Distance(from[0], from[1]), Distance(from[1], from[2]),
                Distance(from[2], from[0])});
  FindNear(box.Padded(skin_.radius + margin_), chunk);
  const auto nearest_found = [&] {
    return std::ranges::min(chunk.tangents, {}, &Tangent::start_gap);
  };
  for (const Stance* stance : chunk.near) {
    if (!IsSharp(*stance->collider, stance->units, size)) continue;
    Vec3 weights =
        face[1] == face[2] ? Vec3{0.5F, 0.5F, 0} : Vec3::All(1.0F / 3);
    Vec3 best;
    float least_gap = kInfinity;
    float stride = size / 2;
    for (int descent = 0; descent < kDescents; ++descent, stride *= 0.6F) {
      const Vec3 spot = Blend(from, weights);
      chunk.tangents.clear();
      FindTangents(*stance,
                   {spot, stance->to.Point(stance->from_inverse.Point(spot)),
                    skin_.radius, margin_ + size},
                   chunk.tangents);
      if (chunk.tangents.empty()) break;
      const Tangent nearest = nearest_found();
      if (nearest.start_gap < least_gap) {
        least_gap = nearest.start_gap;
        best = weights;
      }
      weights = NearestWeights(from, spot - nearest.normal * stride);
    }
    if (least_gap == kInfinity || best[LargestAxis(best)] > 0.95F) continue;
    chunk.tangents.clear();
    FindTangents(*stance,
                 {Blend(from, best), Blend(to, best), skin_.radius, margin_},
                 chunk.tangents);
    if (chunk.tangents.empty()) continue;
    if (face[1] == face[2]) best = {best.x, 1 - best.x, 0};
    chunk.touches.push_back(TouchOf(nearest_found(), face, best));
  }
}

void Obstacles::Find(const Scenery& scenery, const Round& round,
                     const Skin& skin, float speed, Crew& crew) {
  round_ = round;
  skin_ = skin;
  margin_ = speed * round.seconds;
  touches_.Clear();
  for (auto& planes : points_.planes) planes.clear();
  if (scenery.colliders.planes().empty() &&
      scenery.colliders.bounds().empty()) {
    return;
  }
  block_boxes_.resize(points_.block_count());
  points_.ForBlocks(crew, [&](Run blocks) {
    for (size_t block = blocks.begin; block < blocks.end; ++block) {
      block_boxes_[block] = SweptBounds(points_, block, round.seconds)
                                .Padded(skin.radius + margin_);
    }
  });
  Bounds around;
  for (const Bounds& box : block_boxes_) around.Grow(box);
  if (!IsFinite(around.size())) return;
  TakeStances(scenery, around);
  if (stances_.empty()) return;

  // Only a body's weight is likely to stretch it by much.
  float longest = structure_.longest_edge;
  if (std::ranges::any_of(stances_, &Stance::body)) {
    float squared = 0;
    for (const auto [a, b] : structure_.edges) {
      squared = std::max(
          squared, SquaredLength(points_.Position(a) - points_.Position(b)));
    }
    longest = std::clamp(std::sqrt(squared), longest, 4 * longest);
  }
  const bool sharp = std::ranges::any_of(stances_, [&](const Stance& stance) {
    return IsSharp(*stance.collider, stance.units, longest);
  });
  overreach_ = sharp && skin.has_faces ? longest : 0;
  FindBuried();
  nearest_.resize(overreach_ > 0 ? points_.origins.size() : 0);
  const auto collect = [&](size_t count, size_t chunk_size, const auto& find) {
    const size_t used = ChunkCount(count, chunk_size);
    if (chunks_.size() < used) chunks_.resize(used);
    crew.For(count, chunk_size, [&](size_t begin, size_t end, int /*member*/) {
      for (size_t i = begin; i < end; ++i) find(i, chunks_[begin / chunk_size]);
    });
    for (Chunk& chunk : std::span(chunks_).first(used)) {
      touches_.Add(chunk.touches);
      chunk.touches.clear();
    }
  };
  collect(points_.block_count(), Points::kBlocksInChunk,
          [&](size_t block, Chunk& chunk) { FindForBlock(block, chunk); });
  if (overreach_ == 0) return;
  const bool strand = structure_.faces.empty();
  collect(strand ? structure_.edges.size() : structure_.faces.size(),
          kFacesInChunk, [&](size_t i, Chunk& chunk) {
            if (!strand) return FindForFace(structure_.faces[i], chunk);
            const auto [a, b] = structure_.edges[i];
            FindForFace({a, b, b}, chunk);
          });
}

}  // namespace kinema::soft
