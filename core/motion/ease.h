// Progress from 0 to 1 as time goes from 0 to 1.

#ifndef KINEMA_CORE_MOTION_EASE_H_
#define KINEMA_CORE_MOTION_EASE_H_

#include <cstdint>

namespace kinema {

// As the scene's `EaseKind` and `EaseSide` describe them.
enum class EaseKind : uint8_t {
  kLinear,
  kSine,
  kConstantAcceleration,
  kQuadratic,
  kCubic,
  kQuartic,
  kQuintic,
  kExponential,
  kCircular,
  kBack,
  kElastic,
  kBounce
};
enum class EaseSide : uint8_t { kIn, kOut, kInOut };

struct Progress {
  // Of the whole way. Back and elastic eases go beyond 0 and 1, by at most 1.
  double share = 0;
  // Its derivative by the share of time; always finite.
  double rate = 1;
};

class Ease {
 public:
  static constexpr double kUsualOvershoot = 0.1;

  // No ease.
  Ease() = default;
  // `overshoot`, from 0 to 1, is for kBack.
  Ease(EaseKind kind, EaseSide side, double overshoot = kUsualOvershoot);
  // Sine or constant acceleration, with these shares of the time spent changing
  // speed and the rest at constant speed.
  static Ease Ramps(EaseKind kind, double accelerate, double decelerate);

  bool is_linear() const { return kind_ == EaseKind::kLinear; }

  // `time` is held between 0 and 1.
  Progress At(double time) const;

 private:
  Progress In(double time) const;
  Progress Ramped(double time) const;

  EaseKind kind_ = EaseKind::kLinear;
  // Shares of the time.
  double accelerate_ = 0, decelerate_ = 0;
  // The coefficient that gives a back ease its overshoot.
  double pull_ = 0;
};

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_EASE_H_
