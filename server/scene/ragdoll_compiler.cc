#include "server/scene/ragdoll_compiler.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "core/animation/joint_kinds.h"
#include "core/rig/clip_sampling.h"
#include "core/rigid/ragdoll/ragdoll_plan.h"
#include "server/scene/clip_choice.h"
#include "server/scene/derived_rig.h"
#include "server/scene/play_compiler.h"
#include "server/scene/property_reader.h"
#include "server/scene/rig_source.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

void SampleClip(const Clip& clip, const ClipChoice& choice, size_t most,
                const Pose& rest, std::vector<Pose>& poses) {
  constexpr double kPosesPerSecond = 30;
  double end = choice.start;
  for (const Clip::Timeline& timeline : clip.timelines()) {
    end = std::max<double>(end, timeline.times.back());
  }
  const double seconds = choice.end.value_or(end) - choice.start;
  const auto count = static_cast<int>(
      std::min(2 + seconds * kPosesPerSecond, static_cast<double>(most)));
  for (int i = 0; i < count; ++i) {
    BlendClip(clip, choice.start + seconds * i / std::max(count - 1, 1), 1,
              poses.emplace_back(rest));
  }
}

// Poses spread over the clips that the node plays, which have been compiled.
std::vector<Pose> SamplePlay(const v1::Play& play, const RigSource& rig,
                             CompileContext& context) {
  constexpr size_t kMostPoses = 1024, kMostJointsInAll = 200'000;
  std::vector<ClipChoice> choices;
  ForEachClip(play, [&](const ClipChoice& one) { choices.push_back(one); });
  const size_t joints = rig.posable->rig.skeleton.size();
  const size_t budget = std::min(kMostPoses, kMostJointsInAll / joints);
  std::vector<Pose> poses;
  for (const ClipChoice& choice : choices) {
    const auto clip = LoadClip(choice, rig, context);
    if (!clip.ok() || poses.size() >= budget) continue;
    SampleClip(**clip, choice, std::max<size_t>(budget / choices.size(), 1),
               rig.posable->rest, poses);
  }
  return poses;
}

std::vector<RagdollJoint> DescribeJoints(const v1::Node& source,
                                         const formats::Robot* robot,
                                         const Node& node) {
  std::vector<RagdollJoint> joints(node.joint_count());
  const auto* coordinates = node.Find<JointCoordinates>();
  if (coordinates == nullptr) return joints;
  const JointKinds& kinds = *coordinates->kinds();
  for (const int joint : kinds.declared_joints()) {
    joints[joint].freedom = kinds.declared(joint);
  }
  if (robot == nullptr) return joints;

  std::vector<bool> from_scene(joints.size());
  for (const v1::SkeletonJoint& joint : source.model().joints()) {
    from_scene[node.FindJoint(joint.name())->index] = true;
  }
  const auto keeps_its_kind = [&](int joint) {
    return kinds.declared(joint)->kind == robot->links[joint].freedom.kind;
  };
  for (int i = 0; i < std::ssize(joints); ++i) {
    const formats::RobotLink& link = robot->links[i];
    RagdollJoint& joint = joints[i];
    joint.mass = link.mass;
    joint.damping = link.damping;
    joint.friction = link.friction;
    if (link.mimic && keeps_its_kind(i) && keeps_its_kind(link.mimic->leader)) {
      joint.mimic = {link.mimic->leader, link.mimic->multiplier,
                     link.mimic->offset};
    }
    // URDF has no way to limit a ball, so it gets a ragdoll's usual cone.
    if (link.freedom.kind == JointKind::kBall && !link.passive &&
        !from_scene[i]) {
      joint.freedom.reset();
      joint.must_move = true;
    }
  }
  return joints;
}

absl::StatusOr<RagdollPlan> Plan(const v1::Node& source, const RigSource& rig,
                                 CompileContext& context, const Node& node) {
  const v1::Ragdoll& given = source.ragdoll();
  ValueReader read;
  const Vec3 scale =
      source.has_scale() ? read.Extent("scale", source.scale()) : Vec3::All(1);
  if (scale.x <= 0 || scale != Vec3::All(scale.x)) {
    read.Fail("scale", Invalid("must be positive and the same every way for a "
                               "ragdoll"));
  }
  const std::vector<RagdollJoint> joints =
      DescribeJoints(source, rig.robot.get(), node);
  const std::vector<Pose> poses = source.has_play()
                                      ? SamplePlay(source.play(), rig, context)
                                      : std::vector<Pose>();
  RagdollSource figure = {.skeleton = rig.posable->rig.skeleton,
                          .solids = node.collider->joint_solids,
                          .joints = joints,
                          .poses = poses,
                          .bare_bones = rig.posable->rig.parts.empty(),
                          .scale = scale.x};
  constexpr Range kWeight = {1e-6, 1e9};
  if (given.has_mass()) {
    figure.mass = read.Number("ragdoll.mass", given.mass(), kWeight);
  }
  if (given.has_density()) {
    figure.density = read.Number("ragdoll.density", given.density(), kWeight);
    if (given.has_mass()) {
      read.Fail("ragdoll.density", Invalid("cannot go with `mass`"));
    } else if (rig.robot && std::ranges::any_of(joints, [](const auto& joint) {
                 return joint.mass.mass > 0;
               })) {
      context.Warn("ragdoll.density",
                   "counts only for links whose mass the file does not give");
    }
  }
  KINEMA_RETURN_IF_ERROR(read.status());
  return InField("ragdoll", PlanRagdoll(figure));
}

absl::Status AddProperties(const v1::Ragdoll& given, PropertyTable& properties,
                           ArticulationDescription& description) {
  ValueReader read;
  PropertyReader add("ragdoll", properties, read);
  description.velocity = read.Vector("ragdoll.velocity", given.velocity());
  description.angular_velocity =
      read.Vector("ragdoll.angular_velocity", given.angular_velocity());
  description.self_collision =
      !given.has_self_collision() || given.self_collision();
  description.can_sleep =
      add.Flag("can_sleep", !given.has_can_sleep() || given.can_sleep());
  description.kinematic = add.Flag("kinematic", given.kinematic());
  description.strength = add.Number("strength", given.strength(), kZeroToOne);
  description.support = add.Number("support", given.support(), kZeroToOne);
  return read.status();
}

}  // namespace

absl::Status CompileRagdoll(const v1::Node& source, CompileContext& context,
                            Node& node) {
  if (!source.has_ragdoll()) return absl::OkStatus();
  for (const auto& [field, given] :
       {std::pair("rigid", source.has_rigid()),
        std::pair("copies", source.has_copies())}) {
    if (given) return InField(field, Invalid("cannot go with a ragdoll"));
  }
  if (!source.has_model() && !source.has_skeleton()) {
    return InField("ragdoll", Invalid("needs a skeleton or a model"));
  }
  KINEMA_ASSIGN_OR_RETURN(const RigSource* rig, ReadRig(source, context));
  KINEMA_ASSIGN_OR_RETURN(RagdollPlan plan, Plan(source, *rig, context, node));
  const Skeleton& skeleton = rig->posable->rig.skeleton;
  KINEMA_RETURN_IF_ERROR(InField(
      "ragdoll",
      context.Reserve(
          1, ArticulationBytes(plan.description.links.size(), skeleton.size()),
          "ragdoll")));
  KINEMA_RETURN_IF_ERROR(
      AddProperties(source.ragdoll(), node.properties, plan.description));
  node.collider->joint_solids = std::move(plan.solids);
  return InField("ragdoll",
                 AddArticulation(std::move(plan.description), skeleton, node));
}

}  // namespace kinema::scene
