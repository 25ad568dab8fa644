#include "server/scene/figure_compiler.h"

#include <algorithm>

#include "core/figure/body_forces.h"
#include "core/figure/reach.h"
#include "core/figure/retarget.h"
#include "core/figure/walk.h"
#include "server/scene/clip_choice.h"
#include "server/scene/derived_rig.h"
#include "server/scene/property_reader.h"

namespace kinema::scene {
namespace {

struct MeasuredRig {
  std::shared_ptr<const PosableRig> rig;
  figure::Humanoid figure;
};

struct SharedHumanoids {
  std::map<const RigSource*, std::shared_ptr<const MeasuredRig>> of_rig;
};

// At rest, or if it does not stand then, in its own first clip.
absl::StatusOr<figure::Humanoid> Measure(const RigSource& source,
                                         const figure::RoleJoints& joints,
                                         CompileContext& context) {
  constexpr float kSecondsSearched = 20;
  figure::Humanoid at_rest(source.posable->rig, joints, source.posable->rest);
  if (at_rest.stood() || !at_rest.HasAll(figure::kLegRoles) || !source.file ||
      source.file->clips.empty())
    return at_rest;
  KINEMA_ASSIGN_OR_RETURN(const ClipPart own,
                          ChooseClipPart({}, "", source, context));
  return figure::MeasureInClip(
      {source.posable->rig, joints, own.clip(),
       std::min(static_cast<float>(own.duration()), kSecondsSearched)});
}

std::vector<int> ReferToAll(
    const google::protobuf::RepeatedPtrField<std::string>& names,
    const std::string& field, Node& node) {
  std::vector<int> references;
  for (const std::string& name : names)
    references.push_back(node.Refer(Reference::Use::kPosing,
                                    Indexed(field, references.size()), name));
  return references;
}

bool IsMovedOtherwise(const v1::Node& source) {
  return source.has_follow() || source.play().has_root_motion() ||
         std::ranges::any_of(source.tracks(), [](const v1::Track& track) {
           return track.joint().empty() &&
                  track.property().starts_with("position");
         });
}

absl::Status CompileOneReach(const v1::Node& source, int index,
                             CompileContext& context, Node& node) {
  const v1::Reach& given = source.reach(index);
  const std::string field = Indexed("reach", index);
  const int side =
      given.side() == v1::BODY_SIDE_LEFT ? figure::kLeft : figure::kRight;
  if (index > 1 ||
      (index == 1 && (source.reach(0).side() == v1::BODY_SIDE_LEFT) ==
                         (side == figure::kLeft)))
    return InField(field + ".side", Invalid("that arm already has a reach"));
  if (given.target().empty())
    return InField(field + ".target", Invalid("is needed"));
  if (index > 0 && given.has_torso_degrees())
    return InField(field + ".torso_degrees",
                   Invalid("is only for the first reach"));
  KINEMA_ASSIGN_OR_RETURN(
      auto humanoid,
      HumanoidOf(source, field, figure::ArmRoles(side), context));
  ValueReader read;
  PropertyReader add(field, node.properties, read);
  figure::ReachSettings settings = {
      .side = side,
      .target = node.Refer(Reference::Use::kPosing, field + ".target",
                           given.target()),
      .avoid = ReferToAll(given.avoid(), field + ".avoid", node),
      .clearance = add.Number("clearance",
                              given.has_clearance() ? given.clearance() : 0.04,
                              {1e-4, 100}),
      .speed = add.Number("speed", given.has_speed() ? given.speed() : 1,
                          {1e-4, 1e4}),
      .torso_degrees = add.Number(
          "torso_degrees",
          given.has_torso_degrees() || index > 0 ? given.torso_degrees() : 45,
          {0, index > 0 ? 0.0 : 120}),
      .load = add.Number("load", given.load(), {0, 1e4}),
      .shoulder_strength = add.Number(
          "shoulder_strength",
          given.has_shoulder_strength() ? given.shoulder_strength() : 60,
          {.min = 0.01}),
      .elbow_strength =
          add.Number("elbow_strength",
                     given.has_elbow_strength() ? given.elbow_strength() : 55,
                     {.min = 0.01}),
      .back_strength =
          add.Number("back_strength",
                     given.has_back_strength() ? given.back_strength() : 200,
                     {.min = 0.01}),
      .weight = add.Number("weight", given.has_weight() ? given.weight() : 1,
                           kZeroToOne),
      .orients = given.orient()};
  if (given.has_elbow_degrees())
    settings.elbow_degrees =
        add.Number("elbow_degrees", given.elbow_degrees(), {-180, 180});
  AddRule(
      std::make_shared<figure::Reach>(std::move(humanoid), std::move(settings),
                                      index, source.reach_size()),
      node);
  return read.status();
}

}  // namespace

std::vector<int> MorphsNamed(const Rig& rig, std::string_view name) {
  std::vector<int> morphs;
  for (int i = 0; i < std::ssize(rig.morph_names); ++i) {
    if (rig.morph_names[i] == name) morphs.push_back(i);
  }
  return morphs;
}

absl::StatusOr<std::shared_ptr<const figure::Humanoid>> HumanoidOf(
    const RigSource& rig, std::span<const int> needed,
    CompileContext& context) {
  std::shared_ptr<const MeasuredRig>& measured =
      context.Shared<SharedHumanoids>().of_rig[&rig];
  if (!measured) {
    KINEMA_ASSIGN_OR_RETURN(
        const figure::RoleJoints joints,
        figure::FindRoles(rig.posable->rig.skeleton, rig.roles));
    KINEMA_ASSIGN_OR_RETURN(figure::Humanoid humanoid,
                            Measure(rig, joints, context));
    measured = std::make_shared<const MeasuredRig>(
        MeasuredRig{rig.posable, std::move(humanoid)});
  }
  const figure::Humanoid& humanoid = measured->figure;
  KINEMA_RETURN_IF_ERROR(
      figure::RequireRoles(humanoid.joints(), needed,
                           rig.file ? "model.humanoid" : "skeleton.humanoid"));
  for (const int side : {figure::kLeft, figure::kRight}) {
    for (const auto& [role, limb] :
         {std::pair(figure::kUpperLeg, humanoid.leg(side)),
          {figure::kUpperArm, humanoid.arm(side)}}) {
      if (std::ranges::count(needed, figure::OnSide(role, side)) > 0 &&
          !(std::min(limb.upper, limb.lower) > 1e-6F))
        return Invalid("needs bones of some length from {} on",
                       figure::NameOfRole(figure::OnSide(role, side)));
    }
  }
  return std::shared_ptr<const figure::Humanoid>(measured, &humanoid);
}

absl::StatusOr<std::shared_ptr<const figure::Humanoid>> HumanoidOf(
    const v1::Node& source, std::string_view field, std::span<const int> needed,
    CompileContext& context) {
  KINEMA_ASSIGN_OR_RETURN(const RigSource* rig,
                          ReadRigFor(source, field, context));
  return InField(field, HumanoidOf(*rig, needed, context));
}

absl::Status CompileWalk(const v1::Node& source, CompileContext& context,
                         Node& node) {
  if (!source.has_walk()) return absl::OkStatus();
  const v1::Walk& given = source.walk();
  KINEMA_ASSIGN_OR_RETURN(
      auto humanoid, HumanoidOf(source, "walk", figure::kLegRoles, context));
  if (!humanoid->stood())
    context.Warn(
        "walk",
        "the rig stands upright neither at rest nor in a clip, so its feet and "
        "trunk may be turned wrongly");

  ValueReader read;
  PropertyReader add("walk", node.properties, read);
  AddRule(
      std::make_shared<figure::Walk>(figure::WalkSettings{
          .figure = std::move(humanoid),
          .speed = add.Number("speed",
                              given.has_speed() || IsMovedOtherwise(source)
                                  ? given.speed()
                                  : 1.3,
                              {-1e4, 1e4}),
          .stride = add.Number(
              "stride", given.has_stride() ? given.stride() : 1, {0.25, 1.5}),
          .arm_swing =
              add.Number("arm_swing",
                         given.has_arm_swing() ? given.arm_swing() : 1, {0, 4}),
          .sway =
              add.Number("sway", given.has_sway() ? given.sway() : 1, {0, 4}),
          .ground = ReferToAll(given.ground(), "walk.ground", node),
          .telescopes = given.method() == v1::WALK_METHOD_TELESCOPING,
          .leaves_arms = given.leave_arms()}),
      node);
  return read.status();
}

absl::Status CompileReach(const v1::Node& source, CompileContext& context,
                          Node& node) {
  for (int i = 0; i < source.reach_size(); ++i)
    KINEMA_RETURN_IF_ERROR(CompileOneReach(source, i, context, node));
  return absl::OkStatus();
}

absl::Status CompileBodyForces(const v1::Node& source, CompileContext& context,
                               Node& node) {
  if (!source.has_body_forces()) return absl::OkStatus();
  std::vector<int> needed(figure::kLegRoles.begin(), figure::kLegRoles.end());
  for (const int side : {figure::kLeft, figure::kRight})
    std::ranges::copy(figure::ArmRoles(side), std::back_inserter(needed));
  KINEMA_ASSIGN_OR_RETURN(auto humanoid,
                          HumanoidOf(source, "body_forces", needed, context));
  ValueReader read;
  AddRule(std::make_shared<figure::BodyForces>(
              std::move(humanoid),
              PropertyReader("body_forces", node.properties, read)
                  .Number("mass",
                          source.body_forces().has_mass()
                              ? source.body_forces().mass()
                              : 70,
                          kPositive),
              !source.has_walk()),
          node);
  return read.status();
}

}  // namespace kinema::scene
