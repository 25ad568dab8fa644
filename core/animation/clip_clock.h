#ifndef KINEMA_CORE_ANIMATION_CLIP_CLOCK_H_
#define KINEMA_CORE_ANIMATION_CLIP_CLOCK_H_

#include <algorithm>

#include "core/animation/playback.h"
#include "core/motion/repeat.h"
#include "core/world/properties.h"

namespace kinema {

// Which moment of a clip shows at each step. A `share` is of the step that ends
// `now`.
struct ClipClock {
  double Beginning(double offset_seconds) const {
    return from_end ? end - offset_seconds : start + offset_seconds;
  }

  // The time in the clip before it is held or wrapped.
  double Unwrapped(const Moment& now, const Cursor& cursor,
                   double share) const {
    const double present = now.values.Get(offset);
    return Beginning(present + (cursor.offset - present) * (1 - share)) +
           PlayedBy(cursor, now.step - 1 + share, now.rate);
  }

  double TimeAt(const Moment& now, const Cursor& cursor, double share) const {
    const double time = Unwrapped(now, cursor, share);
    // A loop's end is also its start, but this one has only just begun there.
    if (from_end && time == end) return end;
    return WrapTime(time, start, end, repeat);
  }

  // `time` is the present one.
  bool CrossedSeam(const Moment& now, const Cursor& cursor, double time) const {
    return has_seam && (time - TimeAt(now, cursor, 0)) * cursor.speed < 0;
  }

  bool IsSettled(const PropertyValues& values, const Cursor& cursor) const {
    return cursor.speed == values.Get(speed) &&
           cursor.offset == values.Get(offset);
  }

  // Spreads a change of speed that came with this step over the step.
  void Step(const Moment& now, Cursor& cursor) const;

  // Goes on from the same moment of the clip at the present speed.
  void Settle(const Moment& now, Cursor& cursor) const;

  // How often it has been played through, in the direction that it now plays.
  double LapsAt(const Moment& now, const Cursor& cursor, double share) const;

  static double PlayedBy(const Cursor& cursor, double step, double rate) {
    return cursor.played + cursor.speed *
                               (std::max(step, cursor.began) - cursor.changed) /
                               rate;
  }

  // The part of the clip to play, in seconds.
  double start = 0, end = 0;
  Slot<float> speed, offset;
  Repeat repeat = Repeat::kHold;
  // Whether playing begins at the end, and the offset counts back from there.
  bool from_end = false;
  // Whether it loops, and ends in another pose than it starts in.
  bool has_seam = false;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_CLIP_CLOCK_H_
