// IK goals whose chains share joints, solved together at each step.

#ifndef KINEMA_CORE_ANIMATION_IK_RULE_H_
#define KINEMA_CORE_ANIMATION_IK_RULE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/animation/ik_memory.h"
#include "core/animation/joint_kinds.h"
#include "core/animation/joint_rule.h"
#include "core/rig/ik_solver.h"

namespace kinema {

struct IkGoal {
  // Among the group's joints.
  int root = 0, middle = 0, effector = 0;
  // Among the node's references.
  std::optional<int> target, pole;
  // A goal without a pole has no `pole_point`.
  Slot<Vec3> point, effector_point, pole_point;
  Slot<Quat> rotation;
  // Only damped least squares has `damping`.
  Slot<float> position_weight, rotation_weight, weight, tolerance,
      tolerance_degrees, damping, posture;
};

struct IkGroup {
  struct Joint {
    int index = 0;
    // Among the group's joints, or -1 for the first.
    int parent = -1;
    // A bit for each goal whose chain it is in.
    uint32_t goals = 0;
  };

  // Each after its parent.
  std::vector<Joint> joints;
  std::vector<IkGoal> goals;
  IkMethod method = IkMethod::kDampedLeastSquares;
  int iterations = 0;
  IkRecords first_records;
  // Null if no joint has a kind.
  std::shared_ptr<const JointKinds> kinds;
};

// Its node also has an IkMemory.
class IkRule final : public JointRule {
 public:
  explicit IkRule(IkGroup group) : group_(std::move(group)) {}

  absl::Status Apply(const Puppet& puppet) const override;

 private:
  IkGroup group_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_IK_RULE_H_
