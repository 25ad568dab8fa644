// A rigid body while another solver pushes it. The rigid solver has already
// taken it through the step. This follows that path substep by substep, adds
// what the pushes do, and hands the difference back.

#ifndef KINEMA_CORE_WORLD_LOOSE_BODY_H_
#define KINEMA_CORE_WORLD_LOOSE_BODY_H_

#include <span>
#include <vector>

#include "core/base/isometry.h"
#include "core/world/colliders.h"
#include "core/world/supports.h"

namespace kinema {

// A small motion: of the centre of mass, and as a rotation vector.
struct Nudge {
  Vec3 At(Vec3 arm) const { return move + Cross(turn, arm); }
  Nudge operator*(float factor) const { return {move * factor, turn * factor}; }
  Nudge& operator+=(const Nudge& other) {
    move += other.move;
    turn += other.turn;
    return *this;
  }

  Vec3 move, turn;
};

// Pushes are mass times distance, as in XPBD. Arms are from the
// centre of mass, in world space.
class LooseBody {
 public:
  // What a push does once the supports have pushed back.
  struct Yield {
    Nudge nudge;
    // How hard they do.
    float borne = 0;
  };

  LooseBody(const ColliderBody& body, const State& state,
            std::span<const Support> supports, float seconds);

  const ColliderBody& body() const { return *body_; }
  Vec3 velocity() const { return velocity_ + added_velocity_.move; }
  float speed() const { return Length(velocity()); }
  Vec3 center() const { return start_center_ + moved_; }
  // Since the step began.
  Vec3 moved() const { return moved_; }
  Quat turned() const { return turned_; }
  // In the substep at hand, and in the round with it.
  const Nudge& stride() const { return stride_; }
  Vec3 TravelAt(Vec3 arm) const { return in_round_.At(arm) + stride_.At(arm); }

  // Carries what is on the body from where the rigid solver left it to where it
  // is expected after `seconds` more.
  Affine Displacement(float seconds) const;

  float ComplianceAt(Vec3 arm, Vec3 direction) const {
    const Vec3 lever = Cross(arm, direction);
    return body_->inverse_mass +
           Dot(lever, body_->inverse_inertia.Vector(lever));
  }
  // No less than that in any direction, and than its turn by a unit twist.
  float MostComplianceAt(Vec3 arm) const {
    return body_->inverse_mass + SquaredLength(arm) * most_turning_;
  }
  float most_turning() const { return most_turning_; }

  bool is_supported() const { return !footings_.empty(); }

  // The supports answer these when the substep ends.
  void Push(Vec3 arm, Vec3 push) { Add(NudgeBy(arm, push)); }
  void Twist(Vec3 twist) { Add({{}, body_->inverse_inertia.Vector(twist)}); }
  // A heavy thing that pressed on the body as if it were free would sink into
  // it, so a contact takes the supports into account beforehand.
  Yield YieldTo(Vec3 arm, Vec3 direction) const;
  void Press(const Yield& yield, float push) {
    Add(yield.nudge * push);
    borne_ += yield.borne * push;
  }

  // For each joint, and each contact that now bears it, the push and the twist
  // along which it cannot move.
  void ListStops(std::vector<Nudge>& stops) const;

  void BeginRound() { in_round_ = {}; }
  // It lasts `h`, from one share of the step to another.
  void BeginSubstep(float from, float to, float h);
  // Its supports push back first.
  void EndSubstep(float h);

  void HandOver(const Model& model, State& state) const;

  // How many points are pinned to it.
  int pinned = 0;

 private:
  struct Footing {
    // How far a motion goes the way that it pushes.
    float Along(const Nudge& motion) const {
      return Dot(normal, turning ? motion.turn : motion.At(arm));
    }

    Vec3 arm, normal;
    float gap = 0, friction = 0, force = 0;
    bool pulls = false, turning = false;
    // By a unit push of its own.
    Nudge nudge;
    // On the rigid solver's path.
    Vec3 friction_force, sliding;
    // In the substep at hand.
    float pressed = 0;
    Vec3 rubbed;
  };

  Footing FootingOn(const Support& support) const;
  bool Touches(const Footing& footing) const;
  Nudge NudgeBy(Vec3 arm, Vec3 push) const {
    return {push * body_->inverse_mass,
            body_->inverse_inertia.Vector(Cross(arm, push))};
  }
  void Add(const Nudge& change) {
    stride_ += change;
    pushed_ += change;
    touched_ = true;
  }
  void Stand(Footing& footing, float h);

  const ColliderBody* body_;
  float seconds_;
  float most_turning_;
  bool touched_ = false;
  std::vector<Footing> footings_;

  // The rigid solver's path: its mean speeds, and how the velocity at each end
  // differs from the mean.
  Vec3 start_center_, velocity_, spin_, early_, late_;

  Vec3 moved_;
  Quat turned_;
  Nudge stride_, in_round_;
  // What the pushes have done: in this substep, before it, and to the speeds.
  Nudge pushed_, added_, added_velocity_;
  float borne_ = 0;
  // The length of the substep at hand.
  float h_ = 0;
};

}  // namespace kinema

#endif  // KINEMA_CORE_WORLD_LOOSE_BODY_H_
