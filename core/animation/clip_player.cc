#include "core/animation/clip_player.h"

#include <algorithm>
#include <cmath>

#include "core/rig/clip_sampling.h"

namespace kinema {

void ClipPlayer::Start(double phase, std::span<Cursor> cursors) const {
  Cursor& cursor = cursors[0];
  cursor.changed = cursor.began;
  cursor.played = (clock_.from_end ? -phase : phase) * part_.duration();
}

void ClipPlayer::Step(const Mixing& now, std::span<Cursor> cursors) const {
  clock_.Step(now, cursors[0]);
}

RootTravel ClipPlayer::TravelOver(const Mixing& now, Stretch stretch,
                                  const RootTravel& under,
                                  std::span<const Cursor> cursors) const {
  if (!part_.follows_root()) return under;
  const SparePoses::Copy scratch(now.spares, now.rest);
  return part_.TravelBetween(clock_.Unwrapped(now, cursors[0], stretch.from),
                             clock_.Unwrapped(now, cursors[0], stretch.to),
                             clock_.repeat, *scratch);
}

void ClipPlayer::Settle(const Mixing& now, std::span<Cursor> cursors) const {
  clock_.Settle(now, cursors[0]);
}

bool ClipPlayer::Show(const Mixing& now, std::span<const Cursor> cursors,
                      Pose& pose) const {
  const double time = clock_.TimeAt(now, cursors[0], 1);
  part_.Show(time, pose);
  return clock_.CrossedSeam(now, cursors[0], time);
}

bool ClipPlayer::Blend(const Mixing& now, std::span<const Cursor> cursors,
                       float weight, Pose& pose) const {
  if (part_.follows_root()) return Source::Blend(now, cursors, weight, pose);
  const double time = clock_.TimeAt(now, cursors[0], 1);
  BlendClip(part_.clip(), time, weight, pose);
  return clock_.CrossedSeam(now, cursors[0], time);
}

Readout ClipPlayer::Report(const Moment& now,
                           std::span<const Cursor> cursors) const {
  const double time = clock_.TimeAt(now, cursors[0], 1);
  const double played = std::abs(time - clock_.Beginning(0));
  return {.clip_time = time,
          .phase = played > 0 ? played / part_.duration() : 0};
}

bool ClipPlayer::IsSound(const PropertyValues& values,
                         std::span<const Cursor> /*cursors*/) const {
  return std::isfinite(values.Get(clock_.speed)) &&
         std::isfinite(values.Get(clock_.offset));
}

void ClipPlayer::ShowFirstMoment(const Mixing& /*now*/, Pose& pose) const {
  part_.Show(clock_.Beginning(0), pose);
}

std::optional<double> ClipPlayer::EndInStep(const Moment& now,
                                            const Cursor& cursor) const {
  if (part_.duration() == 0) return std::nullopt;
  const double before = clock_.LapsAt(now, cursor, 0),
               after = clock_.LapsAt(now, cursor, 1);
  const double end =
      clock_.repeat == Repeat::kHold ? 1 : std::floor(before) + 1;
  if (!(before < end && end <= after)) return std::nullopt;
  return std::lerp(std::max(now.step - 1, cursor.began), now.step,
                   (end - before) / (after - before));
}

bool ClipPlayer::IsHeldAtEnd(const Moment& now, const Cursor& cursor) const {
  return part_.duration() == 0 ||
         (clock_.repeat == Repeat::kHold && clock_.LapsAt(now, cursor, 1) >= 1);
}

}  // namespace kinema
