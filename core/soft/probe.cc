#include "core/soft/probe.h"

#include <algorithm>

#include "core/geometry/nearest_element.h"
#include "core/geometry/surface.h"
#include "core/geometry/surface_motion.h"

namespace kinema::soft {
namespace {

// One shape, or one part of a compound, and a path in its space.
class Prober {
 public:
  Prober(const Stance& stance, const Probe& probe, const Isometry* part,
         std::vector<Tangent>& tangents)
      : stance_(stance),
        probe_(probe),
        part_(part),
        tangents_(tangents),
        from_(stance.from_inverse.Point(probe.from)),
        to_(stance.to_inverse.Point(probe.to)),
        radius_(probe.radius * stance.units) {
    if (const Surface* surface = stance.collider->shape.surface;
        surface != nullptr && surface->longest_motion() > 0) {
      const float reach =
          Distance(from_, to_) + radius_ + probe.margin * stance.units;
      start_carry_ =
          CarryWithSurface(*surface, from_, stance.left_at_start, reach);
      if (stance.left_at_start > 0)
        end_carry_ = start_carry_ * (stance.left_at_end / stance.left_at_start);
      from_ += start_carry_;
      to_ += end_carry_;
    }
    if (part == nullptr) return;
    from_ = part->InversePoint(from_);
    to_ = part->InversePoint(to_);
  }

  Bounds PathBounds(float margin) const {
    return Bounds{Min(from_, to_), Max(from_, to_)}.Padded(
        radius_ + margin * stance_.units);
  }

  void Meet(const Shape& shape, bool hollow, bool solid) {
    if (!shape.is_primitive()) return MeetElements(shape, solid);
    if (hollow && ProximityToPrimitive(shape, from_).distance <= 0) {
      return MeetWalls(shape);
    }
    MeetConvex([&](Vec3 point) { return ProximityToPrimitive(shape, point); });
  }

 private:
  void Add(Vec3 point, const Proximity& nearest) {
    Vec3 spot = point - nearest.normal * nearest.distance;
    Vec3 normal = nearest.normal;
    if (part_ != nullptr) {
      spot = part_->Point(spot);
      normal = part_->Vector(normal);
    }
    normal = Normalized(stance_.to_inverse.TransposedVector(normal));
    const Vec3 start = stance_.from.Point(spot - start_carry_),
               end = stance_.to.Point(spot - end_carry_);
    const float start_gap = Dot(normal, probe_.from - start) - probe_.radius;
    const float end_gap = Dot(normal, probe_.to - end) - probe_.radius;
    if (!(std::min(start_gap, end_gap) < probe_.margin)) return;
    tangents_.push_back(
        {&stance_, start,
         end - start + Cross(stance_.spin, end - stance_.to.origin), normal,
         start_gap, end_gap});
  }

  // Hops along the path, so that a ball that only passes by is not stopped.
  template <typename Nearest>
  void MeetConvex(const Nearest& nearest_to) {
    constexpr int kMostHops = 3;
    constexpr float kCosineOfChord = 0.99F;
    Vec3 point = from_;
    Proximity nearest = nearest_to(point);
    const float reach =
        Distance(from_, to_) + radius_ + probe_.margin * stance_.units;
    if (nearest.distance > reach) return;
    for (int hop = 0; hop < kMostHops; ++hop) {
      const float gap = nearest.distance - radius_;
      const float closing = Dot(nearest.normal, point - to_);
      if (gap <= radius_ / 8 || closing <= gap) break;
      point = Lerp(point, to_, gap / closing);
      nearest = nearest_to(point);
    }
    // One that slides takes the chord of its way round. The tangent would lift
    // it off in each round, which acts as friction.
    if (nearest.distance - radius_ <= radius_ / 8) {
      const Vec3 midway = nearest_to(Lerp(point, to_, 0.5F)).normal;
      if (Dot(midway, nearest.normal) > kCosineOfChord) nearest.normal = midway;
    }
    Add(point, nearest);
  }

  void MeetWalls(const Shape& shape) {
    const auto add_flat = [&](int axis, float half) {
      for (const float side : {-1.0F, 1.0F}) {
        Add(from_, {half - side * from_[axis], Vec3::Axis(axis) * -side});
      }
    };
    if (shape.kind == ShapeKind::kBox) {
      for (int axis = 0; axis < 3; ++axis) add_flat(axis, shape.size[axis] / 2);
      return;
    }
    Shape round = shape;
    if (shape.kind == ShapeKind::kCylinder) {
      add_flat(1, shape.length / 2);
      round.length = kInfinity;
    }
    const Vec3 midway = Lerp(from_, to_, 0.5F);
    const Proximity wall = ProximityToPrimitive(round, midway);
    Add(midway, {-wall.distance, -wall.normal});
  }

  void MeetElements(const Shape& shape, bool solid) {
    const Surface& surface = *shape.surface;
    const auto meet = [&](uint32_t element) {
      MeetConvex([&](Vec3 point) {
        return ProximityToElement(shape, element, point);
      });
    };
    const std::optional<uint32_t> nearest = NearestElement(
        shape, from_,
        Distance(from_, to_) + radius_ + probe_.margin * stance_.units);
    if (!nearest) return;
    if (solid) {
      const Proximity out = ProximityToElement(shape, *nearest, from_);
      const auto [a, b, c] = surface.mesh()->Corners(*nearest);
      if (Dot(out.normal, Cross(b - a, c - a)) < 0 && surface.Contains(from_)) {
        return Add(from_, {-out.distance, -out.normal});
      }
    }
    meet(*nearest);
    surface.tree().ForEachOverlap(
        PathBounds(probe_.radius).Padded(shape.radius), [&](uint32_t element) {
          if (element != *nearest) meet(element);
        });
  }

  const Stance& stance_;
  const Probe& probe_;
  const Isometry* part_;
  std::vector<Tangent>& tangents_;
  Vec3 from_, to_;
  float radius_;
  // What a surface that deforms has yet to move here, at each end of the round.
  Vec3 start_carry_, end_carry_;
};

}  // namespace

void FindTangents(const Stance& stance, const Probe& probe,
                  std::vector<Tangent>& tangents) {
  const Collider& collider = *stance.collider;
  Prober whole(stance, probe, nullptr, tangents);
  if (collider.parts == nullptr) {
    return whole.Meet(collider.shape, collider.hollow, stance.solid);
  }
  collider.parts->tree.ForEachOverlap(
      whole.PathBounds(probe.margin), [&](uint32_t index) {
        const ShapePart& part = collider.shape.surface->parts()[index];
        Prober(stance, probe, &part.placement, tangents)
            .Meet(part.shape, false, true);
      });
}

}  // namespace kinema::soft
