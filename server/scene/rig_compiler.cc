#include "server/scene/rig_compiler.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/animation/character.h"
#include "core/animation/joint_solids.h"
#include "core/base/names.h"
#include "core/base/status.h"
#include "core/rig/posed_vertices.h"
#include "server/scene/derived_rig.h"
#include "server/scene/play_compiler.h"
#include "server/scene/rig_source.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

struct SharedSolids {
  std::map<const RigSource*, std::optional<std::vector<JointSolid>>> of_rig;
};

// What each node needs for itself, which for vertices is only when it is asked
// for them.
absl::Status ReserveCharacter(const RigSource& source,
                              CompileContext& context) {
  constexpr uint64_t kBytesPerJoint = 192;
  constexpr uint64_t kBytesPerMorph = 256;
  const Rig& rig = source.posable->rig;
  KINEMA_RETURN_IF_ERROR(
      context.Reserve(rig.skeleton.size(), kBytesPerJoint, "joints"));
  KINEMA_RETURN_IF_ERROR(
      context.Reserve(static_cast<double>(rig.morph_names.size()),
                      kBytesPerMorph, "morph targets"));
  return context.Reserve(static_cast<double>(source.vertex_count),
                         2 * sizeof(Vec3), "vertices");
}

absl::StatusOr<std::vector<MorphControl>> CompileMorphs(
    const v1::Model& model, const Rig& rig, PropertyTable& properties) {
  NameList names;
  std::vector<MorphControl> controls;
  std::vector<float> weights;
  for (size_t i = 0; i < rig.morph_names.size(); ++i) {
    const int index = names.Find(rig.morph_names[i]).value_or(names.size());
    if (names.Add(rig.morph_names[i])) {
      controls.emplace_back();
      weights.push_back(rig.rest_morphs[i]);
    }
    controls[index].targets.push_back(static_cast<int>(i));
  }
  ValueReader read;
  // In order, so that the same scene always gets the same error.
  for (const auto& [name, weight] : std::map<std::string, double>(
           model.morphs().begin(), model.morphs().end())) {
    const std::string field = JoinPath("morphs", name);
    const std::optional<int> index = names.Find(name);
    if (!index) {
      return InField(
          field, names.size() == 0
                     ? Invalid("the model has no morph targets")
                     : Invalid("no morph target is named {}{}", Quoted(name),
                               SuggestName(name, names.all())));
    }
    weights[*index] = read.Number(field, weight);
    controls[*index].given = true;
  }
  KINEMA_RETURN_IF_ERROR(read.status());
  for (int i = 0; i < names.size(); ++i) {
    controls[i].weight = properties.Add("model.morphs." + names[i], weights[i]);
  }
  return controls;
}

std::vector<JointSolid> SolidsOf(const formats::Robot& robot) {
  std::vector<JointSolid> solids;
  for (int joint = 0; joint < std::ssize(robot.links); ++joint) {
    for (const ShapePart& part : robot.links[joint].solids) {
      solids.push_back(
          {joint, part.placement.Scaled(), part.shape, part.surface});
    }
  }
  return solids;
}

// An articulation can have masses and shapes of its own, so it needs no solids.
absl::Status CompileSolids(const RigSource& source, bool articulated,
                           CompileContext& context, NodeCollider& collider) {
  constexpr uint64_t kBytesPerTriangle = 72;
  if (collider.hollow) {
    return InField("hollow", Invalid("cannot go with a model or a skeleton"));
  }
  if (source.robot) {
    collider.joint_solids = SolidsOf(*source.robot);
    return articulated || !collider.joint_solids.empty()
               ? absl::OkStatus()
               : Invalid("finds no <collision> in the robot's file");
  }
  auto& solids = context.Shared<SharedSolids>().of_rig[&source];
  if (!solids) {
    const Rig& rig = source.posable->rig;
    KINEMA_RETURN_IF_ERROR(
        context.Reserve(static_cast<double>(CountTriangles(rig)),
                        kBytesPerTriangle, "solid triangles"));
    solids = MakeJointSolids(rig);
  }
  if (solids->empty() && !articulated) {
    return Invalid("finds no triangles or bones to make solid");
  }
  collider.joint_solids = *solids;
  return absl::OkStatus();
}

absl::Status CompileCharacter(const v1::Node& source, CompileContext& context,
                              Node& node) {
  const std::string_view field = source.has_model() ? "model" : "skeleton";
  KINEMA_ASSIGN_OR_RETURN(const RigSource* rig_source,
                          ReadRig(source, context));
  KINEMA_RETURN_IF_ERROR(
      InField(field, ReserveCharacter(*rig_source, context)));
  const std::shared_ptr<const PosableRig>& posable = rig_source->posable;

  Mixer mixer;
  if (source.has_play() || source.has_capture()) {
    KINEMA_ASSIGN_OR_RETURN(
        mixer, CompilePlay(source.play(), *rig_source, context, node));
  }
  KINEMA_ASSIGN_OR_RETURN(
      std::vector<MorphControl> morphs,
      InField("model",
              CompileMorphs(source.model(), posable->rig, node.properties)));
  if (node.collider) {
    KINEMA_RETURN_IF_ERROR(InField(
        "collider", CompileSolids(*rig_source, source.has_articulation(),
                                  context, *node.collider)));
  }
  const Skeleton& skeleton = posable->rig.skeleton;
  node.joints = {posable, &skeleton.names};
  auto character = std::make_shared<Character>(
      posable, JointControls::Add(skeleton, node.properties), std::move(morphs),
      std::move(mixer));
  if (source.model().skinning() == v1::SKINNING_DUAL_QUATERNION) {
    if (posable->rig.skins.empty()) {
      context.Warn("model.skinning", "the model has no skin to apply it to");
    }
    character->set_skinning(Skinning::kDualQuaternion);
  }
  node.components.push_back(std::move(character));
  return absl::OkStatus();
}

}  // namespace

absl::Status CompileRig(const v1::Node& source, CompileContext& context,
                        Node& node) {
  if (source.has_model() && source.has_skeleton()) {
    return InField("skeleton",
                   Invalid("cannot go with a model, which has its own"));
  }
  if (!source.has_model() && !source.has_skeleton() && !source.has_capture()) {
    return source.has_play()
               ? InField("play", Invalid("needs a model or a skeleton"))
               : absl::OkStatus();
  }
  absl::Status status = CompileCharacter(source, context, node);
  if (absl::IsFailedPrecondition(status)) {
    AskForClipFiles(source.play(), context.assets());
  }
  return status;
}

}  // namespace kinema::scene
