// Hands that take hold of bodies and of things that bend, as a mouse does.

#ifndef KINEMA_CORE_WORLD_GRIPS_H_
#define KINEMA_CORE_WORLD_GRIPS_H_

#include <cstdint>
#include <optional>

#include "absl/status/status.h"
#include "core/world/model.h"
#include "core/world/state.h"

namespace kinema {

// In world space.
struct Grab {
  Place target;
  // Where to take hold. If empty, the hold that there is, or else the origin.
  std::optional<Vec3> point;
  // Empty to let go.
  std::optional<Vec3> to;
  uint32_t steps = Grip::kForGood;
};

// An error if nothing there can be pulled.
absl::Status ApplyGrab(const Model& model, const Grab& grab, State& state);

// The velocity at which a hand draws the spot that it holds.
Vec3 HandVelocity(const Grip& grip, Vec3 spot, float seconds);

// Gives held bodies their impulses for the step that begins.
void PullHeldBodies(const Model& model, State& state);

// Counts a step off each grip, and drops those that have run out.
void AgeGrips(NodeState& node);

}  // namespace kinema

#endif  // KINEMA_CORE_WORLD_GRIPS_H_
