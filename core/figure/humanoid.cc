#include "core/figure/humanoid.h"

#include <algorithm>

#include "core/rig/posed_vertices.h"

namespace kinema::figure {
namespace {

// The cosine of 25 degrees.
constexpr float kNearlyAlong = 0.9F;

// The turn of a bone that points along `bone` and hinges about `hinge`.
Quat TurnAlong(Vec3 bone, Vec3 hinge) {
  return RotationFromAxes(hinge, -bone, Cross(hinge, -bone));
}

}  // namespace

std::array<Quat, 2> Limb::Toward(Vec3 from_root, Vec3 pole, float bend) const {
  const Vec3 along = Normalized(from_root, -kUp);
  const float span = std::clamp(
      Length(from_root), std::abs(upper - lower) + 1e-4F * length(), length());
  const Vec3 across = Normalized(Cross(pole, along), Perpendiculars(along)[0]),
             out = Cross(along, across);
  const float cosine =
      std::clamp((upper * upper + span * span - lower * lower) /
                     (2 * upper * span + 1e-20F),
                 -1.0F, 1.0F);
  const Vec3 first = along * cosine + out * std::sqrt(1 - cosine * cosine);
  return {TurnAlong(first, across * bend),
          TurnAlong(Normalized(along * span - first * upper, along),
                    across * bend)};
}

Quat RotationOf(const Skeleton& skeleton, const Pose& pose, int joint) {
  Quat rotation;
  for (; joint != kNoJoint; joint = skeleton.parents[joint])
    rotation = pose.Get(joint).rotation * rotation;
  return Normalized(rotation);
}

void TurnJoint(const Skeleton& skeleton, int joint, Quat turn, Pose& pose) {
  const Quat above = RotationOf(skeleton, pose, skeleton.parents[joint]);
  Transform local = pose.Get(joint);
  local.rotation = Normalized(Conjugate(above) * turn * above * local.rotation);
  pose.Set(joint, local);
}

std::vector<Affine> Placed(const Skeleton& skeleton, const Pose& pose) {
  std::vector<Affine> placed(skeleton.size());
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const int parent = skeleton.parents[joint];
    placed[joint] = (parent == kNoJoint ? Affine() : placed[parent]) *
                    ToAffine(pose.Get(joint));
  }
  return placed;
}

Vec3 NearestAxis(Vec3 direction) {
  const int axis = LargestAxis(Abs(direction));
  return Vec3::Axis(axis) * std::copysign(1.0F, direction[axis]);
}

Humanoid::Humanoid(const Rig& rig, const RoleJoints& joints,
                   const Pose& standing)
    : skeleton_(&rig.skeleton), joints_(joints) {
  const std::vector<Affine> placed = Placed(rig.skeleton, standing);
  const auto at = [&](int role) { return PlaceOf(placed, role); };
  is_at_rest_ = std::ranges::equal(standing.numbers(), Pose(rig).numbers());
  const bool has_legs = HasAll(kLegRoles);
  Quat body;
  if (has_legs) {
    const Vec3 pelvis = PelvisOf(placed),
               feet = Lerp(at(kFoot), at(OnSide(kFoot, kRight)), 0.5F);
    const Vec3 rise = Normalized(pelvis - feet),
               up = Dot(rise, NearestAxis(rise)) > kNearlyAlong
                        ? NearestAxis(rise)
                        : rise;
    const Vec3 forward =
        Normalized(Cross(at(kUpperLeg) - at(OnSide(kUpperLeg, kRight)), up),
                   Perpendiculars(up)[0]);
    body = RotationFromAxes(Cross(up, forward), up, forward);
    stood_ = up == NearestAxis(up) &&
             (!Has(kChest) ||
              Dot(Normalized(at(kChest) - pelvis), up) > kNearlyAlong);
    hips_from_pelvis_ = Rotate(Conjugate(body), at(kHips) - pelvis);
    for (const int side : {kLeft, kRight})
      sockets_[side] =
          Rotate(Conjugate(body), at(OnSide(kUpperLeg, side)) - pelvis);
  }
  for (int joint = 0; joint < rig.skeleton.size(); ++joint)
    binds_.push_back(Conjugate(body) *
                     RotationOf(rig.skeleton, standing, joint));
  if (Has(kHips) && Has(kChest)) {
    for (int joint = joints[kChest]; joint > joints[kHips];
         joint = rig.skeleton.parents[joint])
      spine_.insert(spine_.begin(), joint);
  }

  Arena arena;
  const std::span<const Vec3> skin =
      PoseVertices(rig, placed, rig.rest_morphs, {}, arena).positions;
  for (const int side : {kLeft, kRight}) {
    if (HasAll(ArmRoles(side)))
      arms_[side] =
          MeasureLimb(standing, placed, OnSide(kUpperArm, side), body, -1);
    if (!has_legs) continue;
    legs_[side] =
        MeasureLimb(standing, placed, OnSide(kUpperLeg, side), body, 1);
    soles_[side] = MeasureSole(placed, side, body, skin);
    stood_ =
        stood_ && Dot(at(OnSide(kUpperLeg, side)) - at(OnSide(kFoot, side)),
                      Rotate(body, kUp)) > kNearlyAlong * legs_[side].length();
  }
}

