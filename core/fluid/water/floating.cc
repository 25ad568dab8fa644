#include "core/fluid/water/floating.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/base/parallel.h"

namespace kinema::fluid {

// The colliders of one body, or one that no body carries, and the water around
// them as the step leaves it.
class Floating::Floater {
 public:
  Floater(const Bath& bath, std::span<const Part> parts)
      : bath_(bath),
        parts_(parts),
        to_water_(Relative(bath.frame, {}).Scaled()) {}

  // Returns whether they may be wet.
  bool Sound() {
    constexpr float kMostSoundings = 9;
    Bounds box;
    for (const auto [collider, hull] : parts_) {
      box.Grow(Transformed(to_water_ * collider->start, BoundsOf(hull->shape)));
      box.Grow(Transformed(to_water_ * collider->end, BoundsOf(hull->shape)));
    }
    middle_ = box.center();
    const Vec3 size = Max(box.size(), Vec3::All(1e-4F));
    const Vec2 pitch = bath_.water.plan.pitch();
    const auto count = [&](float spans) {
      return static_cast<int>(std::clamp(spans / 2 + 2, 2.0F, kMostSoundings));
    };
    patch_ = {
        {size.x, size.z}, count(size.x / pitch.x), count(size.z / pitch.y)};
    float lowest = kInfinity, highest = -kInfinity, bed = kInfinity;
    for (int row = 0; row < patch_.rows; ++row) {
      for (int column = 0; column < patch_.columns; ++column) {
        const Vec2 offset = patch_.PointOf(column, row);
        const WaterPoint water =
            bath_.surface.At({middle_.x + offset.x, middle_.z + offset.y});
        const bool wet = water.level > water.bed;
        levels_.push_back(wet ? water.level : kInfinity);
        flows_.push_back(water.velocity);
        lowest = std::min(lowest, levels_.back());
        if (wet) highest = std::max(highest, water.level);
        bed = std::min(bed, water.bed);
      }
    }
    // Dry ground is no slope of the water.
    std::ranges::replace(levels_, kInfinity, lowest);
    return box.min.y < highest && box.max.y > bed;
  }

  void Carry(const ColliderBody& body, std::span<const Support> supports,
             float seconds, const State& state) {
    // In radians of its quickest bobbing.
    constexpr float kLongestSubstep = 0.6F, kMostSubsteps = 32;
    LooseBody& loose = loose_.emplace(body, state, supports, seconds);
    float volume = 0, thinnest = kInfinity;
    ForEachCell(Affine(), false, [&](const Immersion& cell) {
      volume += cell.whole;
      thinnest = std::min(thinnest, cell.height);
    });
    const float quickness =
        std::sqrt(bath_.density * Length(bath_.gravity) * volume *
                  body.inverse_mass / (2 * thinnest + 1e-9F));
    const float count = std::fmin(
        std::floor(quickness * seconds / kLongestSubstep) + 2, kMostSubsteps);
    const float h = seconds / count;
    for (int i = 0; i < static_cast<int>(count); ++i) {
      const auto done = static_cast<float>(i);
      loose.BeginSubstep(done / count, (done + 1) / count, h);
      Push(std::cbrt(volume), i == 0 ? h / 2 : h, h, loose);
      loose.EndSubstep(h);
    }
    // A leapfrog's last half push, which must change the speed but not the
    // place.
    constexpr float kInstant = 0.02F;
    loose.BeginSubstep(1 - kInstant / count, 1, kInstant * h);
    Push(std::cbrt(volume), h / 2, kInstant * h, loose);
    loose.EndSubstep(kInstant * h);
  }

  // Both ends of the step are held against one surface. If the water's own rise
  // counted as displacement, it would feed itself.
  void HandOver(const Model& model, float seconds, State& state,
                std::vector<Displacement>& displacements) const {
    if (loose_) loose_->HandOver(model, state);
    if (bath_.water.moves_itself()) return;
    const auto add = [&](float sign) {
      return [&, sign](const Immersion& cell) {
        // What lies deep hardly stirs the surface.
        const float weight = std::exp(-std::max(cell.depth, 0.0F) /
                                      (patch_.size.x + patch_.size.y));
        if (cell.volume > 0)
          displacements.push_back(
              {cell.center, cell.radius, sign * cell.volume * weight});
      };
    };
    const Vec3 drift =
        bath_.frame.Vector(patch_.SpotOf({}).Read(flows_)) * seconds;
    ForEachCell(Affine{.origin = drift}, true, add(-1));
    ForEachCell(loose_ ? loose_->Displacement(0) : Affine(), false, add(1));
  }

 private:
  // One cell of a hull, in the water's space.
  struct Immersion {
    // Of its wet part.
    Vec3 center;
    float volume = 0;
    float whole = 0, height = 0, radius = 0, depth = 0;
    Plan::Spot spot;
  };

  template <typename Visit>
  void ForEachCell(const Affine& displacement, bool at_start,
                   const Visit& visit) const {
    for (const auto [collider, hull] : parts_) {
      const Affine pose = to_water_ * displacement *
                          (at_start ? collider->start : collider->end);
      const float scale = std::abs(pose.Determinant());
      const auto extent = [&, &pose = pose, hull = hull](int axis) {
        return Length(pose.TransposedVector(Vec3::Axis(axis)) *
                      hull->cell_size);
      };
      const float height = extent(1) + 1e-9F;
      const float radius = std::max(extent(0), extent(2)) / 2;
      for (const Hull::Cell& cell : hull->cells) {
        Vec3 center = pose.Point(cell.center);
        const Plan::Spot spot =
            patch_.SpotOf({center.x - middle_.x, center.z - middle_.z});
        const float depth = spot.Read(levels_) - center.y;
        const float share = bath_.water.plan.Holds({center.x, center.z})
                                ? std::clamp(depth / height + 0.5F, 0.0F, 1.0F)
                                : 0;
        center.y -= (1 - share) * height / 2;
        const float whole = cell.volume * scale;
        visit(Immersion{center, whole * share, whole, height, radius, depth,
                        spot});
      }
    }
  }

