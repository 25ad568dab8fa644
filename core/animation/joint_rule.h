// What changes a skeleton's pose after its clips: constraints, limits and IK.

#ifndef KINEMA_CORE_ANIMATION_JOINT_RULE_H_
#define KINEMA_CORE_ANIMATION_JOINT_RULE_H_

#include <span>

#include "absl/status/status.h"
#include "core/base/arena.h"
#include "core/rig/pose.h"
#include "core/rig/rig.h"
#include "core/world/system.h"

namespace kinema {

// A placed character while rules work on it.
struct Puppet {
  const Posing& posing;
  const Skeleton& skeleton;
  // From the node's space to the world's.
  Affine world;
  // From each joint's space to the node's, as the rule before left them.
  std::span<const Affine> joints;
  // What a rule changes.
  Pose& pose;
  Pieces& pieces;
  // Lasts for one character.
  Arena& scratch;
};

// A node with one of these sets `poses_joints_when_placed`. Its rules apply in
// the order of its components, and apply again at the same step after an edit.
class JointRule : public Component {
 public:
  virtual absl::Status Apply(const Puppet& puppet) const = 0;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_JOINT_RULE_H_
