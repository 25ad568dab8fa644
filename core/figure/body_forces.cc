#include "core/figure/body_forces.h"

#include <algorithm>

#include "core/figure/memory.h"

namespace kinema::figure {
namespace {

enum Landmark : uint8_t {
  kAtHip,
  kAtKnee,
  kAtAnkle,
  kAtBall,
  kAtHeel,
  kAtTip,
  kAtShoulder,
  kAtElbow,
  kAtWrist,
  kLandmarkCount
};

// One side of the body at one step, in world space.
struct Landmarks {
  using Scalar = float;
  static constexpr std::string_view kName = "body_forces";

  std::array<Vec3, kLandmarkCount> at;
};

// Dempster's cadavers, as in Winter, "Biomechanics and Motor Control of Human
// Movement", table 4.1.
struct BodySegment {
  Landmark from, to;
  // Shares of the body's mass, and of the segment's length.
  float mass, center, gyration;
};

// The legs' come first, from the foot up. Each side has half of the trunk and
// head.
constexpr std::array<BodySegment, 6> kBodySegments = {
    {{kAtAnkle, kAtBall, 0.0145F, 0.5F, 0.475F},
     {kAtKnee, kAtAnkle, 0.0465F, 0.433F, 0.302F},
     {kAtHip, kAtKnee, 0.1F, 0.433F, 0.323F},
     {kAtShoulder, kAtElbow, 0.028F, 0.436F, 0.322F},
     {kAtElbow, kAtWrist, 0.022F, 0.682F, 0.468F},
     {kAtHip, kAtShoulder, 0.289F, 0.66F, 0.503F}}};

struct Wrench {
  void Add(Vec3 push, Vec3 at) {
    force += push;
    moment += Cross(at, push);
  }
  Vec3 About(Vec3 point) const { return moment - Cross(point, force); }

  Vec3 force, moment;
};

// One side through three steps, from a point near it.
struct SideMotion {
  Vec3 At(Landmark mark) const { return poses[1].at[mark] - origin; }
  Vec3 Acceleration(Landmark mark) const {
    return (poses[0].at[mark] - poses[1].at[mark] +
            (poses[2].at[mark] - poses[1].at[mark])) *
           (rate * rate);
  }
  // The lesser of those before and after, so that a landing counts.
  float Speed(Landmark mark) const {
    return std::min(Distance(poses[0].at[mark], poses[1].at[mark]),
                    Distance(poses[1].at[mark], poses[2].at[mark])) *
           rate;
  }

  // Two point masses have a segment's mass, centre and inertia.
  void AddNeed(const BodySegment& segment, float mass, Vec3 gravity,
               Wrench& need) const {
    for (const float along :
         {segment.center - segment.gyration, segment.center + segment.gyration})
      need.Add(
          (Lerp(Acceleration(segment.from), Acceleration(segment.to), along) -
           gravity) *
              (mass * segment.mass / 2),
          Lerp(At(segment.from), At(segment.to), along));
  }

  // The point of the sole that is nearest to one on the ground. The ends of the
  // toes bear nothing.
  Vec3 Pressed(Vec3 point) const {
    const Vec3 heel = At(kAtHeel),
               along = Lerp(At(kAtBall), At(kAtTip), 0.5F) - heel;
    return heel + along * std::clamp(Dot(point - heel, along) /
                                         (SquaredLength(along) + 1e-12F),
                                     0.0F, 1.0F);
  }

