#ifndef KINEMA_CORE_ANIMATION_CLIP_PLAYER_H_
#define KINEMA_CORE_ANIMATION_CLIP_PLAYER_H_

#include <optional>
#include <span>
#include <utility>

#include "core/animation/clip_clock.h"
#include "core/animation/playback.h"
#include "core/rig/clip_part.h"

namespace kinema {

// Plays one clip.
class ClipPlayer final : public FiniteSource {
 public:
  ClipPlayer(ClipPart part, const ClipClock& clock)
      : clock_(clock), part_(std::move(part)) {}

  const ClipClock& clock() const { return clock_; }
  const ClipPart& part() const { return part_; }

  void Start(double phase, std::span<Cursor> cursors) const override;
  void Step(const Mixing& now, std::span<Cursor> cursors) const override;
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
  ClipClock clock_;
  ClipPart part_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_CLIP_PLAYER_H_
