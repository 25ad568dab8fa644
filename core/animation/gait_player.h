#ifndef KINEMA_CORE_ANIMATION_GAIT_PLAYER_H_
#define KINEMA_CORE_ANIMATION_GAIT_PLAYER_H_

#include <optional>
#include <span>
#include <utility>

#include "core/animation/playback.h"
#include "core/rig/gaits.h"

namespace kinema {

// Plays a blend of gaits. Their phase is the integral of the cadence, with the
// speed taken to change evenly within a step.
class GaitPlayer final : public FiniteSource {
 public:
  // `offset` is in seconds of the slowest gait that moves.
  GaitPlayer(Gaits gaits, Slot<float> speed, Slot<float> offset)
      : gaits_(std::move(gaits)), speed_(speed), offset_(offset) {}

  void Start(double phase, std::span<Cursor> cursors) const override;
  void Step(const Mixing& now, std::span<Cursor> cursors) const override;
  RootTravel TravelOver(const Mixing& now, Stretch stretch,
                        const RootTravel& under,
                        std::span<const Cursor> cursors) const override;
  void Settle(const Mixing& now, std::span<Cursor> cursors) const override;
  bool Show(const Mixing& now, std::span<const Cursor> cursors,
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
  struct Clock {
    double phase = 0, seconds = 0;
  };

  // At a share of the step that ends `now`.
  double SpeedAt(const Moment& now, const Cursor& cursor, double share) const;
  Clock ClockAt(const Moment& now, const Cursor& cursor) const;
  // A step earlier.
  Clock ClockBefore(const Moment& now, Cursor cursor) const;
  void ShowAt(const Mixing& now, Clock clock, Pose& pose) const;

  Gaits gaits_;
  Slot<float> speed_, offset_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_GAIT_PLAYER_H_
