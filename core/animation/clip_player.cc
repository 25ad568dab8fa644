#include "core/animation/clip_player.h"

#include <algorithm>
#include <cmath>

#include "core/rig/clip_sampling.h"

namespace kinema {
namespace {

double PlayedBy(const Cursor& cursor, double step, double rate) {
  return cursor.played +
         cursor.speed * (std::max(step, cursor.began) - cursor.changed) / rate;
}

}  // namespace

double ClipPlayer::Beginning(double offset) const {
  return manner_.from_end ? part_.end() - offset : part_.start() + offset;
}

double ClipPlayer::Unwrapped(const Moment& now, const Cursor& cursor,
                             double share) const {
  const double offset = now.values.Get(manner_.offset);
  return Beginning(offset + (cursor.offset - offset) * (1 - share)) +
         PlayedBy(cursor, now.step - 1 + share, now.rate);
}

double ClipPlayer::TimeAt(const Moment& now, const Cursor& cursor,
                          double share) const {
  const double time = Unwrapped(now, cursor, share);
  // A loop's end is also its start, but this one has only just begun there.
  if (manner_.from_end && time == part_.end()) return time;
  return WrapTime(time, part_.start(), part_.end(), manner_.repeat);
}

double ClipPlayer::LapsAt(const Moment& now, const Cursor& cursor,
                          double share) const {
  const double time = Unwrapped(now, cursor, share);
  return (cursor.speed < 0 ? part_.end() - time : time - part_.start()) /
         part_.duration();
}

bool ClipPlayer::CrossedSeam(const Moment& now, const Cursor& cursor,
                             double time) const {
  return manner_.has_seam && (time - TimeAt(now, cursor, 0)) * cursor.speed < 0;
}

void ClipPlayer::Start(double phase, std::span<Cursor> cursors) const {
  Cursor& cursor = cursors[0];
  cursor.changed = cursor.began;
  cursor.played = (manner_.from_end ? -phase : phase) * part_.duration();
}

RootTravel ClipPlayer::TravelOver(const Mixing& now, Stretch stretch,
                                  const RootTravel& under,
                                  std::span<const Cursor> cursors) const {
  if (!part_.follows_root()) return under;
  const SparePoses::Copy scratch(now.spares, now.rest);
  return part_.TravelBetween(Unwrapped(now, cursors[0], stretch.from),
                             Unwrapped(now, cursors[0], stretch.to),
                             manner_.repeat, *scratch);
}

void ClipPlayer::Settle(const Mixing& now, std::span<Cursor> cursors) const {
  Cursor& cursor = cursors[0];
  cursor.offset = now.values.Get(manner_.offset);
  const double speed = now.values.Get(manner_.speed);
  if (speed == cursor.speed) return;
  cursor.played = PlayedBy(cursor, now.step, now.rate);
  if (manner_.repeat == Repeat::kHold) {
    // Time spent held at an end does not have to be played back. A negative
    // offset, which delays the clip, still has to be waited out.
    const double beginning = Beginning(cursor.offset);
    cursor.played =
        std::clamp(cursor.played, std::min(0.0, part_.start() - beginning),
                   std::max(0.0, part_.end() - beginning));
  }
  cursor.changed = std::max(now.step, cursor.began);
  cursor.speed = speed;
}

bool ClipPlayer::Show(const Mixing& now, std::span<const Cursor> cursors,
                      Pose& pose) const {
  const double time = TimeAt(now, cursors[0], 1);
  part_.Show(time, pose);
  return CrossedSeam(now, cursors[0], time);
}

bool ClipPlayer::Blend(const Mixing& now, std::span<const Cursor> cursors,
                       float weight, Pose& pose) const {
  if (part_.follows_root()) return Source::Blend(now, cursors, weight, pose);
  const double time = TimeAt(now, cursors[0], 1);
  BlendClip(part_.clip(), time, weight, pose);
  return CrossedSeam(now, cursors[0], time);
}

Readout ClipPlayer::Report(const Moment& now,
                           std::span<const Cursor> cursors) const {
  const double time = TimeAt(now, cursors[0], 1);
  const double played = std::abs(time - Beginning(0));
  return {.clip_time = time,
          .phase = played > 0 ? played / part_.duration() : 0};
}

bool ClipPlayer::IsSound(const PropertyValues& values,
                         std::span<const Cursor> /*cursors*/) const {
  return std::isfinite(values.Get(manner_.speed)) &&
         std::isfinite(values.Get(manner_.offset));
}

void ClipPlayer::ShowFirstMoment(const Mixing& /*now*/, Pose& pose) const {
  part_.Show(Beginning(0), pose);
}

std::optional<double> ClipPlayer::EndInStep(const Moment& now,
                                            const Cursor& cursor) const {
  if (part_.duration() == 0) return std::nullopt;
  const double before = LapsAt(now, cursor, 0), after = LapsAt(now, cursor, 1);
  const double end =
      manner_.repeat == Repeat::kHold ? 1 : std::floor(before) + 1;
  if (!(before < end && end <= after)) return std::nullopt;
  return std::lerp(std::max(now.step - 1, cursor.began), now.step,
                   (end - before) / (after - before));
}

bool ClipPlayer::IsHeldAtEnd(const Moment& now, const Cursor& cursor) const {
  return part_.duration() == 0 ||
         (manner_.repeat == Repeat::kHold && LapsAt(now, cursor, 1) >= 1);
}

}  // namespace kinema
