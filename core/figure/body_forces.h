// Inverse dynamics: the ground's force and the legs' torques that a humanoid's
// motion takes.

#ifndef KINEMA_CORE_FIGURE_BODY_FORCES_H_
#define KINEMA_CORE_FIGURE_BODY_FORCES_H_

#include <memory>
#include <utility>

#include "core/animation/joint_rule.h"
#include "core/figure/humanoid.h"

namespace kinema::figure {

// It differences three poses, so its signals are those of the step before.
class BodyForces final : public JointRule {
 public:
  // With `has_floor`, a foot at the node's height is down even if it slides, as
  // in a clip that walks on the spot.
  BodyForces(std::shared_ptr<const Humanoid> figure, Slot<float> mass,
             bool has_floor)
      : figure_(std::move(figure)), mass_(mass), has_floor_(has_floor) {}

  void AddPieces(int64_t step, Pieces& pieces) const override;
  absl::Status Apply(const Puppet& puppet) const override;
  bool IsSound(const NodeView& view) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

 private:
  std::shared_ptr<const Humanoid> figure_;
  Slot<float> mass_;
  bool has_floor_;
};

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_BODY_FORCES_H_
