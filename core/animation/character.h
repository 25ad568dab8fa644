// A node's model or skeleton, with the clips that move it.

#ifndef KINEMA_CORE_ANIMATION_CHARACTER_H_
#define KINEMA_CORE_ANIMATION_CHARACTER_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "core/animation/mixer.h"
#include "core/rig/kinematics.h"
#include "core/rig/pose.h"
#include "core/rig/posed_vertices.h"
#include "core/rig/rig.h"
#include "core/world/system.h"

namespace kinema {

// A rig made ready for posing, which any number of characters may share.
struct PosableRig {
  explicit PosableRig(Rig source);

  Rig rig;
  Hierarchy hierarchy;
  Pose rest;
};

// The property for all the morph weights of one name.
struct MorphControl {
  Slot<float> weight;
  std::vector<int> targets;
  // Whether the scene gave it, so that it overrules the clips from the start.
  bool given = false;
};

struct JointControls {
  // Adds `position`, `rotation` and `scale` for each joint, at rest.
  static JointControls Add(const Skeleton& skeleton, PropertyTable& properties);

  Slot<Vec3> position, scale;
  Slot<Quat> rotation;
};

// Scratch for one thread. It grows to the largest rig that it has served.
struct PosingScratch {
  Pose pose;
  KinematicsScratch kinematics;
  SparePoses spares;
};

class Character final : public Component {
 public:
  Character(std::shared_ptr<const PosableRig> rig, JointControls joints,
            std::vector<MorphControl> morphs, Mixer mixer);

  // Sets the node's joints and morph weights for this step: the rest pose, then
  // each layer, then whatever properties have been written. It leaves the pose
  // in `scratch`, and a second call at the same step gives the same. Of other
  // nodes it may read only properties.
  absl::Status Animate(const Posing& posing, NodeState& state,
                       PosingScratch& scratch) const;

  // Sets the node's joints and morph weights from the pose in `scratch`.
  absl::Status Place(NodeState& state, PosingScratch& scratch) const;

  const PosableRig& rig() const { return *rig_; }
  void set_skinning(Skinning skinning) { skinning_ = skinning; }

  void AddPieces(int64_t step, Pieces& pieces) const override;
  bool IsSound(const NodeView& view) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

 private:
  void OverruleJoints(const PropertyValues& values, Pose& pose) const;
  void OverruleMorphs(const PropertyValues& values, Pose& pose) const;

  std::shared_ptr<const PosableRig> rig_;
  Skinning skinning_ = Skinning::kLinear;
  JointControls joints_;
  std::vector<MorphControl> morphs_;
  Mixer mixer_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_CHARACTER_H_
