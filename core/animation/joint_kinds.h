// A skeleton's joint kinds as properties, and the two rules that apply them.

#ifndef KINEMA_CORE_ANIMATION_JOINT_KINDS_H_
#define KINEMA_CORE_ANIMATION_JOINT_KINDS_H_

#include <array>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/animation/joint_rule.h"
#include "core/rig/joint_freedom.h"

namespace kinema {

class JointKinds {
 public:
  // `declared` has a place for each joint. Adds the coordinates and the limits
  // of every kind that it holds to the joints' properties.
  JointKinds(std::vector<std::optional<JointFreedom>> declared,
             PropertyTable& properties);

  const std::vector<int>& declared_joints() const { return declared_joints_; }
  // As the scene gave it.
  const std::optional<JointFreedom>& declared(int joint) const {
    return declared_[joint];
  }

  // A declared joint's freedom, with its limits as they now are.
  JointFreedom FreedomOf(const PropertyValues& values, int joint) const;

  // Gives `value` the coordinates that a track or an edit has set, and says
  // whether there are any.
  bool Overrule(const PropertyValues& values, int joint,
                JointValue& value) const;

  // Every joint has the properties of every kind. Setting one that is not of
  // its own kind is an error.
  absl::Status CheckTracks(const Node& node) const;
  absl::Status CheckWritten(const Node& node,
                            const PropertyValues& values) const;

 private:
  struct Control {
    // Into the table of the kinds' properties.
    int row = 0;
    Slot<float> slot;
  };

  absl::Status CheckKind(const Node& node, Control control, int joint) const;

  std::vector<std::optional<JointFreedom>> declared_;
  std::vector<int> declared_joints_;
  // By kind.
  std::array<std::vector<Control>, 5> controls_;
};

// Moves joints to the coordinates that have been set.
class JointCoordinates final : public JointRule {
 public:
  explicit JointCoordinates(std::shared_ptr<const JointKinds> kinds)
      : kinds_(std::move(kinds)) {}

  const std::shared_ptr<const JointKinds>& kinds() const { return kinds_; }

  absl::Status CheckReferences(const Model& model, int node) const override;
  absl::Status Apply(const Puppet& puppet) const override;

 private:
  std::shared_ptr<const JointKinds> kinds_;
};

// Brings each declared joint to the nearest pose that its kind allows.
class JointLimits final : public JointRule {
 public:
  explicit JointLimits(std::shared_ptr<const JointKinds> kinds)
      : kinds_(std::move(kinds)) {}

  absl::Status Apply(const Puppet& puppet) const override;

 private:
  std::shared_ptr<const JointKinds> kinds_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_JOINT_KINDS_H_
