// Inverse kinematics: brings a chain to its targets, within its limits.

#ifndef KINEMA_CORE_RIG_IK_SOLVER_H_
#define KINEMA_CORE_RIG_IK_SOLVER_H_

#include <cstdint>
#include <span>

#include "core/base/arena.h"
#include "core/rig/ik_chain.h"

namespace kinema {

enum class IkMethod : uint8_t {
  kDampedLeastSquares,
  // For one target whose root and middle both turn.
  kTwoBone,
  kJacobianTranspose,
  kPseudoInverse,
  kCcd,
};

struct IkSettings {
  IkMethod method = IkMethod::kDampedLeastSquares;
  // For the whole solve, restarts and all.
  int iterations = 500;
  // The least damping of damped least squares, as a length.
  float damping = 0;
  // The part of the way to the posture that spare freedom goes, and the largest
  // angle that it may go by.
  float posture = 0, most_posture_step = kInfinity;
  // Whether to go all the way to the nearest posture, once the targets are met.
  bool settles = false;
  // Whether a solve that is stuck may start again somewhere else, and so end
  // far from where it began.
  bool may_restart = false;
};

// Leaves the nearest pose found in the chain, and returns the iterations that
// it took. `posture` has a value for each link.
int SolveIk(IkChain& chain, std::span<const JointValue> posture,
            const IkSettings& settings, Arena& arena);

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_IK_SOLVER_H_
