// Rules that place a node or a joint by another. Their fields mean what those
// of the scene's `constraints` do.

#ifndef KINEMA_CORE_ANIMATION_CONSTRAINTS_H_
#define KINEMA_CORE_ANIMATION_CONSTRAINTS_H_

#include <optional>
#include <variant>

#include "core/animation/joint_rule.h"
#include "core/base/transform.h"
#include "core/world/properties.h"
#include "core/world/system.h"

namespace kinema {

struct LookAt {
  Slot<Vec3> point, axis;
  // Without one, it turns as little as it can.
  Slot<Vec3> up;
};

struct CopyPlacement {
  bool position = false, rotation = false, scale = false;
  bool local = false;
  Slot<Vec3> offset;
};

// It has only the slots of the bounds that were given.
struct Limit {
  Slot<Vec3> min_position, max_position;
  Slot<Vec3> min_degrees, max_degrees;
  Slot<float> min_distance, max_distance;
};

struct Constraint {
  std::variant<LookAt, CopyPlacement, Limit> rule;
  Slot<float> weight;
  // Among the node's references.
  std::optional<int> target;

  // Where something at `local` goes, in a parent that is at `parent`.
  Transform Apply(const Posing& posing, const Affine& parent,
                  const Transform& local) const;
};

class NodeConstraint final : public Component {
 public:
  explicit NodeConstraint(const Constraint& constraint)
      : constraint_(constraint) {}

  absl::Status Move(const Posing& posing, Affine& world, Jumps& jumped,
                    Pieces& pieces) const override;

 private:
  Constraint constraint_;
};

class JointConstraint final : public JointRule {
 public:
  JointConstraint(const Constraint& constraint, int joint)
      : constraint_(constraint), joint_(joint) {}

  absl::Status Apply(const Puppet& puppet) const override;

 private:
  Constraint constraint_;
  int joint_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_CONSTRAINTS_H_
