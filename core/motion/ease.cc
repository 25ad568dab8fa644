#include "core/motion/ease.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace kinema {
namespace {

using std::numbers::pi;

Progress Power(double time, int exponent) {
  double lower = 1;
  for (int i = 1; i < exponent; ++i) lower *= time;
  return {lower * time, exponent * lower};
}

// Ten doublings, lowered to start at zero.
Progress Exponential(double time) {
  const double grown = std::exp2(10 * time);
  return {(grown - 1) / 1023, 10 * std::numbers::ln2 * grown / 1023};
}

Progress Circular(double time) {
  const double height = std::sqrt(1 - time * time);
  return {1 - height, time / std::max(height, 1e-6)};
}

Progress Elastic(double time) {
  constexpr double kFrequency = 2 * pi / 0.3;
  const auto [size, growth] = Exponential(time);
  const double phase = kFrequency * (1 - time);
  return {size * std::cos(phase),
          growth * std::cos(phase) + size * kFrequency * std::sin(phase)};
}

// Run backwards, a drop and three bounces that each keep half the speed.
Progress Bounce(double time) {
  // In units of the drop's time.
  constexpr double kDuration = 2.75;
  double from_apex = kDuration * (1 - time), half_flight = 1;
  while (from_apex > half_flight && half_flight > 0.125) {
    from_apex -= 1.5 * half_flight;
    half_flight /= 2;
  }
  return {half_flight * half_flight - from_apex * from_apex,
          2 * kDuration * from_apex};
}

// The c for which (c + 1) t^3 - c t^2 dips by `depth`, which is
// 4 c^3 / 27 (c + 1)^2.
double PullFor(double depth) {
  double low = 0, high = 32;
  for (int i = 0; i < 60; ++i) {
    const double c = (low + high) / 2;
    (4 * c * c * c < 27 * depth * (c + 1) * (c + 1) ? low : high) = c;
  }
  return low;
}

}  // namespace

Ease::Ease(EaseKind kind, EaseSide side, double overshoot) : kind_(kind) {
  const bool both = side == EaseSide::kInOut;
  if (side != EaseSide::kOut) accelerate_ = both ? 0.5 : 1;
  decelerate_ = 1 - accelerate_;
  if (kind == EaseKind::kBack) pull_ = PullFor(overshoot * (both ? 2 : 1));
}

Ease Ease::Ramps(EaseKind kind, double accelerate, double decelerate) {
  Ease ease;
  ease.kind_ = kind;
  ease.accelerate_ = accelerate;
  ease.decelerate_ = decelerate;
  return ease;
}

Progress Ease::At(double time) const {
  time = std::clamp(time, 0.0, 1.0);
  if (is_linear()) return {time, 1};
  Progress progress = Ramped(time);
  if (time == 0 || time == 1) progress.share = time;
  return progress;
}

// Each ease's way of starting, over the whole time.
Progress Ease::In(double time) const {
  switch (kind_) {
    case EaseKind::kLinear:
      break;
    case EaseKind::kSine:
      return {1 - std::cos(pi / 2 * time), pi / 2 * std::sin(pi / 2 * time)};
    case EaseKind::kConstantAcceleration:
    case EaseKind::kQuadratic:
      return Power(time, 2);
    case EaseKind::kCubic:
      return Power(time, 3);
    case EaseKind::kQuartic:
      return Power(time, 4);
    case EaseKind::kQuintic:
      return Power(time, 5);
    case EaseKind::kExponential:
      return Exponential(time);
    case EaseKind::kCircular:
      return Circular(time);
    case EaseKind::kBack:
      return {time * time * ((pull_ + 1) * time - pull_),
              time * (3 * (pull_ + 1) * time - 2 * pull_)};
    case EaseKind::kElastic:
      return Elastic(time);
    case EaseKind::kBounce:
      return Bounce(time);
  }
  return {time, 1};
}

// The start, a stretch at the speed that it reaches, and the start in reverse.
Progress Ease::Ramped(double time) const {
  const double cruise = std::max(0.0, 1 - accelerate_ - decelerate_);
  const double top = cruise > 0 ? In(1).rate : 0;
  const double whole = accelerate_ + decelerate_ + top * cruise;
  if (accelerate_ > 0 && time <= accelerate_) {
    const auto [share, rate] = In(time / accelerate_);
    return {accelerate_ * share / whole, rate / whole};
  }
  if (decelerate_ > 0 && (cruise == 0 || 1 - time <= decelerate_)) {
    const auto [share, rate] = In(std::min(1.0, (1 - time) / decelerate_));
    return {1 - decelerate_ * share / whole, rate / whole};
  }
  return {(accelerate_ + top * (time - accelerate_)) / whole, top / whole};
}

}  // namespace kinema
