#include "core/animation/follow.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <string_view>
#include <variant>

#include "core/base/status.h"
#include "core/motion/integrate.h"
#include "core/motion/keys.h"
#include "core/motion/path.h"
#include "core/motion/path_travel.h"

namespace kinema {
namespace {

struct Following {
  static constexpr std::string_view kName = "follow";

  // The step at which it was last placed, or -1.
  int64_t step = -1;
  // The odometer has kept its rate since it read this, so a steady motion is a
  // product and not a running sum.
  double reading = 0, read_at = 0, rate = 0;
  // What `progress` and `offset` add.
  double shift = 0, shift_rate = 0;
  Laps laps;
  uint8_t jumped = 0;
  double distance = 0, speed = 0;
  // While it waits or is held at an end, the speed that it sets out or arrives
  // with, so that its lean does not snap.
  double leaning_speed = 0;

  double ReadingAt(double time) const {
    return reading + rate * (time - read_at);
  }

  void Fields(FieldVisitor& visit) {
    visit("step", step);
    visit("reading", reading);
    visit("read_at", read_at);
    visit("rate", rate);
    visit("shift", shift);
    visit("shift_rate", shift_rate);
    visit("laps", laps);
    visit("jumped", jumped);
    visit("distance", distance);
    visit("speed", speed);
    visit("leaning_speed", leaning_speed);
  }
};

const Path* PathOf(const Node& node) {
  return node.shape ? node.shape->path.get() : nullptr;
}

Orient OrientOn(const Path& path, const FollowSettings& settings) {
  return settings.orient.value_or(
      path.has_surface() ? Orient::kSurface : Orient::kRotationMinimizing);
}

Slot<float> TimingOf(const FollowSettings& settings) {
  return settings.duration ? settings.duration : settings.speed;
}

double OdometerRate(const FollowSettings& settings, double timing) {
  return settings.duration ? 1 / std::max(timing, kPositive.min) : timing;
}

// The keys that give a property's value at any time, if there are any.
const Keys* KeysOn(const Node& node, Slot<float> slot) {
  const Keys* found = nullptr;
  for (const Track& track : node.tracks) {
    if (track.target.property != slot.property) continue;
    if (track.driver) return nullptr;
    const auto* keys = std::get_if<std::shared_ptr<const Keys>>(&track.source);
    found = keys != nullptr ? keys->get() : nullptr;
  }
  return found;
}

// A change that comes with a step is spread over it. One that comes with an
// edit, at a step that is already placed, counts from then on.
void Advance(const FollowSettings& settings, const Path& path,
             const Posing& posing, bool tracks_jumped, Following& state) {
  const PropertyValues& values = posing.values();
  const Travel travel = {path.length(), path.closed(), settings.repeat,
                         settings.duration ? &settings.pace : nullptr};
  const Slot<float> timing = TimingOf(settings);
  const double rate = timing ? OdometerRate(settings, values.Get(timing)) : 0;
  const Keys* keys = KeysOn(posing.model.node(posing.node), timing);
  const double shift = path.length() * values.Get(settings.progress) +
                       values.Get(settings.offset);
  const int64_t step = posing.state.step;
  const bool stepped = state.step >= 0 && state.step != step;
  const double now = std::max(posing.time(), settings.start_time);
  if (state.step < 0) {
    state.read_at = settings.start_time;
  } else if (rate != state.rate || (stepped && keys != nullptr)) {
    const double then =
        std::max(posing.model.TimeAt(state.step), settings.start_time);
    const auto keyed_rate = [&](double time) {
      return OdometerRate(settings, keys->At(time)[0]);
    };
    state.reading = travel.Held(state.ReadingAt(then), state.shift) +
                    (keys != nullptr ? Integrate(keyed_rate, then, now)
                                     : (state.rate + rate) / 2 * (now - then));
    state.read_at = now;
  }
  if (stepped && !tracks_jumped) {
    state.shift_rate = (shift - state.shift) * posing.model.settings().rate;
  }
  const bool waiting = posing.time() < settings.start_time;
  state.rate = rate;
  const auto [distance, laps] = travel.At(
      {state.ReadingAt(now), waiting ? 0 : rate}, {shift, state.shift_rate});
  if (stepped) state.jumped = travel.Jumps(state.laps, laps) ? 1 : 0;
  state.step = step;
  state.shift = shift;
  state.laps = laps;
  state.distance = distance.value;
  state.speed = distance.rate;
  double unheld = rate;
  if (settings.duration) {
    const double share = WrapTime(state.ReadingAt(now), 0, 1, settings.repeat);
    unheld *= settings.pace.At(share).rate * path.length();
  }
  state.leaning_speed =
      distance.rate != 0 ? distance.rate : unheld + state.shift_rate;
}

Steering Steer(const FollowSettings& settings, const Path& path,
               const Posing& posing, const Affine& curve_pose, double speed) {
  const PropertyValues& values = posing.values();
  Steering steering = {.orient = OrientOn(path, settings), .speed = speed};
  if (settings.up) steering.up = Vec3d::From(values.Get(settings.up));
  if (steering.orient != Orient::kBanking) return steering;
  const Vec3 gravity = Inverse(curve_pose)
                           .value_or(Affine())
                           .Vector(posing.state.nodes[kRoot].properties.Get(
                               posing.model.settings().gravity));
  steering.gravity = Length(Vec3d::From(gravity));
  steering.bank = values.Get(settings.bank);
  if (!settings.up_given && values.Written(settings.up).empty()) {
    steering.up = Normalized(-Vec3d::From(gravity), steering.up);
  }
  return steering;
}

// The curve's scale stretches the way, but not what follows it.
Quat RotationInWorld(const PathFrame& frame, const Affine& curve_pose) {
  const Vec3d nose = Normalized(
      Vec3d::From(curve_pose.Vector(frame.nose.Rounded())), frame.nose);
  const Vec3d up = NearestPerpendicular(
      nose, Vec3d::From(NormalMatrix(curve_pose).Vector(frame.up.Rounded())));
  return RotationFromAxes(Cross(up, nose).Rounded(), up.Rounded(),
                          nose.Rounded());
}

}  // namespace

absl::Status Follow::CheckReferences(const Model& model, int node) const {
  const Node& curve = model.node(model.place(node, settings_.curve).node);
  const Path* path = PathOf(curve);
  if (path == nullptr || path->stations().empty()) {
    return InField(
        "follow.curve",
        Invalid("{} {}", Quoted(curve.name),
                path == nullptr ? "does not have a curve as its shape"
                                : "is a curve of no length"));
  }
  if (OrientOn(*path, settings_) != Orient::kSurface) return absl::OkStatus();
  if (!path->has_surface()) {
    return InField("follow.orient",
                   Invalid("surface needs a curve that runs `over` a shape, "
                           "and {} does not",
                           Quoted(curve.name)));
  }
  if (!settings_.up_given) return absl::OkStatus();
  return InField("follow.up", Invalid("needs an `orient`, since on {} the "
                                      "surface's normal is up by default",
                                      Quoted(curve.name)));
}

void Follow::AddPieces(int64_t /*step*/, Pieces& pieces) const {
  pieces.Add(Following());
}

absl::Status Follow::Move(const Posing& posing, Affine& world, Jumps& jumped,
                          Pieces& pieces) const {
  const Place curve = posing.model.place(posing.node, settings_.curve);
  const Path& path = *PathOf(posing.model.node(curve.node));
  auto& state = pieces.Mutable<Following>();
  Advance(settings_, path, posing, jumped.node != 0, state);

  const Jumps carried = posing.state.nodes[curve.node].jumped;
  jumped.node |= state.jumped | carried.node;
  if (curve.member.owner != Owner::kNode) jumped.node |= carried.members;

  const Affine curve_pose = posing.PoseOf(settings_.curve);
  const Steering steering =
      Steer(settings_, path, posing, curve_pose, state.leaning_speed);
  const PathFrame frame = FrameAt(path, state.distance, steering);
  Transform carriage = Decompose(posing.ParentPose());
  carriage.position = curve_pose.Point(frame.position.Rounded());
  if (steering.orient != Orient::kNone) {
    carriage.rotation = RotationInWorld(frame, curve_pose);
  }
  const Node& node = posing.model.node(posing.node);
  const PropertyValues& values = posing.values();
  world = ToAffine(carriage) *
          ToAffine({values.Get(node.position), values.Get(node.rotation),
                    values.Get(node.scale)});
  return absl::OkStatus();
}

bool Follow::IsSound(const NodeView& view) const {
  const auto& state = view.state.pieces.Get<Following>();
  return state.step == view.step &&
         std::isfinite(state.ReadingAt(0) + state.shift + state.shift_rate +
                       state.distance + state.speed + state.leaning_speed);
}

void Follow::Look(const NodeView& view, const LookOptions& /*options*/,
                  Arena& /*arena*/, NodeFrame& frame) const {
  const auto& state = view.state.pieces.Get<Following>();
  frame.signals.push_back({"distance", state.distance});
  frame.signals.push_back({"speed", state.speed});
}

}  // namespace kinema
