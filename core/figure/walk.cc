#include "core/figure/walk.h"

#include <algorithm>

#include "core/base/status.h"
#include "core/figure/footsteps.h"
#include "core/figure/memory.h"

namespace kinema::figure {
namespace {

// How far `speed` has taken the node, in its parent's space.
struct WalkedWay {
  static constexpr std::string_view kName = "walked";

  void Fields(FieldVisitor& visit) {
    visit("step", step);
    visit("way", std::span<double>(way));
  }

  int64_t step = 0;
  std::array<double, 3> way = {};
};

// The trunk, in world space.
struct Carriage {
  Vec3 pelvis;
  Quat heading, hips, chest;
};

Quat PitchYawRoll(float pitch, float yaw, float roll) {
  return FromRotationVector(Vec3{Radians(pitch), Radians(yaw), Radians(roll)});
}

// A runner's height from that of a landing, under a force that is half a sine
// wave, and then in flight. Morin et al., "A Simple Method for Measuring
// Stiffness During Running", 2005.
float BounceOf(const GaitTiming& timing, float phase) {
  constexpr float kGravity = 9.81F;
  const float step = timing.cycle / 2,
              contact = std::min(2 * timing.stance, 1.0F) * step,
              flight = step - contact;
  const float time = std::fmod(2 * phase, 1.0F) * step, radian = contact / kPi;
  if (time > contact) return kGravity / 2 * (time - contact) * (step - time);
  return kGravity / 2 *
         (step * (time - radian * std::sin(time / radian)) -
          time * (flight + time));
}

// Saunders, Inman and Eberhart, "The Major Determinants in Normal and
// Pathological Gait", 1953. The pelvis is as high as it would like to be.
Carriage CarriageOf(const Walker& walker, const Footsteps& steps,
                    const GaitTiming& timing, float sway) {
  const float angle = 2 * kPi * steps.phase, amount = sway * steps.vigor;
  const float turn = -5 * amount * std::cos(angle),
              list = 3.5F * amount * std::sin(angle + 0.6F);
  const float bow = steps.vigor * Lerp(2, 9, timing.run),
              bank = -0.6F *
                     Degrees(std::atan(steps.speed * steps.turn_rate / 9.81F));
  const Quat heading = AxisAngle(kUp, steps.yaw);
  Vec3 pelvis = steps.origin +
                Rotate(heading, kLeftward) *
                    (walker.leg * amount * Lerp(0.024F, 0.008F, timing.run) *
                     std::sin(angle - 0.3F));
  // A walker is lowest when both feet are down, and more so as they are farther
  // apart.
  const float spread =
      std::min(steps.speed * timing.cycle / (4 * walker.leg), 0.6F);
  const float vault = 0.999F - Lerp(0.85F, 0.23F, steps.forwardness) * spread *
                                   spread * (1 + std::cos(2 * angle - 0.85F)) /
                                   2;
  const float bounce = 0.925F + BounceOf(timing, steps.phase) / walker.leg;
  pelvis.y = (steps.feet[0].floor + steps.feet[1].floor) / 2 +
             walker.ankle_height + walker.leg * Lerp(vault, bounce, timing.run);
  return {pelvis, heading,
          heading * PitchYawRoll(bow + amount * std::cos(2 * angle), turn,
                                 list + bank),
          heading * PitchYawRoll(bow, -turn * Lerp(0.8F, 2, timing.run),
                                 bank - 0.3F * list)};
}

// Lowers the pelvis until the legs reach the ground.
float WithinReach(const Walker& walker, const Footsteps& steps,
                  const Carriage& carriage) {
  const float softness = 0.008F * walker.leg;
  float height = carriage.pelvis.y;
  for (const int side : {kLeft, kRight}) {
    const float length = 0.999F * walker.leg;
    const Vec3 ankle = steps.feet[side].now.ankle -
                       Rotate(carriage.hips, walker.sockets[side]),
               away = (ankle - carriage.pelvis) * Vec3{1, 0, 1};
    // A foot in the air may fall short.
    const float phase = steps.PhaseOf(side),
                lifted_at = steps.feet[side].lifted_at,
                slack =
                    lifted_at == 0
                        ? 0
                        : walker.leg * std::min(1 - phase, phase - lifted_at);
    const float most = slack + ankle.y +
                       std::sqrt(std::max(length * length - SquaredLength(away),
                                          length * length / 3));
    // A minimum without a corner.
    const float near =
        std::max(1 - std::abs(height - most) / (4 * softness), 0.0F);
    height = std::min(height, most) - near * near * softness * steps.vigor;
  }
  return height;
}

// It goes down at once, and comes back as a spring that does not swing.
void LowerPelvisBy(float needed, float seconds, Footsteps& steps) {
  constexpr float kRate = 16;
  const float before = steps.drop, kept = std::exp(-kRate * seconds),
              pull = steps.drop_rate + kRate * before;
  steps.drop = (before + pull * seconds) * kept;
  steps.drop_rate = (steps.drop_rate - kRate * pull * seconds) * kept;
  if (steps.drop >= needed) return;
  steps.drop = needed;
  steps.drop_rate = seconds > 0 ? std::min((needed - before) / seconds,
                                           3 * needed * kRate / 10)
                                : 0;
}

// Toes that start near the ankle are no use to roll on, and go with the foot.
bool BendsAtTheBall(const Sole& sole) {
  return sole.ball.z > 0.45F * sole.tip.z;
}

// The body as one mass, on legs that push along their length and a hip that
// holds the pace. Bruderlin and Calvert, "Goal-Directed, Dynamic Animation of
// Human Walking", 1989, with the springs of Geyer, Seyfarth and Blickhan, 2006.
void Telescope(const Walker& walker, const GaitTiming& timing, float gravity,
               float seconds, Footsteps& steps) {
  constexpr float kLongestSubstep = 0.002F, kPaceRate = 7, kWeightsInALeg = 24;
  const float stiffness = kWeightsInALeg * 9.81F / walker.leg,
              damping = Lerp(0.8F, 0.15F, timing.run) * std::sqrt(stiffness);
  const float rest =
      walker.leg * (0.985F + (1 - 0.5F * steps.is_standing) / kWeightsInALeg);
  const int substeps =
      static_cast<int>(std::min(seconds / kLongestSubstep, 500.0F)) + 1;
  const float substep =
      std::min(seconds / static_cast<float>(substeps), kLongestSubstep);
  Vec3 &position = steps.mass_position, &velocity = steps.mass_velocity;
  for (int i = substeps; i > 0; --i) {
    Vec3 push = -kUp * gravity;
    float grip = 0;
    for (const int side : {kLeft, kRight}) {
      const Footsteps::Foot& foot = steps.feet[side];
      if (foot.lifted_at != 0) continue;
      const float share = steps.PhaseOf(side) / timing.stance;
      // The leg draws in before it leaves the ground.
      const float drawn =
          steps.is_standing != 0
              ? 1
              : Ramp(0, 0.12F, share) * (1 - Ramp(0.72F, 1, share));
      const Vec3 leg = position +
                       Rotate(AxisAngle(kUp, steps.yaw), walker.sockets[side]) -
                       foot.now.ankle,
                 along = Normalized(leg);
      push += along * (drawn * std::max(stiffness * (rest - Length(leg)) -
                                            damping * Dot(velocity, along),
                                        0.0F));
      grip = 1;
    }
    const Vec3 lag = steps.origin -
                     steps.velocity * (substep * static_cast<float>(i)) -
                     position;
    push += (lag * kPaceRate + (steps.velocity - velocity) * 2) *
            Vec3{1, 0, 1} * (grip * kPaceRate);
    velocity += push * substep;
    position += velocity * substep;
  }
  // The knees fold only so far.
  const float lowest =
      std::min(steps.feet[0].floor, steps.feet[1].floor) + 0.6F * walker.leg;
  if (position.y < lowest) velocity.y = std::max(velocity.y, 0.0F);
  position.y = std::max(position.y, lowest);
}

void SwingArms(const Humanoid& figure, const Footsteps& steps, float run,
               float swing, Quat body, Pose& pose) {
  for (const int side : {kLeft, kRight}) {
    if (!figure.HasAll(ArmRoles(side))) continue;
    const float back =
        swing * steps.vigor * std::cos(2 * kPi * steps.PhaseOf(side) - 0.2F);
    const Quat upper = body * AxisAngle(kForward, Radians(9) * Outward(side)) *
                       AxisAngle(kLeftward, Radians(Lerp(3, 14, run) +
                                                    Lerp(17, 34, run) * back));
    figure.Set(pose, OnSide(kUpperArm, side), upper);
    figure.Set(pose, OnSide(kLowerArm, side),
               upper * AxisAngle(kLeftward,
                                 -Radians(Lerp(12 + 10 * steps.vigor, 88, run) -
                                          10 * back)));
  }
}

}  // namespace

absl::Status Walk::CheckReferences(const Model& model, int node) const {
  return Scenery::Check(model, node, settings_.ground);
}

void Walk::AddPieces(int64_t step, Pieces& pieces) const {
  pieces.Add(WalkedWay{step});
  pieces.Add(Memory<Footsteps>(step, 1));
}

absl::Status Walk::Move(const Posing& posing, Affine& world, Jumps& /*jumped*/,
                        Pieces& pieces) const {
  auto& [step, way] = pieces.Mutable<WalkedWay>();
  if (std::exchange(step, posing.state.step) != posing.state.step) {
    const Vec3 velocity =
        Rotate(posing.values().Get(posing.model.node(posing.node).rotation),
               kForward) *
        posing.values().Get(settings_.speed);
    for (int axis = 0; axis < 3; ++axis)
      way[axis] += velocity[axis] / posing.model.settings().rate;
  }
  world.origin +=
      posing.ParentPose().Vector(Vec3d{way[0], way[1], way[2]}.Rounded());
  return absl::OkStatus();
}

absl::Status Walk::Apply(const Puppet& puppet) const {
  const Humanoid& figure = *settings_.figure;
  const PropertyValues& values = puppet.posing.values();
  auto& memory = puppet.pieces.Mutable<Memory<Footsteps>>();
  const float seconds = memory.Begin(puppet.posing),
              scale = Length(puppet.world.y);
  const std::optional<Affine> inward = Inverse(puppet.world);
  if (!inward) return absl::OkStatus();
  const Scenery ground(puppet.posing, settings_.ground);
  const auto sole = [&](int side) {
    const Sole& own = figure.sole(side);
    return Sole{own.heel * scale,
                (BendsAtTheBall(own) ? own.ball : own.tip) * scale,
                own.tip * scale};
  };
  const Walker walker = {
      ground,
      {sole(kLeft), sole(kRight)},
      {figure.socket(kLeft) * scale, figure.socket(kRight) * scale},
      figure.leg_length() * scale,
      figure.ankle_height() * scale,
      values.Get(settings_.stride)};

  Footsteps& steps = memory.now[0];
  const Vec3 origin = puppet.world.origin;
  const float yaw = std::atan2(puppet.world.z.x, puppet.world.z.z);
  constexpr float kMostLegsInASecond = 20;
  if (seconds == 0 || Distance(origin, steps.origin) >
                          kMostLegsInASecond * walker.leg * seconds) {
    steps = Standing(walker, origin, yaw);
  } else {
    AdvanceFootsteps(walker, origin, yaw, seconds, steps);
  }
  const GaitTiming timing = walker.TimingAt(steps.speed, steps.forwardness);
  Carriage carriage =
      CarriageOf(walker, steps, timing, values.Get(settings_.sway));
  if (settings_.telescopes) {
    const Vec3 gravity = puppet.posing.state.nodes[kRoot].properties.Get(
        puppet.posing.model.settings().gravity);
    Telescope(walker, timing, -gravity.y, seconds, steps);
    // The model is one of walking, and gives way to the runner's bounce.
    steps.mass_position = carriage.pelvis =
        Lerp(steps.mass_position, carriage.pelvis, timing.run);
    steps.mass_velocity = Lerp(steps.mass_velocity, steps.velocity, timing.run);
  }
  LowerPelvisBy(carriage.pelvis.y - WithinReach(walker, steps, carriage),
                seconds, steps);
  carriage.pelvis.y -= steps.drop;
  if (!memory.IsSound()) return Invalid("its walk overflows");

  const Quat in = Conjugate(Decompose(puppet.world).rotation),
             hips = in * carriage.hips;
  const Vec3 pelvis = inward->Point(carriage.pelvis);
  figure.SetTorso(puppet.pose, puppet.joints, pelvis, hips,
                  in * carriage.chest);
  if (!figure.stands_at_rest()) {
    for (const int role : {OnSide(kShoulder, kLeft), OnSide(kShoulder, kRight),
                           int{kNeck}, int{kHead}})
      figure.Set(puppet.pose, role, in * carriage.chest);
  }
  figure.Set(puppet.pose, kHead, in * carriage.heading, 0.8F);
  for (const int side : {kLeft, kRight}) {
    const FootPose& foot = steps.feet[side].now;
    const Vec3 knee = Rotate(in, Cross(Rotate(foot.foot, kLeftward) +
                                           Rotate(carriage.heading, kLeftward),
                                       kUp));
    const auto [thigh, shin] = figure.leg(side).Toward(
        inward->Point(foot.ankle) - pelvis - Rotate(hips, figure.socket(side)),
        knee);
    figure.Set(puppet.pose, OnSide(kUpperLeg, side), thigh);
    figure.Set(puppet.pose, OnSide(kLowerLeg, side), shin);
    figure.Set(puppet.pose, OnSide(kFoot, side), in * foot.foot);
    figure.Set(
        puppet.pose, OnSide(kToes, side),
        in * (BendsAtTheBall(figure.sole(side)) ? foot.toes : foot.foot));
  }
  if (!settings_.leaves_arms)
    SwingArms(figure, steps, timing.run, values.Get(settings_.arm_swing),
              in * carriage.heading, puppet.pose);
  return absl::OkStatus();
}

bool Walk::IsSound(const NodeView& view) const {
  const auto [x, y, z] = view.state.pieces.Get<WalkedWay>().way;
  return std::isfinite(x + y + z) &&
         view.state.pieces.Get<Memory<Footsteps>>().IsSound();
}

void Walk::Look(const NodeView& view, const LookOptions& /*options*/,
                Arena& /*arena*/, NodeFrame& frame) const {
  const Footsteps& steps = view.state.pieces.Get<Memory<Footsteps>>().now[0];
  frame.signals.insert(
      frame.signals.end(),
      {{"gait_phase", steps.phase},
       {"gait_speed", steps.speed},
       {"left_foot_down", steps.feet[kLeft].lifted_at == 0 ? 1.0 : 0.0},
       {"right_foot_down", steps.feet[kRight].lifted_at == 0 ? 1.0 : 0.0}});
}

}  // namespace kinema::figure
