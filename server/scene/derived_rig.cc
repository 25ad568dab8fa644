#include "server/scene/derived_rig.h"

#include <map>

#include "core/figure/body/auto_rig.h"
#include "core/figure/body/body_space.h"
#include "core/rig/file_space.h"
#include "core/rig/posed_vertices.h"
#include "server/scene/figure_compiler.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

constexpr int kMostExamples = 256;

struct SharedDerivedRigs {
  std::map<std::pair<const RigSource*, std::string>, RigSource> rigs;
  // What a capture starts from if there is no model.
  RigSource empty = {.posable = std::make_shared<PosableRig>(Rig())};
};

absl::Status ReserveCopy(size_t vertices, CompileContext& context) {
  constexpr uint64_t kBytesPerCopiedVertex = 400;
  return context.Reserve(static_cast<double>(vertices), kBytesPerCopiedVertex,
                         "vertices");
}

absl::Status RigAutomatically(const v1::AutoRig& given, CompileContext& context,
                              RigSource& source) {
  constexpr uint64_t kBytesPerWeightCell = 12'000;
  ValueReader read;
  std::map<std::string, Vec3> joints;
  for (const auto& [name, place] : Sorted(given.joints()))
    joints[name] = read.Vector(JoinPath("joints", name), place);
  const auto cells = static_cast<int>(read.Number(
      "cells", given.has_cells() ? given.cells() : 3000, {500, 20'000}));
  read.Fail("cells", context.Reserve(cells, kBytesPerWeightCell, "cells"));
  read.Fail("", ReserveCopy(source.vertex_count, context));
  KINEMA_RETURN_IF_ERROR(read.status());
  KINEMA_ASSIGN_OR_RETURN(Rig rig,
                          figure::AutoRig(source.posable->rig, joints, cells));
  ReplaceRig(std::move(rig), source);
  return absl::OkStatus();
}

// In the model's units and axes.
absl::StatusOr<Rig> ReadOtherBody(const std::string& name,
                                  const RigSource& source,
                                  CompileContext& context) {
  KINEMA_ASSIGN_OR_RETURN(const auto file,
                          context.assets().Model(name, source.options));
  if (CountTriangles(file->rig) == 0)
    return Invalid("{} has no mesh", Quoted(name));
  KINEMA_RETURN_IF_ERROR(ReserveCopy(CountVertices(file->rig), context));
  return FromFileSpace(file->rig, source.file_space);
}

absl::StatusOr<figure::Body> ReadExample(const std::string& name,
                                         const RigSource& source,
                                         CompileContext& context) {
  KINEMA_ASSIGN_OR_RETURN(const Rig rig, ReadOtherBody(name, source, context));
  if (CountVertices(rig) != source.vertex_count)
    return Invalid("{} has {} vertices, and must have the model's {}",
                   Quoted(name), CountVertices(rig), source.vertex_count);
  return figure::RestSkin(rig).points();
}

absl::Status LearnPoses(const v1::BodyShape& given, CompileContext& context,
                        RigSource& source) {
  const Rig& rig = source.posable->rig;
  std::vector<figure::PosedBody> examples;
  for (const v1::PoseExample& pose : given.poses()) {
    const std::string field = Indexed("poses", examples.size());
    KINEMA_ASSIGN_OR_RETURN(
        figure::Body points,
        InField(field + ".file", ReadExample(pose.file(), source, context)));
    figure::PosedBody& example =
        examples.emplace_back(source.posable->rest, std::move(points));
    ValueReader read;
    for (const auto& [name, rotation] : Sorted(pose.joints())) {
      const std::optional<int> joint = rig.skeleton.names.Find(name);
      if (!joint)
        return InField(field + ".joints",
                       Invalid("no joint is named {}{}", Quoted(name),
                               SuggestName(name, rig.skeleton.names.all())));
      Transform local = example.pose.Get(*joint);
      local.rotation =
          read.Rotation(JoinPath(field + ".joints", name), rotation);
      example.pose.Set(*joint, local);
    }
    KINEMA_RETURN_IF_ERROR(read.status());
    KINEMA_RETURN_IF_ERROR(InField(
        field, ReserveMorphs(source, 3 * pose.joints().size(), context)));
  }
  const std::vector<figure::NewMorph> morphs =
      figure::LearnPoseShapes(rig, examples, source.pose_features);
  ReplaceRig(figure::RestSkin(rig).WithMorphs(morphs), source);
  return absl::OkStatus();
}

absl::Status ShapeBody(const v1::BodyShape& given, CompileContext& context,
                       RigSource& source) {
  if (source.posable->rig.skins.empty())
    return Invalid("needs a model with a skin; `auto_rig` gives it one");
  if (std::max(given.bodies_size(), given.poses_size()) > kMostExamples)
    return TooLarge("takes at most {} bodies and {} poses", kMostExamples,
                    kMostExamples);
  if (!given.fit().empty() && !given.components().empty())
    return InField("fit",
                   Invalid("cannot go with `components`, which it finds"));
  // One round of uploads brings them all.
  for (const std::string& name : given.bodies())
    context.assets().Read("", name).IgnoreError();
  for (const v1::PoseExample& pose : given.poses())
    context.assets().Read("", pose.file()).IgnoreError();
  if (!given.fit().empty())
    context.assets().Read("", given.fit()).IgnoreError();

  std::vector<figure::Body> bodies(given.bodies_size());
  for (int i = 0; i < given.bodies_size(); ++i) {
    KINEMA_ASSIGN_OR_RETURN(
        bodies[i], InField(Indexed("bodies", i),
                           ReadExample(given.bodies(i), source, context)));
  }
  if (!given.poses().empty())
    KINEMA_RETURN_IF_ERROR(LearnPoses(given, context, source));
  const std::shared_ptr<const PosableRig> own = source.posable;
  const figure::BodySpace space(own->rig, bodies);
  if (!given.fit().empty()) {
    KINEMA_ASSIGN_OR_RETURN(
        const Rig other,
        InField("fit", ReadOtherBody(given.fit(), source, context)));
    auto [rig, miss] = space.Transfer(other);
    source.fit_miss = miss;
    if (miss > 0.015F * BoundsOf(figure::RestSkin(own->rig).points()).size().y)
      context.Warn("model.body_shape.fit",
                   fmt::format("is {:.3g} m from the nearest learned body on "
                               "average; is it a body in the rest pose?",
                               miss));
    ReplaceRig(std::move(rig), source);
    return absl::OkStatus();
  }
  if (std::cmp_greater(given.components_size(), space.size()))
    return InField("components",
                   Invalid("has {}, and these bodies differ in only {} ways",
                           given.components_size(), space.size()));
  for (int i = 0; i < given.components_size(); ++i)
    KINEMA_RETURN_IF_ERROR(InField(Indexed("components", i),
                                   Range{-10, 10}.Check(given.components(i))));
  ReplaceRig(space.Make({given.components().data(),
                         static_cast<size_t>(given.components_size())}),
             source);
  return absl::OkStatus();
}

}  // namespace

void ReplaceRig(Rig rig, RigSource& source) {
  source.vertex_count = CountVertices(rig);
  source.posable = std::make_shared<PosableRig>(std::move(rig));
  source.is_derived = true;
}

absl::Status ReserveMorphs(const RigSource& source, size_t count,
                           CompileContext& context) {
  return context.Reserve(
      static_cast<double>(source.vertex_count) *
          static_cast<double>(count + source.posable->rig.morph_names.size() +
                              4),
      5 * sizeof(Vec3), "moves of vertices");
}

absl::StatusOr<const RigSource*> Derive(
    const RigSource& base, const std::string& recipe, CompileContext& context,
    const std::function<absl::Status(RigSource&)>& change) {
  RigSource& shared = context.Shared<SharedDerivedRigs>().rigs[{&base, recipe}];
  if (shared.posable) return &shared;
  RigSource made = base;
  KINEMA_RETURN_IF_ERROR(change(made));
  return &(shared = std::move(made));
}

absl::StatusOr<const RigSource*> ReshapeModel(const v1::Model& model,
                                              const RigSource& plain,
                                              CompileContext& context) {
  if (plain.robot && (model.has_auto_rig() || model.has_body_shape()))
    return InField(model.has_auto_rig() ? "auto_rig" : "body_shape",
                   Invalid("is not for a robot"));
  absl::StatusOr<const RigSource*> rig = &plain;
  if (model.has_auto_rig())
    rig = InField(
        "auto_rig",
        Derive(**rig, "auto_rig " + model.auto_rig().ShortDebugString(),
               context, [&](RigSource& made) {
                 return RigAutomatically(model.auto_rig(), context, made);
               }));
  if (rig.ok() && model.has_body_shape())
    rig = InField(
        "body_shape",
        Derive(**rig, "body_shape " + model.body_shape().ShortDebugString(),
               context, [&](RigSource& made) {
                 return ShapeBody(model.body_shape(), context, made);
               }));
  if (!rig.ok() || model.humanoid().empty()) return rig;
  std::string recipe;
  for (const auto& [role, joint] : Sorted(model.humanoid()))
    recipe += fmt::format("{}\n{}\n", role, joint);
  return InField(
      "humanoid",
      Derive(**rig, "humanoid " + recipe, context, [&](RigSource& made) {
        made.roles = Sorted(model.humanoid());
        return figure::FindRoles(made.posable->rig.skeleton, made.roles)
            .status();
      }));
}

absl::StatusOr<const RigSource*> ReadRig(const v1::Node& source,
                                         CompileContext& context) {
  absl::StatusOr<const RigSource*> rig =
      &context.Shared<SharedDerivedRigs>().empty;
  if (source.has_model())
    rig = InField("model", ReadModel(source.model(), context));
  if (source.has_skeleton())
    rig = InField("skeleton", ReadSkeleton(source.skeleton(), context));
  const auto derive = [&](const std::string& field,
                          const google::protobuf::Message& given,
                          const auto& change) {
    if (rig.ok())
      rig = InField(field, Derive(**rig, field + " " + given.ShortDebugString(),
                                  context, change));
  };
  if (!source.face().muscles().empty())
    derive("face", source.face(), [&](RigSource& made) {
      return AddFaceMuscles(source.face(), context, made);
    });
  if (source.has_musculature())
    derive("musculature", source.musculature(), [&](RigSource& made) {
      return AddMuscles(source.musculature(), context, made);
    });
  if (source.has_capture())
    derive("capture", source.capture(), [&](RigSource& made) {
      return AddCapture(source.capture(), **rig, context, made);
    });
  return rig;
}

absl::StatusOr<const RigSource*> ReadRigFor(const v1::Node& source,
                                            std::string_view field,
                                            CompileContext& context) {
  if (!source.has_model() && !source.has_skeleton() && !source.has_capture())
    return InField(field, Invalid("needs a model or a skeleton"));
  if (source.has_ragdoll() || source.has_articulation())
    return InField(field,
                   Invalid("cannot go with `{}`, which moves the joints itself",
                           source.has_ragdoll() ? "ragdoll" : "articulation"));
  return ReadRig(source, context);
}

}  // namespace kinema::scene
