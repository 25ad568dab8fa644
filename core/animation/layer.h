#ifndef KINEMA_CORE_ANIMATION_LAYER_H_
#define KINEMA_CORE_ANIMATION_LAYER_H_

#include <limits>
#include <memory>
#include <span>

#include "core/animation/playback.h"
#include "core/rig/pose_blending.h"

namespace kinema {

// When a layer counts, in steps.
struct Timing {
  friend bool operator==(const Timing&, const Timing&) = default;

  // From its node's joining the world until it begins.
  double delay = 0;
  // From then until it begins to fade out.
  double length = std::numeric_limits<double>::infinity();
  double fade = 0;

  // From 0 to 1, `age` steps after it began.
  double PresenceAt(double age) const {
    return FadedIn(age, fade) * (1 - FadedIn(age - length, fade));
  }
};

// A source, and how it is mixed with what lies under it. The calls are those of
// a Source, with the layer's weight, timing and mask applied.
struct Layer {
  void Start(double step, double phase, std::span<Cursor> cursors) const;
  RootTravel TravelOver(const Mixing& now, Stretch stretch,
                        const RootTravel& under,
                        std::span<const Cursor> cursors) const;
  void Shorten(const Moment& now, std::span<const Cursor> cursors,
               Stretch& stretch) const;
  void Settle(const Mixing& now, std::span<Cursor> cursors) const;
  bool Show(const Mixing& now, std::span<const Cursor> cursors,
            Pose& pose) const;

  // Unless the source is a state machine.
  const FiniteSource& finite() const {
    return static_cast<const FiniteSource&>(*source);
  }

  std::shared_ptr<const Source> source;
  Slot<float> weight;
  Timing timing;
  PoseMask mask;
  // Never for a state machine, whose states are additive in its place.
  bool additive = false;
  // Whether it has a say in root motion.
  bool travels = false;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_LAYER_H_