Limb Humanoid::MeasureLimb(const Pose& pose, std::span<const Affine> placed,
                           int upper, Quat body, float bend) {
  const Vec3 first = PlaceOf(placed, upper + 1) - PlaceOf(placed, upper),
             second = PlaceOf(placed, upper + 2) - PlaceOf(placed, upper + 1);
  const Vec3 a = Normalized(first), b = Normalized(second);
  // A limb that is nearly straight does not show its hinge, and is taken to
  // have swung out without a twist.
  const Quat top = Dot(a, b) < kNearlyAlong && bend < 0
                       ? TurnAlong(a, Normalized(Cross(a, b)) * bend)
                       : RotationBetween(Rotate(body, -kUp), a) * body;
  const Quat bottom = RotationBetween(a, b) * top;
  for (int i = 0; i < (bend < 0 ? 3 : 2); ++i)
    binds_[joints_[upper + i]] =
        Conjugate(i == 0 ? top : bottom) *
        RotationOf(*skeleton_, pose, joints_[upper + i]);
  return {Length(first), Length(second)};
}

Sole Humanoid::MeasureSole(std::span<const Affine> placed, int side, Quat body,
                           std::span<const Vec3> skin) const {
  const float leg = legs_[side].length();
  const Vec3 ankle = PlaceOf(placed, OnSide(kFoot, side));
  const bool has_toes = Has(OnSide(kToes, side));
  const Vec3 ball = has_toes
                        ? Rotate(Conjugate(body),
                                 PlaceOf(placed, OnSide(kToes, side)) - ankle)
                        : Vec3{0, -0.09F, 0.2F} * leg;
  Bounds foot;
  for (const Vec3 vertex : skin) {
    const Vec3 own = Rotate(Conjugate(body), vertex - ankle);
    if (own.y < 0 && Length(own) < 0.7F * leg &&
        std::abs(own.x) < std::abs(sockets_[side].x))
      foot.Grow(own);
  }
  if (foot.empty())
    foot = {{0, ball.y, -0.08F * leg},
            {0, 0, ball.z + (has_toes ? 0.085F * leg : 0)}};
  const float sole = std::min(foot.min.y, -0.02F * leg);
  const Vec3 tip = {ball.x, sole, std::max(foot.max.z, has_toes ? ball.z : 0)};
  // A heel is round.
  return {{0, sole, 0.75F * foot.min.z}, has_toes ? ball : tip, tip};
}

bool Humanoid::HasAll(std::span<const int> roles) const {
  return std::ranges::all_of(roles, [&](int role) { return Has(role); });
}

Vec3 Humanoid::PelvisOf(std::span<const Affine> placed) const {
  return Lerp(PlaceOf(placed, kUpperLeg),
              PlaceOf(placed, OnSide(kUpperLeg, kRight)), 0.5F);
}

Quat Humanoid::TurnOf(const Pose& pose, int role) const {
  return RotationOf(*skeleton_, pose, joints_[role]) *
         Conjugate(binds_[joints_[role]]);
}

void Humanoid::SetJoint(Pose& pose, int joint, Quat turn, float weight) const {
  Transform local = pose.Get(joint);
  const Quat wanted = Normalized(
      Conjugate(RotationOf(*skeleton_, pose, skeleton_->parents[joint])) *
      turn * binds_[joint]);
  local.rotation = weight < 1 ? Slerp(local.rotation, wanted, weight) : wanted;
  pose.Set(joint, local);
}

void Humanoid::Set(Pose& pose, int role, Quat turn, float weight) const {
  if (Has(role)) SetJoint(pose, joints_[role], turn, weight);
}

void Humanoid::Add(Pose& pose, int role, Quat turn) const {
  if (Has(role)) Set(pose, role, TurnOf(pose, role) * turn);
}

void Humanoid::SetTorso(Pose& pose, std::span<const Affine> placed, Vec3 pelvis,
                        Quat hips, Quat chest) const {
  const int joint = joints_[kHips], parent = skeleton_->parents[joint];
  Transform local = pose.Get(joint);
  local.position = pelvis + Rotate(hips, hips_from_pelvis_);
  if (parent != kNoJoint)
    local.position =
        Inverse(placed[parent]).value_or(Affine()).Point(local.position);
  pose.Set(joint, local);
  SetJoint(pose, joint, hips, 1);
  for (size_t i = 0; i < spine_.size(); ++i)
    SetJoint(
        pose, spine_[i],
        Slerp(hips, chest,
              static_cast<float>(i + 1) / static_cast<float>(spine_.size())),
        1);
}

}  // namespace kinema::figure
