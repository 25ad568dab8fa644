// Any humanoid rig, posed in one common way.
//
// A role's turn is its rotation in the model's space from that of a figure who
// stands upright, faces +Z and lets the arms hang. Knees and elbows then hinge
// about X, whatever the rig's own axes and rest pose.

#ifndef KINEMA_CORE_FIGURE_HUMANOID_H_
#define KINEMA_CORE_FIGURE_HUMANOID_H_

#include <array>
#include <span>
#include <vector>

#include "core/base/isometry.h"
#include "core/base/smooth_step.h"
#include "core/figure/roles.h"
#include "core/rig/pose.h"

namespace kinema::figure {

inline constexpr Vec3 kLeftward = {1, 0, 0}, kUp = {0, 1, 0},
                      kForward = {0, 0, 1};

// The roles without which a figure cannot stand.
inline constexpr std::array<int, 7> kLegRoles = {kHips,
                                                 kUpperLeg,
                                                 kLowerLeg,
                                                 kFoot,
                                                 OnSide(kUpperLeg, kRight),
                                                 OnSide(kLowerLeg, kRight),
                                                 OnSide(kFoot, kRight)};
constexpr std::array<int, 3> ArmRoles(int side) {
  return {OnSide(kUpperArm, side), OnSide(kLowerArm, side),
          OnSide(kHand, side)};
}

// Two bones with a hinge between.
struct Limb {
  float length() const { return upper + lower; }
  // The turns of both, with the knee toward `pole`. For an elbow, `bend` is -1.
  std::array<Quat, 2> Toward(Vec3 from_root, Vec3 pole, float bend = 1) const;

  float upper = 0, lower = 0;
};

// From the ankle, when the foot is flat. The ball is the joint of the toes.
struct Sole {
  Vec3 heel, ball, tip;
};

class Humanoid {
 public:
  // Measures the rig in a pose in which it stands. The rig must outlive this.
  Humanoid(const Rig& rig, const RoleJoints& joints, const Pose& standing);

  const Skeleton& skeleton() const { return *skeleton_; }
  const RoleJoints& joints() const { return joints_; }
  bool Has(int role) const { return joints_[role] != kNoJoint; }
  bool HasAll(std::span<const int> roles) const;
  // Whether it was upright in that pose, on straight legs.
  bool stood() const { return stood_; }
  // If not, the rest pose is no use even for the joints that a rule would leave
  // alone.
  bool stands_at_rest() const { return stood_ && is_at_rest_; }

  const Limb& leg(int side) const { return legs_[side]; }
  const Limb& arm(int side) const { return arms_[side]; }
  const Sole& sole(int side) const { return soles_[side]; }
  float leg_length() const {
    return (legs_[0].length() + legs_[1].length()) / 2;
  }
  float ankle_height() const { return -soles_[0].heel.y; }
  // From the pelvis, which is the point between the two.
  Vec3 socket(int side) const { return sockets_[side]; }
  // From above the hips to the chest.
  std::span<const int> spine() const { return spine_; }

  Vec3 PlaceOf(std::span<const Affine> placed, int role) const {
    return placed[joints_[role]].origin;
  }
  Vec3 PelvisOf(std::span<const Affine> placed) const;
  // The role must have a joint.
  Quat TurnOf(const Pose& pose, int role) const;

  // These two leave a role alone that has no joint. Set parents first.
  void Set(Pose& pose, int role, Quat turn, float weight = 1) const;
  void Add(Pose& pose, int role, Quat turn) const;
  // The spine shares the way from one turn to the other. `placed` need only be
  // right above the hips.
  void SetTorso(Pose& pose, std::span<const Affine> placed, Vec3 pelvis,
                Quat hips, Quat chest) const;

 private:
  Limb MeasureLimb(const Pose& pose, std::span<const Affine> placed, int upper,
                   Quat body, float bend);
  Sole MeasureSole(std::span<const Affine> placed, int side, Quat body,
                   std::span<const Vec3> skin) const;
  void SetJoint(Pose& pose, int joint, Quat turn, float weight) const;

  const Skeleton* skeleton_;
  RoleJoints joints_;
  // For each joint, its rotation in the model's space when its turn is none.
  std::vector<Quat> binds_;
  std::vector<int> spine_;
  std::array<Limb, 2> legs_, arms_;
  std::array<Sole, 2> soles_;
  std::array<Vec3, 2> sockets_;
  Vec3 hips_from_pelvis_;
  bool stood_ = false, is_at_rest_ = false;
};

// In the model's space. None for kNoJoint.
Quat RotationOf(const Skeleton& skeleton, const Pose& pose, int joint);
// Turns a joint and all under it about an axis of the model's space.
void TurnJoint(const Skeleton& skeleton, int joint, Quat turn, Pose& pose);
// From each joint's space to the model's.
std::vector<Affine> Placed(const Skeleton& skeleton, const Pose& pose);

// The axis, either way, that is nearest to a direction.
Vec3 NearestAxis(Vec3 direction);

// From 0 to 1 and level at both ends, as `value` goes from one bound to the
// other.
inline float Ramp(float from, float to, float value) {
  return SmoothStep((value - from) / (to - from));
}

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_HUMANOID_H_
