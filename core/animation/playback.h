// What a layer can play, and how far it has played.

#ifndef KINEMA_CORE_ANIMATION_PLAYBACK_H_
#define KINEMA_CORE_ANIMATION_PLAYBACK_H_

#include <optional>
#include <span>

#include "core/base/smooth_step.h"
#include "core/rig/pose.h"
#include "core/rig/pose_blending.h"
#include "core/rig/root_travel.h"
#include "core/world/properties.h"
#include "core/world/system.h"

namespace kinema {

// State: one playing of a layer or of a machine's state. Times are in steps,
// and may fall between two.
struct Cursor {
  using Scalar = double;

  double began = 0;
  // The properties as they were last read, which is where the next step starts.
  double offset = 0, speed = 0, weight = 0;

  // Of a clip: when its speed last changed, and the seconds that it had played
  // by then. Later times follow in one product, so no error builds up.
  double changed = 0, played = 0;

  // Of gaits: the cycles that they have played by now, and a step earlier.
  double phase = 0, earlier_phase = 0;

  // Of a state: its index, or -1 for a cursor not in use, and the steps that it
  // fades in for.
  double state = -1, fade = 0;
  // 1 if it was entered at this very step, so that an edit may yet undo that.
  double tentative = 0;
};

// Steps that are this close are the same, whatever seconds they came from.
inline constexpr double kSameStep = 1e-6;

// How far a fade of `length` steps has come after `steps`. It leaves 0 and
// reaches 1 at no speed, so it adds no jolt.
inline double FadedIn(double steps, double length) {
  if (steps >= length - kSameStep) return 1;
  return steps <= 0 ? 0 : SmoothStep(steps / length);
}

struct Moment {
  const PropertyValues& values;
  double step = 0;
  // Steps in a second.
  double rate = 0;
};

// A moment at which a character is being posed.
struct Mixing : Moment {
  const Posing& posing;
  const Pose& rest;
  SparePoses& spares;
};

// Part of the step that ends at a moment, as shares of that step.
struct Stretch {
  double from = 0, to = 1;

  double middle() const { return (from + to) / 2; }
};

// What a source tells of itself.
struct Readout {
  double clip_time = 0;
  // The share of its clip or its cycle that has been played.
  double phase = 0;
  std::optional<int> state;
  // Whether the phase is worth a signal.
  bool has_phase = false;
};

// A clip, a blend of gaits or a state machine. Immutable: all that changes is
// in its cursors, of which the first is also its layer's.
//
// A step calls Step and then TravelOver once, while the cursors still hold the
// last step's properties. Settle and Show follow, and again after each edit.
class Source {
 public:
  virtual ~Source() = default;

  virtual int cursor_count() const { return 1; }

  // Begins at `phase`, from cursors that are blank but for the first's `began`.
  virtual void Start(double phase, std::span<Cursor> cursors) const = 0;

  // Carries whatever depends on history up to the present step.
  virtual void Step(const Mixing& /*now*/,
                    std::span<Cursor> /*cursors*/) const {}

  // Its root motion, given that of what lies under it.
  virtual RootTravel TravelOver(const Mixing& now, Stretch stretch,
                                const RootTravel& under,
                                std::span<const Cursor> cursors) const = 0;

  // Ends `stretch` at the first moment within it at which a state is entered.
  virtual void Shorten(const Moment& /*now*/,
                       std::span<const Cursor> /*cursors*/,
                       Stretch& /*stretch*/) const {}

  // Goes on from here with the present properties.
  virtual void Settle(const Mixing& now, std::span<Cursor> cursors) const = 0;

  // Writes what it moves over `pose`. Returns whether that has jumped.
  virtual bool Show(const Mixing& now, std::span<const Cursor> cursors,
                    Pose& pose) const = 0;
  // The same for a share of the way there.
  virtual bool Blend(const Mixing& now, std::span<const Cursor> cursors,
                     float weight, Pose& pose) const;

  virtual Readout Report(const Moment& now,
                         std::span<const Cursor> cursors) const = 0;
  virtual bool IsSound(const PropertyValues& values,
                       std::span<const Cursor> cursors) const = 0;
};

// A source that runs from a start to an end, and so can be added or be a state.
class FiniteSource : public Source {
 public:
  virtual void ShowFirstMoment(const Mixing& now, Pose& pose) const = 0;

  // Between Step and Settle: when it came to an end, if it did in this step.
  virtual std::optional<double> EndInStep(const Moment& now,
                                          const Cursor& cursor) const = 0;
  virtual bool IsHeldAtEnd(const Moment& now, const Cursor& cursor) const = 0;
};

// Ends `stretch` at `step`, if that lies within it.
void ShortenTo(double step, const Moment& now, Stretch& stretch);

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_PLAYBACK_H_
