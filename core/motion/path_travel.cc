#include "core/motion/path_travel.h"

#include <algorithm>
#include <cmath>

namespace kinema {
namespace {

// Brings a motion within [0, end].
Changing Fold(Changing motion, double end, Repeat repeat) {
  const auto [value, rate] = motion;
  Changing folded = {WrapTime(value, 0, end, repeat), rate};
  if (repeat == Repeat::kHold) {
    const bool pressing =
        (value == end && rate > 0) || (value == 0 && rate < 0);
    if (pressing || folded.value != value) folded.rate = 0;
  } else if (repeat == Repeat::kPingPong &&
             std::fmod(std::floor(value / end), 2) != 0) {
    folded.rate = -rate;
  }
  return folded;
}

}  // namespace

double Travel::Held(double odometer, double shift) const {
  if (repeat != Repeat::kHold || pace != nullptr) return odometer;
  if (closed) return std::clamp(odometer, -length, length);
  return std::clamp(odometer, std::min(0.0, -shift),
                    std::max(0.0, length - shift));
}

Whereabouts Travel::At(Changing odometer, Changing shift) const {
  Laps laps;
  Changing own = odometer;
  if (pace != nullptr) {
    const Changing time = Fold(odometer, 1, repeat);
    const Progress progress = pace->At(time.value);
    own = {progress.share * length, progress.rate * time.rate * length};
    if (repeat == Repeat::kLoop) laps.timed = std::floor(odometer.value);
  } else if (closed && repeat != Repeat::kLoop) {
    const double sign = std::copysign(1.0, odometer.value);
    own = Fold({sign * odometer.value, sign * odometer.rate}, length, repeat);
    own = {sign * own.value, sign * own.rate};
  }
  double overshoot = 0;
  if (pace != nullptr && !closed) {
    overshoot = own.value - std::clamp(own.value, 0.0, length);
    own.value = std::clamp(own.value, 0.0, length);
  }

  Changing distance = {own.value + shift.value, own.rate + shift.rate};
  const bool within = distance.value >= 0 && distance.value <= length;
  const Repeat at_ends = closed ? Repeat::kLoop : repeat;
  if (!within && at_ends == Repeat::kLoop) {
    laps.wrapped = std::floor(distance.value / length);
  }
  if (!within || (at_ends == Repeat::kHold && overshoot == 0)) {
    distance = Fold(distance, length, at_ends);
  }
  distance.value += overshoot;
  return {distance, laps};
}

bool Travel::Jumps(Laps from, Laps to) const {
  // A trip that covers the whole path makes up for one wrap, and one that comes
  // back to its start for none.
  const double gain =
      pace != nullptr ? pace->At(1).share - pace->At(0).share : 0;
  const double trips = to.timed - from.timed;
  if (trips != 0 && std::abs(gain - std::round(gain)) > 1e-9) return true;
  return !closed && trips * std::round(gain) + to.wrapped - from.wrapped != 0;
}

}  // namespace kinema
