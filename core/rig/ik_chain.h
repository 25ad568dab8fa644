// The joints that inverse kinematics moves, and how far they are from their
// targets. All is in the space of the first joint's parent.

#ifndef KINEMA_CORE_RIG_IK_CHAIN_H_
#define KINEMA_CORE_RIG_IK_CHAIN_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "core/base/arena.h"
#include "core/base/quad.h"
#include "core/base/transform.h"
#include "core/rig/joint_freedom.h"

namespace kinema {

struct IkLink {
  // An earlier link, or -1 for the first.
  int parent = -1;
  // A bit for each target that it may move for.
  uint32_t targets = 0;
  JointFreedom freedom;
  // Gives what the freedom leaves alone.
  Transform local;

  bool Serves(size_t target) const { return ((targets >> target) & 1U) != 0; }
};

struct IkTarget {
  // Among the links. Only a pole and the two-bone method need a middle.
  int root = 0, middle = 0, effector = 0;
  Vec3 effector_point;
  Vec3 position;
  Quat rotation;
  float position_weight = 1, rotation_weight = 0;
  // A distance and an angle.
  float tolerance = 1e-4F, angle_tolerance = 1e-3F;
  std::optional<Vec3> pole;
  // How far the middle may swing toward the pole in this solve.
  float most_swivel = kInfinity;
};

// What is left to do for one target. A part without weight is zero.
struct IkMiss {
  using Scalar = float;
  Vec3 offset, turn;
};

// A tree of links, of which each is an ancestor of some effector. Its arrays
// come from an arena.
//
// Errors and steps are scaled so that a radian counts as much as `unit()` of
// length, which makes a solve the same at any size.
class IkChain {
 public:
  // `values`, one for each link, is the start, and is changed in place.
  IkChain(std::span<const IkLink> links, std::span<const IkTarget> targets,
          std::span<JointValue> values, Arena& arena);

  std::span<const IkLink> links() const { return links_; }
  std::span<const IkTarget> targets() const { return targets_; }
  std::span<const JointValue> values() const { return values_; }
  // The longest that the chain is from the first joint to an effector's point.
  float reach() const { return reach_; }
  float unit() const { return unit_; }

  // Each of these places the links and measures the misses anew.
  void SetValues(std::span<const JointValue> values);
  void SetValue(int link, const JointValue& value);
  // By an amount along each axis of the last Linearize.
  void Move(std::span<const float> step);
  // Turns a ball about a unit axis, as far as its limits allow.
  void TurnBall(int link, Vec3 axis, float angle);
  // Along one of a link's axes as they now are, in radians or the chain's
  // units.
  void MoveAlong(int link, int axis, float amount);

  Affine frame(int link) const {
    const auto& [basis, origin, axis] = placed_[link + 1];
    return {quad::Store(basis[0]), quad::Store(basis[1]), quad::Store(basis[2]),
            quad::Store(origin)};
  }
  Vec3 Tip(const IkTarget& target) const {
    return frame(target.effector).Point(target.effector_point);
  }
  Quat Orientation(int link) const;
  // One of a link's axes as it now is, in the chain's space and units.
  JointAxis AxisOf(int link, int axis) const;
  // Whether moving a link can change any miss.
  bool Matters(int link) const;

  std::span<const IkMiss> misses() const { return misses_; }
  bool met() const { return met_; }
  // The length of `error()`.
  double distance() const { return distance_; }
  // The weighted misses, with three lanes for each part that has weight.
  std::span<const quad::Quad> error() const { return error_; }

  // Brings the Jacobian and the room along each axis up to the present values.
  void Linearize();
  int axis_count() const { return static_cast<int>(axes_.size()); }
  int first_axis(int link) const { return first_axes_[link]; }
  // Column by column, each as long as `error()`.
  std::span<const quad::Quad> jacobian() const { return jacobian_; }
  // With directions in the chain's space, and room in the units of a step.
  std::span<const JointAxis> axes() const { return axes_; }
  // The step that leads toward other values.
  void StepToward(std::span<const JointValue> values,
                  std::span<float> step) const;

 private:
  struct RowScales {
    float position = 0, rotation = 0;
  };

  // Rodrigues' formula makes a hinge's matrix linear in its angle's cosine and
  // sine, which spares the commonest joint of long chains its quaternions.
  struct HingeParts {
    quad::Quad axis, position;
    quad::Matrix fixed, cosine, sine;
  };

  // A link's frame, with the axis that it turns about if it is a hinge.
  struct Placed {
    quad::Matrix basis;
    quad::Quad origin, axis;
  };

  void PrepareHinge(size_t link);
  void MeasureReach();
  void Place(int first_link);
  void MeasureMisses();
  quad::Quad TurnTo(const IkTarget& target) const;
  // Also gives the joint's own units in one of the chain's.
  JointAxis ToChainSpace(int link, JointAxis axis, float& gear) const;

  std::span<const IkLink> links_;
  std::span<const IkTarget> targets_;
  std::span<JointValue> values_;
  // The identity, and then each link's.
  std::span<Placed> placed_;
  // By link.
  std::span<HingeParts> hinges_;
  // Of the hinges' angles, by four links.
  std::span<quad::CosinesAndSines> turns_;
  std::span<quad::Quad> tips_;
  std::span<IkMiss> misses_;
  std::span<RowScales> scales_;
  std::span<int> first_axes_;
  std::span<JointAxis> local_axes_, axes_;
  std::span<float> gears_;
  std::span<quad::Quad> error_, jacobian_;
  float reach_ = 0, unit_ = 1;
  double distance_ = 0;
  bool met_ = false;
  bool scaled_ = false;
};

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_IK_CHAIN_H_
