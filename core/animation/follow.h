#ifndef KINEMA_CORE_ANIMATION_FOLLOW_H_
#define KINEMA_CORE_ANIMATION_FOLLOW_H_

#include <optional>
#include <utility>

#include "core/motion/frames.h"
#include "core/motion/pace.h"
#include "core/motion/repeat.h"
#include "core/world/system.h"

namespace kinema {

struct FollowSettings {
  // Among the node's references.
  int curve = 0;
  // It has at most one of `duration` and `speed`, and `bank` only if it banks.
  Slot<float> duration, speed, progress, offset, bank;
  // Absent if the way that it turns has no use for one.
  Slot<Vec3> up;
  bool up_given = false;
  double start_time = 0;
  Repeat repeat = Repeat::kHold;
  Pace pace;
  // Empty to leave the choice to the curve.
  std::optional<Orient> orient;
};

// Carries a node along another's curve.
class Follow final : public Component {
 public:
  explicit Follow(FollowSettings settings) : settings_(std::move(settings)) {}

  absl::Status CheckReferences(const Model& model, int node) const override;
  void AddPieces(int64_t step, Pieces& pieces) const override;
  absl::Status Move(const Posing& posing, Affine& world, Jumps& jumped,
                    Pieces& pieces) const override;
  bool IsSound(const NodeView& view) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

 private:
  FollowSettings settings_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_FOLLOW_H_
