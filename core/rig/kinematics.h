// Forward kinematics: from a pose to where each joint is.

#ifndef KINEMA_CORE_RIG_KINEMATICS_H_
#define KINEMA_CORE_RIG_KINEMATICS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/lanes.h"
#include "core/base/transform.h"
#include "core/rig/padded_affine.h"
#include "core/rig/pose.h"
#include "core/rig/rig.h"

namespace kinema {

// A skeleton's joints by depth. Neighbours in this order seldom wait for one
// another, so the processor can work on several at once.
class Hierarchy {
 public:
  struct Link {
    uint32_t joint = 0;
    // For a root, the number of joints.
    uint32_t parent = 0;
  };

  explicit Hierarchy(const Skeleton& skeleton);

  std::span<const Link> links() const { return links_; }

 private:
  std::vector<Link> links_;
};

// Grows to the largest skeleton that it has served.
struct KinematicsScratch {
  LaneArray<float> locals;
  std::vector<PaddedAffine> placed;
};

// Fills `joints` with the matrix from each joint's space to the model's.
// Returns false if one is not finite, or so large that its volume would not be.
[[nodiscard]] bool PlaceJoints(const Hierarchy& hierarchy, const Pose& pose,
                               KinematicsScratch& scratch,
                               std::span<Affine> joints);

// The same matrices for the rest pose, unchecked.
std::vector<Affine> RestJoints(const Skeleton& skeleton);

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_KINEMATICS_H_
