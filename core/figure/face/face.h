// Turns expressions, gaze, blinks and speech into morph weights and the turns
// of joints.

#ifndef KINEMA_CORE_FIGURE_FACE_FACE_H_
#define KINEMA_CORE_FIGURE_FACE_FACE_H_

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/animation/joint_rule.h"
#include "core/figure/face/utterance.h"
#include "core/figure/humanoid.h"

namespace kinema::figure {

// Which movements a rig can make, and by what.
struct FaceOutlets {
  FaceOutlets(const Rig& rig, const Humanoid& figure);

  // Those of a recipe that it cannot.
  std::vector<std::string> Lacking(const Recipe& recipe) const;

  std::array<std::vector<int>, kMovementCount> morphs;
  std::array<bool, kMovementCount> is_possible = {};
};

struct FaceControl {
  Slot<float> value;
  const Expression* expression = nullptr;
};

struct MorphLever {
  Slot<float> value;
  std::vector<int> morphs;
};

struct SpeechSettings {
  std::shared_ptr<const Utterance> utterance;
  double start = 0;
  float pace = 1, vigor = 1;
  Slot<float> articulation, nods, brows, gestures;
};

struct FaceSettings {
  std::shared_ptr<const Humanoid> figure;
  std::shared_ptr<const FaceOutlets> outlets;
  std::vector<FaceControl> controls;
  std::vector<MorphLever> shapes, muscles;
  Slot<float> skin_frequency, skin_damping;
  // Among the node's references.
  std::optional<int> look_at;
  Slot<float> head_share, blinks_per_minute;
  std::optional<SpeechSettings> speech;
};

class Face final : public JointRule {
 public:
  explicit Face(FaceSettings settings) : settings_(std::move(settings)) {}

  void AddPieces(int64_t step, Pieces& pieces) const override;
  absl::Status Apply(const Puppet& puppet) const override;
  bool IsSound(const NodeView& view) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

 private:
  using Amounts = std::array<float, kMovementCount>;

  void Speak(const SpeechSettings& speech, const Puppet& puppet,
             Amounts& amounts) const;
  void Gaze(int target, const Puppet& puppet, Amounts& amounts) const;
  void Show(Amounts amounts, Pose& pose) const;
  void PullSkin(const Puppet& puppet) const;

  FaceSettings settings_;
};

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_FACE_FACE_H_
