#include "core/animation/gait_player.h"

#include <algorithm>
#include <cmath>

namespace kinema {
namespace {

// The share of the present step that had passed when the cursor began.
double FirstShare(const Moment& now, const Cursor& cursor) {
  return std::clamp(cursor.began - (now.step - 1), 0.0, 1.0);
}

}  // namespace

double GaitPlayer::SpeedAt(const Moment& now, const Cursor& cursor,
                           double share) const {
  return std::lerp(cursor.speed, double{now.values.Get(speed_)}, share);
}

GaitPlayer::Clock GaitPlayer::ClockAt(const Moment& now,
                                      const Cursor& cursor) const {
  const double offset = now.values.Get(offset_);
  return {cursor.phase + offset / gaits_.slowest_moving().cycle.duration(),
          offset + std::max(0.0, now.step - cursor.began) / now.rate};
}

GaitPlayer::Clock GaitPlayer::ClockBefore(const Moment& now,
                                          Cursor cursor) const {
  cursor.phase = cursor.earlier_phase;
  return ClockAt({now.values, now.step - 1, now.rate}, cursor);
}

void GaitPlayer::ShowAt(const Mixing& now, Clock clock, Pose& pose) const {
  const auto show = [&](const Gait& gait, Pose& over) {
    gait.cycle.Show(gait.TimeAt(clock.phase, clock.seconds), over);
  };
  const Gaits::Pair pair = gaits_.PairAt(now.values.Get(speed_));
  if (pair.share == 0) return show(pair.slower, pose);
  const SparePoses::Copy faster(now.spares, pose);
  show(pair.slower, pose);
  show(pair.faster, *faster);
  BlendPose(*faster, static_cast<float>(pair.share), {}, pose);
}

void GaitPlayer::Start(double phase, std::span<Cursor> cursors) const {
  cursors[0].phase = cursors[0].earlier_phase = phase;
}

void GaitPlayer::Step(const Mixing& now, std::span<Cursor> cursors) const {
  Cursor& cursor = cursors[0];
  const double first = FirstShare(now, cursor);
  // Gauss's two-point rule.
  constexpr double kInset = 0.21132486540518713;
  const auto cadence = [&](double share) {
    return gaits_.CadenceAt(SpeedAt(now, cursor, std::lerp(first, 1.0, share)));
  };
  cursor.earlier_phase = cursor.phase;
  cursor.phase +=
      (cadence(kInset) + cadence(1 - kInset)) / 2 * (1 - first) / now.rate;
}

RootTravel GaitPlayer::TravelOver(const Mixing& now, Stretch stretch,
                                  const RootTravel& /*under*/,
                                  std::span<const Cursor> cursors) const {
  return gaits_.TravelAt(SpeedAt(now, cursors[0], stretch.middle()),
                         (stretch.to - stretch.from) / now.rate);
}

void GaitPlayer::Settle(const Mixing& now, std::span<Cursor> cursors) const {
  cursors[0].speed = now.values.Get(speed_);
}

bool GaitPlayer::Show(const Mixing& now, std::span<const Cursor> cursors,
                      Pose& pose) const {
  const Cursor& cursor = cursors[0];
  const Clock clock = ClockAt(now, cursor);
  ShowAt(now, clock, pose);
  const Clock before = ClockBefore(now, cursor);
  const auto crossed_seam = [&](const Gait& gait) {
    return gait.has_seam &&
           std::floor(gait.CyclesAt(clock.phase, clock.seconds)) !=
               std::floor(gait.CyclesAt(before.phase, before.seconds));
  };
  const Gaits::Pair pair = gaits_.PairAt(now.values.Get(speed_));
  return crossed_seam(pair.slower) ||
         (pair.share > 0 && crossed_seam(pair.faster));
}

Readout GaitPlayer::Report(const Moment& now,
                           std::span<const Cursor> cursors) const {
  const auto [phase, seconds] = ClockAt(now, cursors[0]);
  const Gaits::Pair pair = gaits_.PairAt(now.values.Get(speed_));
  const Gait& leading = pair.share > 0.5 ? pair.faster : pair.slower;
  return {.clip_time = leading.TimeAt(phase, seconds),
          .phase = phase - std::floor(phase),
          .has_phase = true};
}

bool GaitPlayer::IsSound(const PropertyValues& values,
                         std::span<const Cursor> /*cursors*/) const {
  return std::isfinite(values.Get(speed_)) &&
         std::isfinite(values.Get(offset_));
}

void GaitPlayer::ShowFirstMoment(const Mixing& now, Pose& pose) const {
  ShowAt(now, {}, pose);
}

std::optional<double> GaitPlayer::EndInStep(const Moment& now,
                                            const Cursor& cursor) const {
  const double sign = cursor.phase < cursor.earlier_phase ? -1 : 1;
  const double before = sign * ClockBefore(now, cursor).phase;
  const double after = sign * ClockAt(now, cursor).phase;
  const double end = std::floor(before) + 1;
  if (!(before < end && end <= after)) return std::nullopt;
  return std::lerp(std::max(now.step - 1, cursor.began), now.step,
                   (end - before) / (after - before));
}

bool GaitPlayer::IsHeldAtEnd(const Moment& /*now*/,
                             const Cursor& /*cursor*/) const {
  return false;
}

}  // namespace kinema
