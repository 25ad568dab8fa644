#include "core/figure/footsteps.h"

#include <algorithm>

#include "core/figure/memory.h"

namespace kinema::figure {
namespace {

// The flat foot of a figure who stands at `origin`. `top` is above any ground
// that it may be on.
Isometry FootAt(const Walker& walker, int side, Vec3 origin, float yaw,
                float top, float width) {
  const Quat heading = AxisAngle(kUp, yaw);
  const Vec3 place =
      origin + Rotate(heading, kLeftward) * (walker.sockets[side].x * width);
  const auto height_at = [&](float along) {
    const Vec3 point = place + Rotate(heading, kForward) * along;
    const std::optional<SurfaceHit> hit =
        walker.ground.Under({point.x, top, point.z});
    return hit ? *hit : SurfaceHit{.point = origin, .normal = kUp};
  };
  const float back = walker.soles[side].heel.z,
              front = walker.soles[side].tip.z;
  const SurfaceHit heel = height_at(back), toes = height_at(front);
  // On a slope it lies along the ground, and across an edge it rests on the
  // higher part.
  constexpr float kSteepest = 0.75F;
  Vec3 normal = Normalized(heel.normal + toes.normal);
  if (normal.y < kSteepest) normal = kUp;
  const float slope = -Dot(normal, Rotate(heading, kForward)) / normal.y;
  const float floor =
      std::max(heel.point.y - slope * back, toes.point.y - slope * front);
  return {Vec3{place.x, floor, place.z} + normal * walker.ankle_height,
          RotationBetween(kUp, normal) * heading};
}

// Where the node will be when this foot is under it again.
Isometry NextFoothold(const Walker& walker, const Footsteps& steps,
                      const GaitTiming& timing, int side) {
  // A foot that rolls can stay farther behind.
  const float share_ahead = Lerp(0.5F, 0.34F, steps.forwardness);
  const float ahead =
      (1 - steps.PhaseOf(side) + share_ahead * timing.stance) * timing.cycle;
  const float turn = std::clamp(steps.turn_rate * ahead, -1.2F, 1.2F);
  const Vec3 origin =
      steps.origin + Rotate(AxisAngle(kUp, turn / 2), steps.velocity * ahead);
  // A sidestep is wide enough for the legs not to cross.
  const float sideways =
      std::abs(
          Dot(steps.velocity, Rotate(AxisAngle(kUp, steps.yaw), kLeftward))) *
      timing.cycle;
  return FootAt(
      walker, side, origin, steps.yaw + turn,
      std::max(steps.feet[0].floor, steps.feet[1].floor) + 1.5F * walker.leg,
      1 - 0.25F * steps.vigor * steps.forwardness +
          0.32F * sideways / std::max(std::abs(walker.sockets[side].x), 1e-6F));
}

bool IsHome(const Walker& walker, const Footsteps& steps, int side) {
  const Footsteps::Foot& foot = steps.feet[side];
  const Isometry home =
      FootAt(walker, side, steps.origin, steps.yaw, foot.floor + walker.leg, 1);
  return foot.lifted_at == 0 &&
         Distance(home.position, foot.flat.position) < 0.06F * walker.leg &&
         AngleBetween(home.rotation, foot.flat.rotation) < Radians(12);
}

void MoveFoot(const Walker& walker, const GaitTiming& timing, int side,
              float seconds, Footsteps& steps) {
  Footsteps::Foot& foot = steps.feet[side];
  const float phase = steps.PhaseOf(side);
  // Only a step forward rolls.
  const float roll = steps.vigor * steps.forwardness;
  const auto rolled = [&](float share) {
    return Rolled(foot.flat, walker.soles[side], share, timing.run, roll);
  };
  if (phase < foot.lifted_at) foot.lifted_at = 0;
  const bool lifts =
      foot.lifted_at == 0 && phase >= timing.stance && steps.is_standing == 0;
  if (lifts) {
    foot.lifted = rolled(1);
    foot.lifted_at = std::max(timing.stance, phase - seconds / timing.cycle);
    foot.old_floor = foot.floor;
  }
  if (foot.lifted_at == 0) {
    foot.now = rolled(std::min(phase / timing.stance, 1.0F));
    foot.floor = foot.flat.position.y - walker.ankle_height;
    return;
  }
  const float share = (phase - foot.lifted_at) / (1 - foot.lifted_at);
  // The foothold is kept over the last of the swing, and its height never jumps
  // at an edge.
  const Isometry next = NextFoothold(walker, steps, timing, side);
  const float freedom =
      lifts ? 1 : Easing(seconds, 0.02F) * (1 - Ramp(0.7F, 0.95F, share));
  foot.flat = {Lerp(foot.flat.position, next.position, freedom),
               Slerp(foot.flat.rotation, next.rotation, freedom)};
  const float floor = foot.flat.position.y - walker.ankle_height;
  const float lift =
      walker.leg * Lerp(0.05F,
                        0.12F + 0.035F * steps.speed / std::sqrt(walker.leg),
                        timing.run) +
      0.4F * std::abs(floor - foot.old_floor);
  foot.now = Swung(foot.lifted, rolled(0), share,
                   std::min(lift, 0.45F * walker.leg), timing.run);
  foot.floor = Lerp(foot.old_floor, floor, Ramp(0, 1, share));
}

}  // namespace

Footsteps Standing(const Walker& walker, Vec3 origin, float yaw) {
  Footsteps steps = {.origin = origin, .yaw = yaw};
  for (const int side : {kLeft, kRight}) {
    Footsteps::Foot& foot = steps.feet[side];
    foot.flat =
        FootAt(walker, side, origin, yaw, origin.y + 100 * walker.leg, 1);
    foot.now = {foot.flat.position, foot.flat.rotation, foot.flat.rotation};
    foot.floor = foot.flat.position.y - walker.ankle_height;
  }
  steps.mass_position = {origin.x,
                         std::min(steps.feet[0].floor, steps.feet[1].floor) +
                             walker.ankle_height + 0.99F * walker.leg,
                         origin.z};
  return steps;
}

void AdvanceFootsteps(const Walker& walker, Vec3 origin, float yaw,
                      float seconds, Footsteps& steps) {
  constexpr float kMostOfACycle = 0.2F, kMidStance = 0.22F;
  steps.velocity = (origin - steps.origin) * Vec3{1, 0, 1} / seconds;
  steps.turn_rate =
      Lerp(steps.turn_rate, std::remainder(yaw - steps.yaw, 2 * kPi) / seconds,
           Easing(seconds, 0.1F));
  steps.origin = origin;
  steps.yaw = yaw;
  const float speed = Length(steps.velocity);
  steps.speed = Lerp(steps.speed, speed, Easing(seconds, 0.08F));
  const Vec3 ahead = Rotate(AxisAngle(kUp, yaw), kForward);
  steps.forwardness =
      Lerp(steps.forwardness,
           std::max(Dot(Normalized(steps.velocity, ahead), ahead), 0.0F),
           Easing(seconds, 0.08F));
  const bool is_still = speed < 0.02F * walker.leg &&
                        IsHome(walker, steps, kLeft) &&
                        IsHome(walker, steps, kRight);
  // It sets out as if it were half-way through a step.
  if (!is_still && steps.is_standing != 0) steps.phase = kMidStance;
  steps.is_standing = is_still ? 1 : 0;
  steps.vigor =
      Lerp(steps.vigor,
           std::min(steps.speed / (1.35F * std::sqrt(walker.leg)), 1.0F),
           Easing(seconds, 0.12F));
  const GaitTiming timing =
      walker.TimingAt(std::max(steps.speed, speed), steps.forwardness);
  if (!is_still)
    steps.phase = std::fmod(
        steps.phase + std::min(seconds / timing.cycle, kMostOfACycle), 1.0F);
  for (const int side : {kLeft, kRight})
    MoveFoot(walker, timing, side, seconds, steps);
}

}  // namespace kinema::figure
