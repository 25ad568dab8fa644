#ifndef KINEMA_CORE_FLUID_WALLS_PUSHED_BODY_H_
#define KINEMA_CORE_FLUID_WALLS_PUSHED_BODY_H_

#include <span>
#include <vector>

#include "core/world/loose_body.h"

namespace kinema::fluid {

// A push at an arm from the centre of mass, as a push and a twist there.
inline Nudge WrenchOf(Vec3 arm, Vec3 push) { return {push, Cross(arm, push)}; }

// A rigid body as a pressure solver sees it: linear in what pushes it, with the
// freedom that its joints and the contacts that bear it leave.
class PushedBody {
 public:
  PushedBody(const ColliderBody& body, const State& state,
             std::span<const Support> supports, float seconds)
      : loose_(body, state, supports, seconds) {}

  const LooseBody& loose() const { return loose_; }
  Vec3 center() const { return loose_.center(); }
  // What it is now set to do in this substep.
  const Nudge& stride() const { return stride_; }

  void BeginSubstep(float from, float to, float h);
  // What a wrench, in mass times distance, would add to the stride.
  Nudge Answer(const Nudge& wrench) const;
  float ComplianceAt(Vec3 point, Vec3 direction) const;

  // Pushes add up, and act once they are taken.
  void Add(const Nudge& wrench) { pending_ += wrench; }
  void TakePushes();
  void EndSubstep(float h) { loose_.EndSubstep(h); }

 private:
  // Stops are made orthogonal, so that each can be taken out alone.
  struct Stop {
    Nudge wrench, motion;
    float stiffness = 0;
  };

  Nudge FreeAnswer(const Nudge& wrench) const;

  LooseBody loose_;
  Nudge stride_, pending_;
  std::vector<Nudge> listed_;
  std::vector<Stop> stops_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_WALLS_PUSHED_BODY_H_
