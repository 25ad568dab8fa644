#include "core/rig/gaits.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "core/base/status.h"
#include "core/rig/footwork.h"

namespace kinema {
namespace {

// A cycle that covers less of the figure's size than this is on the spot.
constexpr float kLeastStride = 0.05F;

struct StudiedGait {
  Gait gait;
  Footwork footwork;
  bool has_phase = false;
  bool root_travels = false;
  size_t index = 0;
};

StudiedGait Study(GaitSource source, const Gaits::Figure& figure,
                  size_t index) {
  ClipPart& cycle = source.cycle;
  cycle.FollowRootEvenly(figure.root, figure.rest);
  const float size = figure.root->figure_size();
  const auto seconds = static_cast<float>(cycle.duration());
  Footwork footwork(cycle, figure.hierarchy, figure.rest, size);

  const RootTravel lap = Straighten(cycle.lap());
  Vec3 stride = {static_cast<float>(lap.x), 0, static_cast<float>(lap.z)};
  const bool root_travels = Length(stride) > kLeastStride * size;
  if (!root_travels) stride = footwork.GroundVelocity() * seconds;
  if (!(Length(stride) > kLeastStride * size) || !IsFinite(stride)) stride = {};
  return {.gait = {.cycle = std::move(cycle),
                   .speed = source.speed.value_or(Length(stride) / seconds),
                   .phase = source.phase.value_or(0),
                   .direction = Normalized(stride, {0, 0, 1})},
          .footwork = std::move(footwork),
          .has_phase = source.phase.has_value(),
          .root_travels = root_travels,
          .index = index};
}

// Neighbours in speed are the most alike, and the only ones that are blended.
void LineUp(std::span<StudiedGait> moving) {
  const auto match = [&](size_t gait, size_t to) {
    if (moving[gait].has_phase) return;
    moving[gait].gait.phase =
        moving[to].gait.phase +
        moving[gait].footwork.ShareMatching(moving[to].footwork);
  };
  const size_t given =
      std::ranges::find_if(moving, &StudiedGait::has_phase) - moving.begin();
  const size_t leader = given < moving.size() ? given : 0;
  for (size_t i = leader + 1; i < moving.size(); ++i) match(i, i - 1);
  for (size_t i = leader; i > 0; --i) match(i - 1, i);
}

absl::Status CheckSpeeds(std::span<const StudiedGait> sorted) {
  if (sorted.back().gait.stands()) {
    return InField("gaits", Invalid("none of them covers any ground; give one "
                                    "a `speed`"));
  }
  for (size_t i = 1; i < sorted.size(); ++i) {
    if (sorted[i].gait.speed != sorted[i - 1].gait.speed) continue;
    return InField(fmt::format("gaits[{}].speed", sorted[i].index),
                   Invalid("is {:g} m/s, as is that of gaits[{}]; each gait "
                           "needs its own",
                           sorted[i].gait.speed, sorted[i - 1].index));
  }
  return absl::OkStatus();
}

}  // namespace

double Gait::CyclesAt(double shared_phase, double seconds) const {
  return phase + (stands() ? seconds / cycle.duration() : shared_phase);
}

double Gait::TimeAt(double shared_phase, double seconds) const {
  const double cycles = CyclesAt(shared_phase, seconds);
  return cycle.start() + (cycles - std::floor(cycles)) * cycle.duration();
}

absl::StatusOr<Gaits> Gaits::Make(std::vector<GaitSource> sources,
                                  const Figure& figure, const PoseMask& mask) {
  std::vector<StudiedGait> studied;
  studied.reserve(sources.size());
  for (GaitSource& source : sources) {
    studied.push_back(Study(std::move(source), figure, studied.size()));
  }
  std::ranges::stable_sort(
      studied, {}, [](const StudiedGait& each) { return each.gait.speed; });
  KINEMA_RETURN_IF_ERROR(CheckSpeeds(studied));
  LineUp(std::span(studied).subspan(studied[0].gait.stands() ? 1 : 0));

  const bool stay_as_made =
      !figure.travels &&
      std::ranges::none_of(studied, &StudiedGait::root_travels);
  Gaits gaits;
  gaits.turns_ = figure.root->freedom().turn;
  for (StudiedGait& each : studied) {
    Gait& gait = gaits.gaits_.emplace_back(std::move(each.gait));
    if (stay_as_made) gait.cycle.LeaveRoot();
    gait.has_seam = gait.cycle.EndsDiffer(figure.rig, figure.rest, mask);
  }
  return gaits;
}

Gaits::Pair Gaits::PairAt(double speed) const {
  const double pace = std::abs(speed);
  const auto faster = std::ranges::upper_bound(gaits_, pace, {}, &Gait::speed);
  if (faster == gaits_.begin()) return {*faster, *faster};
  const Gait& slower = *(faster - 1);
  if (faster == gaits_.end()) return {slower, slower};
  return {slower, *faster,
          (pace - slower.speed) / (faster->speed - slower.speed)};
}

double Gaits::CadenceAt(double speed) const {
  const auto [slower, faster, share] = PairAt(speed);
  // Toward a stand the stride shrinks as the speed does.
  if (slower.stands()) return (speed < 0 ? -1 : 1) / faster.cycle.duration();
  return speed / std::lerp(slower.stride(), faster.stride(), share);
}

RootTravel Gaits::TravelAt(double speed, double seconds) const {
  const auto [slower, faster, share] = PairAt(speed);
  const Vec3 direction = Normalized(
      slower.direction * static_cast<float>(slower.stride() * (1 - share)) +
          faster.direction * static_cast<float>(faster.stride() * share),
      faster.direction);
  const RootTravel from = slower.stands() ? RootTravel() : slower.cycle.lap();
  const RootTravel& to = faster.cycle.lap();
  const double cycles = CadenceAt(speed) * seconds;
  return Bend({direction.x * speed * seconds,
               std::lerp(from.y, to.y, share) * cycles,
               direction.z * speed * seconds,
               turns_ ? std::lerp(from.yaw, to.yaw, share) * cycles : 0});
}

}  // namespace kinema