  // The pressure falls toward the surface, which tilts it on a wave.
  Vec3 LiftAt(const Plan::Spot& spot) const {
    const auto rise = [&](size_t from, size_t step) {
      return levels_[from + step] - levels_[from];
    };
    const Vec2 pitch = patch_.pitch();
    return Normalized(Vec3{-Lerp(rise(spot.first, 1),
                                 rise(spot.first + spot.row, 1), spot.share.y) /
                               pitch.x,
                           1,
                           -Lerp(rise(spot.first, spot.row),
                                 rise(spot.first + 1, spot.row), spot.share.x) /
                               pitch.y});
  }

  // For `seconds`, in a substep of `h`. `size` is that of a cube of its volume.
  void Push(float size, float seconds, float h, LooseBody& loose) const {
    // Bobbing spends energy on waves, and drifting far less so.
    constexpr Vec3 kWaveMaking = {0.08F, 0.9F, 0.08F};
    constexpr float kHalfDragCoefficient = 0.4F;
    const float gravity = Length(bath_.gravity);
    const Isometry& frame = bath_.frame;
    const Vec3 center = frame.InversePoint(loose.center());
    const Nudge twist = {frame.InverseVector(loose.stride().move) / h,
                         frame.InverseVector(loose.stride().turn) / h};
    const Vec3 steady = kWaveMaking * std::sqrt(gravity / size);
    Nudge lift, drag;
    float overshoot = 0;
    ForEachCell(loose.Displacement(0), false, [&](const Immersion& cell) {
      if (cell.volume == 0) return;
      const Vec3 arm = cell.center - center;
      const float mass = bath_.density * cell.volume;
      const Vec3 normal = LiftAt(cell.spot);
      const Vec3 up = normal * (mass * gravity / std::max(normal.y, 0.8F));
      const Vec3 flow = cell.spot.Read(flows_) - twist.At(arm);
      const Vec3 rates =
          steady + Vec3::All(kHalfDragCoefficient * Length(flow) / size);
      const Vec3 pull = flow * rates * mass;
      lift += {up, Cross(arm, up)};
      drag += {pull, Cross(arm, pull)};
      overshoot += rates.y * mass * seconds * loose.MostComplianceAt(arm);
    });
    if (overshoot == 0) return;
    lift += drag * (1 / std::max(overshoot / 2, 1.0F));
    loose.Push({}, frame.Vector(lift.move) * (seconds * h));
    loose.Twist(frame.Vector(lift.turn) * (seconds * h));
  }

  const Bath& bath_;
  std::span<const Part> parts_;
  Affine to_water_;
  Vec3 middle_;
  Plan patch_;
  std::vector<float> levels_;
  std::vector<Vec3> flows_;
  std::optional<LooseBody> loose_;
};

const Hull& Floating::HullOf(const Collider& collider) {
  // A joint may carry several primitives.
  std::list<Hull>& known = hulls_[{collider.node, collider.joint}];
  const auto found = std::ranges::find(known, collider.shape, &Hull::shape);
  if (found != known.end()) return *found;
  // A shape whose size is animated would otherwise leave one in each step.
  if (collider.joint < 0) known.clear();
  return known.emplace_back(collider.shape);
}

void Floating::Float(const Model& model, const Bath& bath,
                     const Interval& interval, State& state) {
  constexpr float kReach = 1e4F;
  const Colliders& colliders = interval.colliders;
  const Vec3 half = {bath.water.plan.size.x / 2, kReach,
                     bath.water.plan.size.y / 2};
  parts_.clear();
  displacements_.clear();
  colliders.ForEachNear(
      Transformed(bath.frame.Scaled(), {-half, half}),
      [&](const Collider& collider) {
        const bool stirs =
            !bath.water.moves_itself() &&
            (collider.body >= 0 || model.schedule().lively[collider.node] != 0);
        if (!colliders.Yields(collider) && !stirs) return;
        if (const Hull& hull = HullOf(collider); !hull.cells.empty())
          parts_.push_back({&collider, &hull});
      });
  const auto body_of = [](const Part& part) { return part.collider->body; };
  std::ranges::stable_sort(parts_, {}, body_of);
  std::vector<Floater> floaters;
  std::vector<const Collider*> firsts;
  for (size_t first = 0, last = 0; first < parts_.size(); first = last) {
    const int body = body_of(parts_[last++]);
    while (body >= 0 && last < parts_.size() && body_of(parts_[last]) == body)
      ++last;
    floaters.emplace_back(bath, std::span(parts_).subspan(first, last - first));
    firsts.push_back(parts_[first].collider);
  }
  if (floaters.empty()) return;
  supports_.Gather(model, state);
  std::vector<uint8_t> wet(floaters.size());
  ParallelFor(floaters.size(), 8, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      wet[i] = floaters[i].Sound() ? 1 : 0;
      if (wet[i] == 0 || !colliders.Yields(*firsts[i])) continue;
      const ColliderBody& body = colliders.bodies()[firsts[i]->body];
      floaters[i].Carry(body, supports_.Of(body.address), interval.seconds,
                        state);
    }
  });
  for (size_t i = 0; i < floaters.size(); ++i) {
    if (wet[i] != 0)
      floaters[i].HandOver(model, interval.seconds, state, displacements_);
  }
}

}  // namespace kinema::fluid
