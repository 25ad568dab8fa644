#ifndef KINEMA_CORE_MOTION_REPEAT_H_
#define KINEMA_CORE_MOTION_REPEAT_H_

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace kinema {

// What a motion does beyond its ends.
enum class Repeat : uint8_t { kHold, kLoop, kPingPong };

// The time within [start, end] that a motion shows at `time`.
inline double WrapTime(double time, double start, double end, Repeat repeat) {
  const double span = end - start;
  if (repeat == Repeat::kHold || span <= 0 || (time >= start && time < end)) {
    return std::clamp(time, start, end);
  }
  const double period = repeat == Repeat::kLoop ? span : 2 * span;
  double phase = std::fmod(time - start, period);
  if (phase < 0) phase += period;
  return std::min(end, start + (phase <= span ? phase : period - phase));
}

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_REPEAT_H_
