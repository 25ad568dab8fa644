#ifndef KINEMA_CORE_ANIMATION_CLIP_PLAYER_H_
#define KINEMA_CORE_ANIMATION_CLIP_PLAYER_H_

#include <optional>
#include <span>
#include <utility>

#include "core/animation/playback.h"
#include "core/motion/repeat.h"
#include "core/rig/clip_part.h"

namespace kinema {

// Plays one clip.
class ClipPlayer final : public FiniteSource {
 public:
  struct Manner {
    Repeat repeat = Repeat::kHold;
    // Whether playing begins at the end, and the offset counts back from there.
    bool from_end = false;
    // Whether it loops, and ends in another pose than it starts in.
    bool has_seam = false;
    Slot<float> speed, offset;
  };

  ClipPlayer(ClipPart part, const Manner& manner)
      : manner_(manner), part_(std::move(part)) {}

  void Start(double phase, std::span<Cursor> cursors) const override;
  RootTravel TravelOver(const Mixing& now, Stretch stretch,
                        const RootTravel& under,
                        std::span<const Cursor> cursors) const override;
  void Settle(const Mixing& now, std::span<Cursor> cursors) const override;
  bool Show(const Mixing& now, std::span<const Cursor> cursors,
            Pose& pose) const override;
  bool Blend(const Mixing& now, std::span<const Cursor> cursors, float weight,
             Pose& pose) const override;
  Readout Report(const Moment& now,
                 std::span<const Cursor> cursors) const override;
  bool IsSound(const PropertyValues& values,
               std::span<const Cursor> cursors) const override;

  void ShowFirstMoment(const Mixing& now, Pose& pose) const override;
  std::optional<double> EndInStep(const Moment& now,
                                  const Cursor& cursor) const override;
  bool IsHeldAtEnd(const Moment& now, const Cursor& cursor) const override;

 private:
  double Beginning(double offset) const;
  // The time in the clip before it is held or wrapped, at a share of the step
  // that ends `now`.
  double Unwrapped(const Moment& now, const Cursor& cursor, double share) const;
  double TimeAt(const Moment& now, const Cursor& cursor, double share) const;
  // How often it has been played through, in the direction that it now plays.
  double LapsAt(const Moment& now, const Cursor& cursor, double share) const;
  bool CrossedSeam(const Moment& now, const Cursor& cursor, double time) const;

  Manner manner_;
  ClipPart part_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_CLIP_PLAYER_H_