  std::array<Landmarks, 3> poses;
  Vec3 origin;
  float rate = 0;
};

}  // namespace

void BodyForces::AddPieces(int64_t step, Pieces& pieces) const {
  pieces.Add(Memory<Landmarks>(step, 6));
}

absl::Status BodyForces::Apply(const Puppet& puppet) const {
  auto& memory = puppet.pieces.Mutable<Memory<Landmarks>>();
  const bool is_first = memory.Begin(puppet.posing) == 0;
  for (const int side : {kLeft, kRight}) {
    const auto at = [&](Role role) {
      return figure_->PlaceOf(puppet.joints, OnSide(role, side));
    };
    const Isometry foot = {at(kFoot),
                           figure_->TurnOf(puppet.pose, OnSide(kFoot, side))};
    const Sole& sole = figure_->sole(side);
    const Vec3 ball = foot.Point(sole.ball);
    const Quat toes = figure_->Has(OnSide(kToes, side))
                          ? figure_->TurnOf(puppet.pose, OnSide(kToes, side))
                          : foot.rotation;
    Landmarks marks = {{at(kUpperLeg), at(kLowerLeg), foot.position, ball,
                        foot.Point(sole.heel),
                        ball + Rotate(toes, sole.tip - sole.ball),
                        at(kUpperArm), at(kLowerArm), at(kHand)}};
    for (Vec3& mark : marks.at) mark = puppet.world.Point(mark);
    const std::span<Landmarks> poses =
        std::span(memory.now).subspan(3 * static_cast<size_t>(side), 3);
    std::shift_left(poses.begin(), poses.end(), 1);
    std::ranges::fill(poses.subspan(is_first ? 0 : 2), marks);
  }
  return absl::OkStatus();
}

bool BodyForces::IsSound(const NodeView& view) const {
  return view.state.pieces.Get<Memory<Landmarks>>().IsSound();
}

void BodyForces::Look(const NodeView& view, const LookOptions& /*options*/,
                      Arena& /*arena*/, NodeFrame& frame) const {
  static constexpr std::array<std::array<std::string_view, 4>, 2> kSignals = {
      {{"left_ankle_torque", "left_knee_torque", "left_hip_torque",
        "left_foot_force"},
       {"right_ankle_torque", "right_knee_torque", "right_hip_torque",
        "right_foot_force"}}};
  const std::vector<Landmarks>& poses =
      view.state.pieces.Get<Memory<Landmarks>>().now;
  const auto rate = static_cast<float>(view.model.settings().rate);
  const float mass = view.state.properties.Get(mass_),
              leg = figure_->leg_length() * Length(view.state.world.y);
  const Vec3 origin = poses[1].at[kAtHip];
  const std::array<SideMotion, 2> sides = {
      {{{poses[0], poses[1], poses[2]}, origin, rate},
       {{poses[3], poses[4], poses[5]}, origin, rate}}};
  Wrench whole;
  std::array<bool, 2> is_down = {};
  float floor = kInfinity;
  for (const int side : {kLeft, kRight}) {
    for (const BodySegment& segment : kBodySegments)
      sides[side].AddNeed(segment, mass, view.gravity, whole);
    const SideMotion& motion = sides[side];
    const float height = std::min(motion.At(kAtHeel).y, motion.At(kAtTip).y) +
                         origin.y - view.state.world.origin.y;
    is_down[side] = std::min({motion.Speed(kAtHeel), motion.Speed(kAtBall),
                              motion.Speed(kAtTip)}) < 0.4F * leg ||
                    (has_floor_ && height < 0.015F * leg);
    if (is_down[side])
      floor = std::min(
          {floor, sides[side].At(kAtHeel).y, sides[side].At(kAtTip).y});
  }
  // The force acts where it has no moment about the level, and the nearer foot
  // takes more of it.
  const Vec3 under = {0, std::isfinite(floor) ? floor : 0, 0},
             moment = whole.About(under);
  const Vec3 pressure = under + Vec3{moment.z, 0, -moment.x} /
                                    std::max(whole.force.y, 1e-3F * mass);
  std::array<float, 2> shares = {};
  for (const int side : {kLeft, kRight})
    shares[side] =
        is_down[side]
            ? 1 / (Distance(sides[side].Pressed(pressure), pressure) + 1e-4F)
            : 0;

  const Vec3 across =
      Normalized(sides[kLeft].At(kAtHip) - sides[kRight].At(kAtHip));
  Vec3 total;
  for (const int side : {kLeft, kRight}) {
    const Vec3 force =
        whole.force * (shares[side] / (shares[0] + shares[1] + 1e-12F));
    total += force;
    Wrench need;
    need.Add(-force, sides[side].Pressed(pressure));
    for (int joint = 0; joint < 3; ++joint) {
      sides[side].AddNeed(kBodySegments[joint], mass, view.gravity, need);
      // Positive where it straightens the leg.
      frame.signals.push_back(
          {kSignals[side][joint],
           Dot(need.About(sides[side].At(kBodySegments[joint].from)), across) *
               (joint == 1 ? -1.0F : 1.0F)});
    }
    frame.signals.push_back({kSignals[side][3], force.y});
  }
  frame.signals.insert(frame.signals.end(), {{"ground_force_x", total.x},
                                             {"ground_force_y", total.y},
                                             {"ground_force_z", total.z}});
}

}  // namespace kinema::figure
