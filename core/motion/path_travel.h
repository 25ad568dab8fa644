// How far along a path a motion has come, and what happens at the path's ends.

#ifndef KINEMA_CORE_MOTION_PATH_TRAVEL_H_
#define KINEMA_CORE_MOTION_PATH_TRAVEL_H_

#include "core/motion/pace.h"
#include "core/motion/repeat.h"

namespace kinema {

struct Changing {
  double value = 0;
  // Per second.
  double rate = 0;
};

// How often a motion has started again.
struct Laps {
  using Scalar = double;
  // Those of its pace.
  double timed = 0;
  // Those that took it past an end of the path.
  double wrapped = 0;
};

struct Whereabouts {
  // Beyond the ends of an open path only while an ease overshoots.
  Changing distance;
  Laps laps;
};

struct Travel {
  double length = 0;
  bool closed = false;
  Repeat repeat = Repeat::kHold;
  // With a pace, the odometer counts whole trips. Without, it counts metres.
  const Pace* pace = nullptr;

  // The odometer's reading, without what it ran up while held at an end.
  double Held(double odometer, double shift) const;

  // `shift` is in metres, and adds to how far the motion has come.
  Whereabouts At(Changing odometer, Changing shift) const;

  // Whether it went back to an end on the way from one to the other.
  bool Jumps(Laps from, Laps to) const;
};

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_PATH_TRAVEL_H_
