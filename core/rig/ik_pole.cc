#include "core/rig/ik_pole.h"

#include <algorithm>
#include <cmath>

namespace kinema {
namespace {

struct Limb {
  Limb(const IkChain& chain, const IkTarget& target)
      : root(chain.frame(target.root).origin),
        middle(chain.frame(target.middle).origin),
        end(target.rotation_weight > 0 ? chain.frame(target.effector).origin
                                       : chain.Tip(target)),
        axis(Normalized(end - root)),
        bend(Across(middle - root)) {}

  Vec3 Across(Vec3 v) const { return v - axis * Dot(axis, v); }
  bool IsStraight() const { return Length(bend) < 0.01F * Distance(root, end); }

  Vec3 root, middle, end;
  Vec3 axis;
  // From the axis to the middle.
  Vec3 bend;
};

// Which way a hinge has room to bend: 1, -1, or 0 for either.
float OpenSide(const JointAxis& hinge) {
  constexpr float kRoom = 0.5F;
  return (hinge.high > kRoom ? 1.0F : 0.0F) -
         (hinge.low < -kRoom ? 1.0F : 0.0F);
}

}  // namespace

std::optional<float> SwivelToPole(const IkChain& chain,
                                  const IkTarget& target) {
  const Limb limb(chain, target);
  const Vec3 wanted = limb.Across(Normalized(*target.pole - limb.root, {}));
  if (Length(wanted) < 1e-3F) return std::nullopt;
  if (!limb.IsStraight()) return AngleAbout(limb.axis, limb.bend, wanted);
  // A straight limb still faces the way that its hinge will bend.
  if (chain.links()[target.middle].freedom.kind != JointKind::kHinge) {
    return std::nullopt;
  }
  const JointAxis hinge = chain.AxisOf(target.middle, 0);
  const Vec3 side = Cross(limb.axis, hinge.direction);
  if (Length(side) < 0.1F) return std::nullopt;
  const float open = OpenSide(hinge);
  return AngleAbout(limb.axis, side * (open != 0 ? open : Dot(side, wanted)),
                    wanted);
}

void Swivel(IkChain& chain, size_t target, float angle, JacobianStep& step) {
  const IkTarget& goal = chain.targets()[target];
  const Limb limb(chain, goal);
  const IkLink& root = chain.links()[goal.root];
  if (root.freedom.kind == JointKind::kBall && root.targets == 1U << target) {
    chain.TurnBall(goal.root, limb.axis, angle);
    if (goal.rotation_weight > 0 &&
        chain.links()[goal.effector].freedom.kind == JointKind::kBall) {
      chain.TurnBall(goal.effector, limb.axis, -angle);
    }
    return;
  }
  // No one joint can do it, so a Newton step within the null space does.
  if (limb.IsStraight()) return;
  chain.Linearize();
  const Vec3 tangent = Cross(limb.axis, limb.bend) / SquaredLength(limb.bend);
  const auto for_each_rate = [&](const auto& use) {
    for (int link = goal.root; link < goal.middle; ++link) {
      if (!chain.links()[link].Serves(target)) continue;
      const bool slides =
          chain.links()[link].freedom.kind == JointKind::kSlider;
      const Vec3 lever = limb.middle - chain.frame(link).origin;
      for (int k = chain.first_axis(link); k < chain.first_axis(link + 1);
           ++k) {
        const Vec3 axis = chain.axes()[k].direction;
        use(step.amounts()[k],
            Dot(tangent, slides ? axis * chain.unit() : Cross(axis, lever)));
      }
    }
  };
  constexpr float kProbe = 0.01F, kLongestStep = 0.4F;
  std::ranges::fill(step.amounts(), 0.0F);
  for_each_rate([&](float& amount, float rate) { amount = rate * angle; });
  step.Limit(kProbe);
  step.ProjectToNullSpace();
  float turned = 0;
  for_each_rate([&](float& amount, float rate) { turned += amount * rate; });
  if (!(turned / angle > 1e-5F)) return;
  for (float& amount : step.amounts()) amount *= angle / turned;
  step.Limit(kLongestStep);
  chain.Move(step.amounts());
}

void BendTowardPole(IkChain& chain, const IkTarget& target) {
  constexpr float kSlightBend = 0.1F;
  const Limb limb(chain, target);
  if (!limb.IsStraight() ||
      Distance(target.position, limb.root) >=
          Distance(chain.Tip(target), limb.root) - target.tolerance) {
    return;
  }
  const Vec3 axis = Normalized(Cross(*target.pole - limb.root, limb.axis),
                               Perpendiculars(limb.axis)[0]);
  const JointFreedom& freedom = chain.links()[target.middle].freedom;
  if (freedom.kind == JointKind::kBall) {
    chain.TurnBall(target.middle, axis, kSlightBend);
  } else if (freedom.kind != JointKind::kSlider) {
    for (int k = 0; k < freedom.axis_count(); ++k) {
      const JointAxis hinge = chain.AxisOf(target.middle, k);
      const float open = OpenSide(hinge);
      chain.MoveAlong(
          target.middle, k,
          kSlightBend * (open != 0 ? open : Dot(hinge.direction, axis)));
    }
  }
}

}  // namespace kinema
