#include "core/animation/constraints.h"

#include <algorithm>
#include <cmath>

#include "core/animation/character.h"
#include "core/motion/aim.h"
#include "core/motion/euler.h"
#include "core/world/node_tree.h"

namespace kinema {
namespace {

// Something to place, and what a rule has to go by.
struct Subject {
  const Posing& posing;
  std::optional<int> target;
  Affine parent, to_parent;
  Transform local;

  template <typename T>
  T Get(Slot<T> slot, T fallback = {}) const {
    return slot ? posing.values().Get(slot) : fallback;
  }
  Affine TargetOr(const Affine& fallback) const {
    return target ? posing.PoseOf(*target) : fallback;
  }
};

Place ParentOf(const Model& model, Place place) {
  if (place.member.owner == Owner::kNode) return model.parent(place.node);
  if (place.member.owner == Owner::kJoint) {
    const Rig& rig = model.node(place.node).Find<Character>()->rig().rig;
    const int parent = rig.skeleton.parents[place.member.index];
    if (parent != kNoJoint) return {place.node, {Owner::kJoint, parent}};
  }
  return {.node = place.node};
}

Transform Follow(const LookAt& rule, const Subject& subject) {
  Transform local = subject.local;
  const Vec3 seen = subject.TargetOr({}).Point(subject.Get(rule.point));
  const Vec3 toward =
      Normalized(subject.to_parent.Point(seen) - local.position, {});
  const Vec3 axis = Normalized(subject.Get(rule.axis) * local.scale, {});
  if (toward == Vec3() || axis == Vec3()) return local;
  if (!rule.up) {
    local.rotation =
        RotationBetween(Rotate(local.rotation, axis), toward) * local.rotation;
    return local;
  }
  const bool upright = axis.x == 0 && axis.z == 0;
  const Vec3 own_up = upright ? Vec3{0, 0, -1} : Vec3{0, 1, 0};
  local.rotation =
      AimFrame(toward, subject.to_parent.Vector(subject.Get(rule.up))) *
      Conjugate(AimFrame(axis, own_up));
  return local;
}

Transform Follow(const CopyPlacement& rule, const Subject& subject) {
  const Posing& posing = subject.posing;
  const Affine target = subject.TargetOr({});
  Affine space = subject.parent;
  if (rule.local) {
    space = PoseOf(posing.model, posing.state,
                   ParentOf(posing.model,
                            posing.model.place(posing.node, *subject.target)));
  }
  const std::optional<Affine> to_space = Inverse(space);
  if (!to_space) return subject.local;
  const Affine placed = *to_space * target;
  const Transform copied = Decompose(placed);
  return {rule.position ? placed.Point(subject.Get(rule.offset))
                        : subject.local.position,
          rule.rotation ? copied.rotation : subject.local.rotation,
          rule.scale ? copied.scale : subject.local.scale};
}

// The angle from `least` to `most` that is nearest, going round the circle.
float ClampDegrees(float degrees, float least, float most) {
  const float middle = (least + most) / 2;
  return std::min(
      std::max(middle + std::remainder(degrees - middle, 360.0F), least), most);
}

// A rotation has two sets of Euler angles, and either may be the one in bounds.
Quat ClampRotation(Quat rotation, Vec3 least, Vec3 most) {
  const auto clamped = [&](Vec3 degrees) {
    const float y = ClampDegrees(degrees.y, least.y, most.y);
    // The outer angles swing wildly as the middle one passes a right angle.
    // When that one is held short, they take the tilt that they stand for
    // there.
    const float held = std::cos(Radians(y));
    const float free = std::cos(Radians(degrees.y));
    for (const int axis : {0, 2}) {
      if (held > 0.01F && held > free + 1e-4F) {
        const float tilt = std::sin(Radians(degrees[axis])) * free / held;
        degrees[axis] = Degrees(std::asin(std::clamp(tilt, -1.0F, 1.0F)));
      }
      degrees[axis] = ClampDegrees(degrees[axis], least[axis], most[axis]);
    }
    degrees.y = y;
    return FromEulerDegrees(degrees, kOrderXyz);
  };
  const Vec3 angles = ToEulerDegrees(rotation, kOrderXyz);
  const Quat first = clamped(angles);
  const Quat second = clamped({angles.x + 180, 180 - angles.y, angles.z + 180});
  return AngleBetween(first, rotation) <= AngleBetween(second, rotation)
             ? first
             : second;
}

Transform Follow(const Limit& rule, const Subject& subject) {
  Transform local = subject.local;
  if (rule.min_distance || rule.max_distance) {
    const Vec3 anchor = subject.TargetOr(subject.parent).origin;
    const Vec3 away = subject.parent.Point(local.position) - anchor;
    const float distance =
        std::min(std::max(Length(away), subject.Get(rule.min_distance)),
                 subject.Get(rule.max_distance, kInfinity));
    if (distance != Length(away)) {
      local.position =
          subject.to_parent.Point(anchor + Normalized(away) * distance);
    }
  }
  local.position = Min(Max(local.position, subject.Get(rule.min_position,
                                                       Vec3::All(-kInfinity))),
                       subject.Get(rule.max_position, Vec3::All(kInfinity)));
  if (rule.min_degrees || rule.max_degrees) {
    local.rotation = ClampRotation(
        local.rotation, subject.Get(rule.min_degrees, Vec3::All(-180)),
        subject.Get(rule.max_degrees, Vec3::All(180)));
  }
  return local;
}

}  // namespace

Transform Constraint::Apply(const Posing& posing, const Affine& parent,
                            const Transform& local) const {
  const std::optional<Affine> to_parent = Inverse(parent);
  if (!to_parent) return local;
  const Subject subject = {posing, target, parent, *to_parent, local};
  const Transform ruled =
      std::visit([&](const auto& kind) { return Follow(kind, subject); }, rule);
  const float share = posing.values().Get(weight);
  if (share == 1) return ruled;
  return {Lerp(local.position, ruled.position, share),
          Slerp(local.rotation, ruled.rotation, share),
          Lerp(local.scale, ruled.scale, share)};
}

absl::Status NodeConstraint::Move(const Posing& posing, Affine& world,
                                  Jumps& jumped, Pieces& /*pieces*/) const {
  const Affine parent = posing.ParentPose();
  const std::optional<Affine> to_parent = Inverse(parent);
  if (!to_parent || posing.values().Get(constraint_.weight) == 0) {
    return absl::OkStatus();
  }
  world = parent * ToAffine(constraint_.Apply(posing, parent,
                                              Decompose(*to_parent * world)));
  if (constraint_.target) {
    jumped.node |= HasJumped(
        posing.state, posing.model.place(posing.node, *constraint_.target));
  }
  return absl::OkStatus();
}

absl::Status JointConstraint::Apply(const Puppet& puppet) const {
  const int above = puppet.skeleton.parents[joint_];
  const Affine parent =
      above == kNoJoint ? puppet.world : puppet.world * puppet.joints[above];
  puppet.pose.Set(joint_, constraint_.Apply(puppet.posing, parent,
                                            puppet.pose.Get(joint_)));
  return absl::OkStatus();
}

}  // namespace kinema
