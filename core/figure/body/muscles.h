// Muscles that bulge under the skin, and that turn joints.

#ifndef KINEMA_CORE_FIGURE_BODY_MUSCLES_H_
#define KINEMA_CORE_FIGURE_BODY_MUSCLES_H_

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/animation/joint_rule.h"

namespace kinema::figure {

struct Muscle {
  struct End {
    int joint = 0;
    // In the joint's space.
    Vec3 offset;
  };

  std::array<Vec3, 2> EndsIn(std::span<const Affine> joints) const {
    return {joints[ends[0].joint].Point(ends[0].offset),
            joints[ends[1].joint].Point(ends[1].offset)};
  }
  float rest_belly() const { return rest_length * (1 - tendon); }
  // The tendons stretch as it pulls, so it bulges even when its ends stay.
  float BellyAt(float length, float activation) const;
  // As a share of its strength. Zajac, "Muscle and Tendon", 1989. `lengthening`
  // is in metres a second.
  float PullAt(float length, float lengthening, float activation) const;

  // At rest, how the skin moves when the belly's cross-section doubles. The
  // flesh over it keeps its volume too.
  std::vector<Vec3> MovesOfSkin(std::span<const Vec3> skin,
                                std::span<const Affine> joints) const;

  std::array<End, 2> ends;
  float rest_length = 0, radius = 0, tendon = 0;
  Slot<float> activation, strength;
  // The targets that hold those moves.
  std::vector<int> morphs;
  std::string length_signal, radius_signal, force_signal;
};

struct DrivenJoint {
  int joint = 0;
  // In the joint's space.
  Vec3 axis, center;
  float least = 0, most = 0;
  Slot<float> mass, damping;
  std::string signal;
};

struct Musculature {
  std::vector<Muscle> muscles;
  std::vector<DrivenJoint> driven;
  bool is_drawn = false;
};

// Turns the driven joints. It comes before Bulges.
class MuscleDrive final : public JointRule {
 public:
  explicit MuscleDrive(std::shared_ptr<const Musculature> body)
      : body_(std::move(body)) {}

  void AddPieces(int64_t step, Pieces& pieces) const override;
  absl::Status Apply(const Puppet& puppet) const override;
  bool IsSound(const NodeView& view) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

 private:
  std::shared_ptr<const Musculature> body_;
};

// Scheepers, Parent, Carlson and May, "Anatomy-Based Modeling of the Human
// Musculature", 1997.
class Bulges final : public JointRule {
 public:
  explicit Bulges(std::shared_ptr<const Musculature> body);

  absl::Status Apply(const Puppet& puppet) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

 private:
  std::shared_ptr<const Musculature> body_;
  // A unit ball for each belly, and another for its tendons.
  std::shared_ptr<const Mesh> balls_;
};

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_BODY_MUSCLES_H_
