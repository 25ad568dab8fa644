#include "core/rig/clip.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <map>
#include <tuple>
#include <utility>

#include "core/base/math.h"
#include "core/base/status.h"
#include "core/rig/pose.h"

namespace kinema {
namespace {

using Path = Channel::Path;
using Interpolation = Channel::Interpolation;
using Value = std::array<double, 4>;

struct Key {
  Value in_tangent = {}, value = {}, out_tangent = {};
};

Quat ToQuat(const Value& v) {
  return {static_cast<float>(v[0]), static_cast<float>(v[1]),
          static_cast<float>(v[2]), static_cast<float>(v[3])};
}
Value ToValue(Quat q) { return {q.x, q.y, q.z, q.w}; }

// A channel's curve, which can give a key for any time without changing shape.
class Curve {
 public:
  explicit Curve(const Channel& channel) : channel_(&channel) {
    const Key first = KeyAt(0);
    for (size_t i = 1; i < channel.times->size() && constant_; ++i) {
      const Key key = KeyAt(i);
      constant_ = key.value == first.value && key.in_tangent == Value{} &&
                  KeyAt(i - 1).out_tangent == Value{};
    }
  }

  const Channel& channel() const { return *channel_; }
  size_t block() const { return channel_->target / kMaxLanes; }
  size_t lane() const { return channel_->target % kMaxLanes; }

  // Exporters key much that never moves. One key will do for that.
  std::span<const float> times() const {
    static constexpr std::array<float, 1> kStart = {0};
    return constant_ ? std::span<const float>(kStart) : *channel_->times;
  }
  Interpolation interpolation() const {
    return constant_ ? Interpolation::kStep : channel_->interpolation;
  }

  // Equal for curves that may share a band.
  auto kind() const {
    return std::tuple(channel_->path, block(), constant_, interpolation());
  }

  // Where keys share a time the curve jumps, and `after` picks the side.
  Key KeyFor(float time, bool after) const {
    const std::span<const float> own = times();
    const auto [lower, upper] = std::ranges::equal_range(own, time);
    const size_t next = upper - own.begin();
    if (lower != upper) {
      const size_t index = after ? next - 1 : lower - own.begin();
      Key key = KeyAt(index);
      if (index == 0) key.in_tangent = {};
      if (index == own.size() - 1) key.out_tangent = {};
      return key;
    }
    if (next == 0) return {.value = KeyAt(0).value};
    if (next == own.size() || interpolation() == Interpolation::kStep) {
      return {.value = KeyAt(next - 1).value};
    }
    const double interval = double{own[next]} - own[next - 1];
    return Between(KeyAt(next - 1), KeyAt(next),
                   (double{time} - own[next - 1]) / interval, interval);
  }

 private:
  Key KeyAt(size_t index) const {
    const size_t width = channel_->width();
    const auto read = [&](size_t element) {
      Value value = {};
      std::copy_n(&channel_->values[element * width], width, value.begin());
      return value;
    };
    if (channel_->interpolation != Interpolation::kCubic) {
      return {.value = read(index)};
    }
    return {read(3 * index), read(3 * index + 1), read(3 * index + 2)};
  }

  Key Between(const Key& from, const Key& to, double t, double interval) const {
    const bool cubic = interpolation() == Interpolation::kCubic;
    if (!cubic && channel_->path == Path::kRotation) {
      return {.value = ToValue(Slerp(Normalized(ToQuat(from.value)),
                                     Normalized(ToQuat(to.value)),
                                     static_cast<float>(t)))};
    }
    Key key;
    for (size_t i = 0; i < key.value.size(); ++i) {
      const double rise = to.value[i] - from.value[i];
      const double c1 = cubic ? from.out_tangent[i] * interval : rise;
      const double end_slope = cubic ? to.in_tangent[i] * interval : rise;
      const double c2 = 3 * rise - 2 * c1 - end_slope;
      const double c3 = c1 + end_slope - 2 * rise;
      key.value[i] = from.value[i] + t * (c1 + t * (c2 + t * c3));
      key.in_tangent[i] = (c1 + t * (2 * c2 + t * 3 * c3)) / interval;
    }
    key.out_tangent = key.in_tangent;
    return key;
  }

  const Channel* channel_;
  bool constant_ = true;
};

struct BandPlan {
  std::span<const Curve> curves;
  // Those of all its curves.
  std::vector<float> times;

