// Which moment of a clip a layer shows at each step.

#ifndef KINEMA_CORE_ANIMATION_PLAYBACK_H_
#define KINEMA_CORE_ANIMATION_PLAYBACK_H_

#include <cstdint>
#include <memory>

#include "core/motion/repeat.h"
#include "core/rig/clip.h"
#include "core/world/properties.h"

namespace kinema {

// State: how far a layer had played when its speed last changed. Later times
// follow from that in one product, so no error builds up.
struct Playhead {
  using Scalar = double;
  double step = 0;
  // Of clip, since the layer began; negative if it has gone backwards.
  double seconds = 0;
  double speed = 1;
};

// One clip that a character plays.
struct Layer {
  // The time in the clip at `step`, for `rate` steps a second.
  double TimeAt(const Playhead& playhead, const PropertyValues& values,
                int64_t step, double rate) const;

  // A playhead that shows the same at `step`, and goes on at the present speed.
  Playhead WithNewSpeed(const Playhead& playhead, const PropertyValues& values,
                        int64_t step, double rate) const;

  std::shared_ptr<const Clip> clip;
  // The part of it to play, in seconds.
  double start = 0, end = 0;
  Repeat repeat = Repeat::kHold;
  // Whether playing begins at the end, and the offset counts back from there.
  bool from_end = false;
  // Whether it loops, and ends in another pose than it starts in.
  bool has_seam = false;
  Slot<float> speed, weight, offset;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_PLAYBACK_H_
