#include "core/rig/ik_geometric.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace kinema {
namespace {

// Calls `pull(from, to, weight)` for each vector that a turn of the link should
// bring to another. An orientation is three of them.
template <typename Pull>
void ForEachPull(const IkChain& chain, int link, const Pull& pull) {
  const Vec3 pivot = chain.frame(link).origin;
  for (size_t i = 0; i < chain.targets().size(); ++i) {
    if (!chain.links()[link].Serves(i)) continue;
    const IkTarget& target = chain.targets()[i];
    if (target.position_weight > 0) {
      pull((chain.Tip(target) - pivot) / chain.unit(),
           (target.position - pivot) / chain.unit(), target.position_weight);
    }
    if (target.rotation_weight == 0) continue;
    const Quat orientation = chain.Orientation(target.effector);
    for (int k = 0; k < 3; ++k) {
      pull(Rotate(orientation, Vec3::Axis(k)),
           Rotate(target.rotation, Vec3::Axis(k)), target.rotation_weight / 2);
    }
  }
}

// Wang and Chen, "A combined optimization method for solving the inverse
// kinematics problems of mechanical manipulators", 1991.
float BestAngle(const IkChain& chain, int link, Vec3 axis) {
  // Without it, a joint with next to no lever would spin for next to no gain.
  constexpr float kReluctance = 0.01F;
  float sine = 0, cosine = 0;
  ForEachPull(chain, link, [&](Vec3 from, Vec3 to, float weight) {
    sine += weight * Dot(axis, Cross(from, to));
    cosine += weight * (Dot(Cross(axis, from), Cross(axis, to)) + kReluctance);
  });
  return std::atan2(sine, cosine);
}

float BestSlide(const IkChain& chain, int link, Vec3 axis) {
  float sum = 0, weights = 1e-30F;
  for (size_t i = 0; i < chain.targets().size(); ++i) {
    if (!chain.links()[link].Serves(i)) continue;
    const float weight = chain.targets()[i].position_weight;
    sum += weight * Dot(axis, chain.misses()[i].offset);
    weights += weight;
  }
  return sum / weights / chain.unit();
}

float Allowed(const JointAxis& axis, float amount) {
  return std::min(std::max(amount, axis.low), axis.high);
}

// Of the two angles that give the limb a length, the one that the limits allow,
// or else the smaller. A hinge need not be square to the bones.
float BendAngle(Vec3 upper, Vec3 lower, float length, const JointAxis& hinge) {
  const Vec3 axis = hinge.direction;
  const float swept = Length(Cross(axis, upper)) * Length(Cross(axis, lower));
  if (!(swept > 0)) return 0;
  const float wanted =
      (length * length - SquaredLength(upper) - SquaredLength(lower)) / 2 -
      Dot(upper, axis) * Dot(lower, axis);
  const float straight = AngleAbout(axis, lower, upper);
  const float bend = std::acos(std::clamp(wanted / swept, -1.0F, 1.0F));
  float best = 0, least = kInfinity;
  for (const float turns : {0.0F, -2 * kPi, 2 * kPi}) {
    for (const float angle : {straight + bend, straight - bend}) {
      const float allowed = Allowed(hinge, angle + turns);
      const float cost =
          1000 * std::abs(allowed - (angle + turns)) + std::abs(allowed);
      if (cost >= least) continue;
      least = cost;
      best = allowed;
    }
  }
  return best;
}

void BendMiddle(IkChain& chain, int link, Vec3 upper, Vec3 lower,
                float length) {
  const JointFreedom& freedom = chain.links()[link].freedom;
  if (freedom.kind == JointKind::kBall) {
    const Vec3 normal = Cross(Normalized(upper), Normalized(lower));
    const Vec3 axis = Length(normal) > 1e-4F
                          ? Normalized(normal)
                          : Perpendiculars(Normalized(upper))[0];
    // Straight is the limit, so that the limb stays bent to the same side.
    const JointAxis hinge = {axis, AngleAbout(axis, lower, upper), kPi};
    chain.TurnBall(link, axis, BendAngle(upper, lower, length, hinge));
    return;
  }
  const auto lever = [&](int index) {
    const Vec3 axis = chain.AxisOf(link, index).direction;
    return Length(Cross(axis, upper)) * Length(Cross(axis, lower));
  };
  const int index = freedom.axis_count() == 2 && lever(1) > lever(0) ? 1 : 0;
  chain.MoveAlong(link, index,
                  BendAngle(upper, lower, length, chain.AxisOf(link, index)));
}

}  // namespace

