// Arms that reach for targets, step by step.

#ifndef KINEMA_CORE_FIGURE_REACH_H_
#define KINEMA_CORE_FIGURE_REACH_H_

#include <memory>
#include <utility>
#include <vector>

#include "core/animation/joint_rule.h"
#include "core/figure/humanoid.h"

namespace kinema::figure {

struct ReachSettings {
  int side = kRight;
  // Among the node's references.
  int target = 0;
  std::vector<int> avoid;
  Slot<float> clearance, speed, torso_degrees, load, shoulder_strength,
      elbow_strength, back_strength, weight;
  // None to let the effort decide.
  Slot<float> elbow_degrees;
  bool orients = false;
};

// One of a node's `count` reaches, which apply in order.
class Reach final : public JointRule {
 public:
  Reach(std::shared_ptr<const Humanoid> figure, ReachSettings settings,
        size_t index, size_t count)
      : figure_(std::move(figure)),
        settings_(std::move(settings)),
        index_(index),
        count_(count) {}

  absl::Status CheckReferences(const Model& model, int node) const override;
  void AddPieces(int64_t step, Pieces& pieces) const override;
  absl::Status Apply(const Puppet& puppet) const override;
  bool IsSound(const NodeView& view) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

 private:
  std::shared_ptr<const Humanoid> figure_;
  ReachSettings settings_;
  size_t index_, count_;
};

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_REACH_H_
