#include "core/animation/clip_clock.h"

namespace kinema {

void ClipClock::Step(const Moment& now, Cursor& cursor) const {
  const double present = now.values.Get(speed), before = now.step - 1;
  if (cursor.speed == present || cursor.began > before) return;
  cursor.played = PlayedBy(cursor, before, now.rate);
  cursor.changed = before;
  cursor.speed = (cursor.speed + present) / 2;
}

void ClipClock::Settle(const Moment& now, Cursor& cursor) const {
  cursor.offset = now.values.Get(offset);
  if (cursor.speed == now.values.Get(speed)) return;
  cursor.played = PlayedBy(cursor, now.step, now.rate);
  if (repeat == Repeat::kHold) {
    // Time spent held at an end does not have to be played back. A negative
    // offset, which delays the clip, still has to be waited out.
    const double beginning = Beginning(cursor.offset);
    cursor.played = std::clamp(cursor.played, std::min(0.0, start - beginning),
                               std::max(0.0, end - beginning));
  }
  cursor.changed = std::max(now.step, cursor.began);
  cursor.speed = now.values.Get(speed);
}

double ClipClock::LapsAt(const Moment& now, const Cursor& cursor,
                         double share) const {
  const double time = Unwrapped(now, cursor, share);
  return (cursor.speed < 0 ? end - time : time - start) / (end - start);
}

}  // namespace kinema
