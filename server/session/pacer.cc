#include "server/session/pacer.h"

#include <algorithm>

namespace kinema::session {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr double kMostMadeUp = 0.05;
constexpr double kLongestWait = 3600;
constexpr double kSlowShare = 0.95;

}  // namespace

Pacer::Pacer(double rate, double speed, Time now)
    : rate_(rate), speed_(speed), start_(now), due_(1 / rate / speed) {}

double Pacer::SinceStart(Time time) const {
  return Seconds(time - start_).count();
}

Pacer::Time Pacer::NextStep(Time now) const {
  const Seconds due(std::min(due_, SinceStart(now) + kLongestWait));
  return start_ + std::chrono::duration_cast<Time::duration>(due);
}

void Pacer::Stepped(Time now) {
  ++window_steps_;
  due_ += 1 / rate_ / speed_;
  Measure(SinceStart(now));
}

void Pacer::Held(Time now) { Measure(SinceStart(now)); }

void Pacer::Measure(double now) {
  if (now - due_ > kMostMadeUp) {
    due_ = now;
    lost_time_ = true;
  }
  const double elapsed = now - window_start_;
  const bool window_is_over = elapsed >= Seconds(kWindow).count();
  // The first window reports as it goes.
  if (elapsed > 0 && (window_is_over || window_start_ == 0))
    achieved_speed_ = static_cast<double>(window_steps_) / rate_ / elapsed;
  if (!window_is_over) return;
  running_slow_ =
      (lost_time_ || running_slow_) && achieved_speed_ < kSlowShare * speed_;
  window_start_ = now;
  window_steps_ = 0;
  lost_time_ = false;
}

}  // namespace kinema::session
