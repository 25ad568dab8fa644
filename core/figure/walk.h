// A generated walk or run, which goes wherever its node does.

#ifndef KINEMA_CORE_FIGURE_WALK_H_
#define KINEMA_CORE_FIGURE_WALK_H_

#include <memory>
#include <utility>
#include <vector>

#include "core/animation/joint_rule.h"
#include "core/figure/humanoid.h"

namespace kinema::figure {

struct WalkSettings {
  std::shared_ptr<const Humanoid> figure;
  Slot<float> speed, stride, arm_swing, sway;
  // Among the node's references.
  std::vector<int> ground;
  bool telescopes = false;
  bool leaves_arms = false;
};

class Walk final : public JointRule {
 public:
  explicit Walk(WalkSettings settings) : settings_(std::move(settings)) {}

  absl::Status CheckReferences(const Model& model, int node) const override;
  void AddPieces(int64_t step, Pieces& pieces) const override;
  absl::Status Move(const Posing& posing, Affine& world, Jumps& jumped,
                    Pieces& pieces) const override;
  absl::Status Apply(const Puppet& puppet) const override;
  bool IsSound(const NodeView& view) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

 private:
  WalkSettings settings_;
};

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_WALK_H_