  size_t first_lane() const { return curves.front().lane(); }
  size_t row_size() const { return curves.back().lane() - first_lane() + 1; }
  size_t key_size() const {
    const bool cubic = curves[0].interpolation() == Interpolation::kCubic;
    return row_size() * curves[0].channel().width() * (cubic ? 3 : 1);
  }
};

// Takes as many of `curves` as can share their key times cheaply.
BandPlan PlanBand(std::span<const Curve> curves) {
  constexpr size_t kMostGrowth = 6;
  constexpr size_t kFreeKeys = 32;
  BandPlan plan;
  size_t allowance = 0;
  for (const Curve& curve : curves) {
    if (curve.kind() != curves[0].kind()) break;
    std::vector<float> times;
    std::ranges::set_union(plan.times, curve.times(),
                           std::back_inserter(times));
    allowance += kMostGrowth * curve.times().size() + kFreeKeys;
    if (times.size() * (curve.lane() - curves[0].lane() + 1) > allowance) break;
    plan = {curves.first(plan.curves.size() + 1), std::move(times)};
  }
  return plan;
}

size_t PoseIndexOf(const Curve& curve, int joint_count) {
  const size_t first = curve.block() * kMaxLanes;
  switch (curve.channel().path) {
    case Path::kPosition:
      return Pose::IndexOf(first, Pose::kPositionRow);
    case Path::kRotation:
      return Pose::IndexOf(first, Pose::kRotationRow);
    case Path::kScale:
      return Pose::IndexOf(first, Pose::kScaleRow);
    default:
      return Pose::FirstMorphIndex(joint_count) + first;
  }
}

// Writes one lane of a band, and returns the least dot product of two
// successive rotations that are to be slerped.
float WriteLane(const Curve& curve, const BandPlan& plan, float* out) {
  const size_t width = curve.channel().width();
  const auto write = [&](const Value& value, size_t key, size_t first_row) {
    for (size_t i = 0; i < width; ++i) {
      out[key * plan.key_size() + (first_row + i) * plan.row_size()] =
          static_cast<float>(value[i]);
    }
  };
  float least_dot = 1;
  Quat previous;
  for (size_t i = 0; i < plan.times.size(); ++i) {
    const bool after =
        i + 1 == plan.times.size() || plan.times[i + 1] != plan.times[i];
    const Key key = curve.KeyFor(plan.times[i], after);
    if (curve.interpolation() == Interpolation::kCubic) {
      write(key.in_tangent, i, 0);
      write(key.value, i, width);
      write(key.out_tangent, i, 2 * width);
    } else if (curve.channel().path == Path::kRotation) {
      const Quat turn = Normalized(ToQuat(key.value));
      const float dot = i == 0 ? 1 : Dot(previous, turn);
      previous = dot < 0 ? -turn : turn;
      least_dot = std::min(least_dot, std::abs(dot));
      write(ToValue(previous), i, 0);
    } else {
      write(key.value, i, 0);
    }
  }
  return curve.interpolation() == Interpolation::kLinear ? least_dot : 1;
}

// Each term of the series is less than (1 - dot) / 2 times the one before.
int SlerpTermsFor(float dot) {
  const float ratio = (1 - dot) / 2;
  int terms = 0;
  for (float left = ratio; left > 1e-7F && terms < Clip::kMostSlerpTerms;
       left *= ratio) {
    ++terms;
  }
  return terms;
}

}  // namespace

absl::StatusOr<Clip> Clip::Make(const ClipKeys& keys, int joint_count,
                                absl::FunctionRef<absl::Status(size_t)> claim) {
  std::vector<Curve> curves(keys.channels.begin(), keys.channels.end());
  std::ranges::stable_sort(curves, {}, [](const Curve& curve) {
    return std::pair(curve.kind(), curve.lane());
  });

  std::vector<BandPlan> plans;
  size_t key_floats = 2 * kMaxLanes;
  size_t other_bytes = 0;
  for (std::span<const Curve> left = curves; !left.empty();) {
    const BandPlan& plan = plans.emplace_back(PlanBand(left));
    left = left.subspan(plan.curves.size());
    key_floats += RoundUpToLanes(plan.times.size() * plan.key_size());
    other_bytes +=
        sizeof(Band) + sizeof(Timeline) + plan.times.size() * sizeof(float);
  }
  KINEMA_RETURN_IF_ERROR(claim(key_floats * sizeof(float) + other_bytes));

  Clip clip;
  clip.keys_.resize(key_floats);
  std::map<std::vector<float>, Timeline> timelines;
  size_t start = kMaxLanes;
  for (const BandPlan& plan : plans) {
    Timeline& timeline = timelines[plan.times];
    Band band = {.path = plan.curves[0].channel().path,
                 .interpolation = plan.curves[0].interpolation(),
                 .row_size = static_cast<uint16_t>(plan.row_size()),
                 .in_pose = PoseIndexOf(plan.curves[0], joint_count),
                 .in_keys = start - plan.first_lane()};
    for (const Curve& curve : plan.curves) {
      band.lanes |= 1U << curve.lane();
      const float dot =
          WriteLane(curve, plan, &clip.keys_[band.in_keys + curve.lane()]);
      timeline.slerp_terms = std::max(timeline.slerp_terms, SlerpTermsFor(dot));
    }
    timeline.bands.push_back(band);
    start += RoundUpToLanes(plan.times.size() * plan.key_size());
  }
  for (auto& [times, timeline] : timelines) {
    timeline.times = times;
    clip.timelines_.push_back(std::move(timeline));
  }
  return clip;
}

}  // namespace kinema
