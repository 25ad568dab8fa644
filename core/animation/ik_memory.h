// What a node's IK keeps from step to step, and the signals that report it.

#ifndef KINEMA_CORE_ANIMATION_IK_MEMORY_H_
#define KINEMA_CORE_ANIMATION_IK_MEMORY_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/rig/ik_chain.h"
#include "core/rig/joint_freedom.h"
#include "core/world/system.h"

namespace kinema {

struct IkState {
  static constexpr std::string_view kName = "ik";

  struct Joint {
    using Scalar = float;
    // Before IK, and after it at full weight.
    JointValue given, solved;
    // After the heaviest goals alone, while others are blended in.
    JointValue heaviest;
  };
  struct Goal {
    using Scalar = float;
    IkMiss miss;
    // Unit vectors from the root to the target and to the pole.
    Vec3 aim, pole;
    // In the world's metres, and in radians.
    float residual = 0, angle_residual = 0;
  };
  struct Group {
    using Scalar = int64_t;
    // The step that `joints` and `goals` are of.
    int64_t step = 0;
    // Whether a solve filled them, and likewise those of the step before.
    int64_t solved = 0, solved_before = 0;
    int64_t iterations = 0;
  };

  void Fields(FieldVisitor& visit);

  std::vector<Group> groups;
  // An edit solves the present step again, from the one before.
  std::vector<Joint> joints, joints_before;
  std::vector<Goal> goals, goals_before;
};

// Counts of the records in an IkState, or where one group's start.
struct IkRecords {
  int groups = 0, joints = 0, goals = 0;
};

class IkMemory final : public Component {
 public:
  explicit IkMemory(IkRecords counts) : counts_(counts) {}

  void AddPieces(int64_t step, Pieces& pieces) const override;
  bool IsSound(const NodeView& view) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

 private:
  IkRecords counts_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_IK_MEMORY_H_