void SweepCoordinates(IkChain& chain) {
  for (auto link = static_cast<int>(chain.links().size()) - 1; link >= 0;
       --link) {
    if (!chain.Matters(link)) continue;
    const JointFreedom& freedom = chain.links()[link].freedom;
    if (freedom.is_free()) {
      Vec3 torque;
      ForEachPull(chain, link, [&](Vec3 from, Vec3 to, float weight) {
        torque += weight * Cross(from, to);
      });
      const Vec3 axis = Normalized(torque);
      chain.TurnBall(link, axis, BestAngle(chain, link, axis));
      continue;
    }
    for (int k = freedom.axis_count() - 1; k >= 0; --k) {
      const JointAxis axis = chain.AxisOf(link, k);
      const float amount = freedom.kind == JointKind::kSlider
                               ? BestSlide(chain, link, axis.direction)
                               : BestAngle(chain, link, axis.direction);
      chain.MoveAlong(link, k, Allowed(axis, amount));
    }
  }
}

bool SolveTwoBone(IkChain& chain) {
  const IkTarget& target = chain.targets()[0];
  const bool orients = target.rotation_weight > 0;
  const auto freedom = [&](int link) -> const JointFreedom& {
    return chain.links()[link].freedom;
  };
  const auto turn_left = [&] {
    return target.rotation * Conjugate(chain.Orientation(target.effector));
  };
  // An orientation fixes where the last joint must be.
  const auto end = [&] {
    return orients ? chain.frame(target.effector).origin : chain.Tip(target);
  };
  if (target.position_weight > 0) {
    const Vec3 root = chain.frame(target.root).origin;
    const Vec3 middle = chain.frame(target.middle).origin;
    const Vec3 to =
        target.position - Rotate(turn_left(), chain.Tip(target) - end()) - root;
    BendMiddle(chain, target.middle, middle - root, end() - middle, Length(to));
    if (freedom(target.root).kind == JointKind::kBall) {
      const Vec3 from = Normalized(end() - root);
      const Vec3 aim = TurnVector(RotationBetween(from, Normalized(to, from)));
      chain.TurnBall(target.root, Normalized(aim), Length(aim));
    } else {
      for (int k = 0; k < freedom(target.root).axis_count(); ++k) {
        const JointAxis axis = chain.AxisOf(target.root, k);
        chain.MoveAlong(
            target.root, k,
            Allowed(axis, AngleAbout(axis.direction, end() - root, to)));
      }
    }
  }
  if (orients && freedom(target.effector).kind == JointKind::kBall) {
    const Vec3 turn = TurnVector(turn_left());
    chain.TurnBall(target.effector, Normalized(turn), Length(turn));
  }
  const JointFreedom& middle = freedom(target.middle);
  const bool only_two_bones =
      chain.links().size() == 3 && target.effector_point == Vec3{} &&
      freedom(target.effector).kind != JointKind::kSlider;
  return chain.met() ||
         (only_two_bones && freedom(target.root).is_free() &&
          (middle.is_free() || middle.kind == JointKind::kHinge) &&
          (!orients || freedom(target.effector).is_free()) &&
          // Under an uneven scale the closed form is only a first guess.
          Length(Cross(Normalized(chain.misses()[0].offset),
                       Normalized(end() - chain.frame(target.root).origin))) <
              1e-3F);
}

}  // namespace kinema
