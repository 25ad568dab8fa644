// A node's `musculature`, and what its `body_shape` and `capture` leave to do
// at each step.

#include <algorithm>

#include "core/figure/body/muscles.h"
#include "core/figure/fit_report.h"
#include "core/rig/kinematics.h"
#include "server/scene/derived_rig.h"
#include "server/scene/figure_compiler.h"
#include "server/scene/property_reader.h"

namespace kinema::scene {
namespace {

int JointNamed(const Skeleton& skeleton, const std::string& field,
               const std::string& name, ValueReader& read) {
  const std::optional<int> joint = skeleton.names.Find(name);
  if (!joint)
    read.Fail(field, Invalid("no joint is named {}{}", Quoted(name),
                             SuggestName(name, skeleton.names.all())));
  return joint.value_or(0);
}

// All but its properties.
figure::Muscle ReadMuscle(const v1::Muscle& given, const std::string& field,
                          const Skeleton& skeleton,
                          std::span<const Affine> joints, ValueReader& read) {
  const auto end = [&](const std::string& path, const v1::Attachment& at) {
    const int joint = JointNamed(skeleton, path + ".joint", at.joint(), read);
    return figure::Muscle::End{
        joint, Inverse(joints[joint])
                   .value_or(Affine())
                   .Point(read.Vector(path + ".position", at.position()))};
  };
  figure::Muscle muscle = {
      .ends = {end(field + ".origin", given.origin()),
               end(field + ".insertion", given.insertion())}};
  const auto [from, to] = muscle.EndsIn(joints);
  muscle.rest_length = Distance(from, to);
  if (!(muscle.rest_length > 1e-4F))
    read.Fail(field + ".insertion.position",
              Invalid("must be apart from the origin's"));
  muscle.radius = read.Number(
      field + ".radius",
      given.has_radius() ? given.radius() : muscle.rest_length / 10, kPositive);
  muscle.tendon = read.Number(
      field + ".tendon", given.has_tendon() ? given.tendon() : 0.3, {0, 0.9});
  return muscle;
}

figure::DrivenJoint ReadDrivenJoint(const v1::DrivenJoint& given,
                                    const std::string& field,
                                    const Skeleton& skeleton,
                                    std::span<const Affine> joints,
                                    ValueReader& read, Node& node) {
  const int joint = JointNamed(skeleton, field + ".joint", given.joint(), read);
  const Affine inward = Inverse(joints[joint]).value_or(Affine());
  const auto child = std::ranges::find(skeleton.parents, joint);
  const Vec3 axis = given.has_axis()
                        ? read.Vector(field + ".axis", given.axis())
                        : figure::kLeftward;
  Vec3 center = child == skeleton.parents.end()
                    ? skeleton.tips[joint].value_or(Vec3())
                    : skeleton.rest[child - skeleton.parents.begin()].position;
  if (given.has_center())
    center = inward.Point(read.Vector(field + ".center", given.center()));
  if (axis == Vec3()) read.Fail(field + ".axis", Invalid("must not be zero"));
  if (!(Length(Cross(Normalized(axis), joints[joint].Vector(center))) > 1e-4F))
    read.Fail(field + ".center", Invalid("must be off the axis"));
  PropertyReader add(field, node.properties, read);
  const float least = read.Number(
      field + ".min_degrees",
      given.has_min_degrees() ? given.min_degrees() : -150, {-360, 360});
  return {
      .joint = joint,
      .axis = Normalized(inward.Vector(axis)),
      .center = center,
      .least = Radians(least),
      .most = Radians(read.Number(
          field + ".max_degrees",
          given.has_max_degrees() ? given.max_degrees() : 150, {least, 360})),
      .mass =
          add.Number("mass", given.has_mass() ? given.mass() : 2, {1e-3, 1e6}),
      .damping = add.Number(
          "damping", given.has_damping() ? given.damping() : 0.5, kNonNegative),
      .signal = given.joint() + "_degrees"};
}

absl::Status CompileMusculature(const v1::Musculature& given, const Rig& rig,
                                Node& node) {
  const std::vector<Affine> joints = RestJoints(rig.skeleton);
  auto body = std::make_shared<figure::Musculature>();
  body->is_drawn = given.has_visible() ? given.visible() : rig.parts.empty();
  ValueReader read;
  for (const v1::Muscle& one : given.muscles()) {
    const std::string field =
        Indexed("musculature.muscles", body->muscles.size());
    PropertyReader add(field, node.properties, read);
    figure::Muscle& muscle = body->muscles.emplace_back(
        ReadMuscle(one, field, rig.skeleton, joints, read));
    muscle.activation = add.Number("activation", one.activation(), kZeroToOne);
    muscle.strength = add.Number(
        "strength", one.has_strength() ? one.strength() : 600, kNonNegative);
    muscle.morphs = MorphsNamed(rig, one.name());
    muscle.length_signal = one.name() + "_length";
    muscle.radius_signal = one.name() + "_radius";
    muscle.force_signal = one.name() + "_force";
  }
  for (const v1::DrivenJoint& one : given.driven()) {
    const std::string field =
        Indexed("musculature.driven", body->driven.size());
    figure::DrivenJoint driven =
        ReadDrivenJoint(one, field, rig.skeleton, joints, read, node);
    for (const figure::DrivenJoint& other : body->driven) {
      if (figure::IsUnder(rig.skeleton, std::max(driven.joint, other.joint),
                          std::min(driven.joint, other.joint)))
        read.Fail(
            field + ".joint",
            Invalid(
                "is in one chain with {}; an `articulation` simulates chains",
                Quoted(rig.skeleton.names[other.joint])));
    }
    KINEMA_RETURN_IF_ERROR(read.status());
    body->driven.push_back(std::move(driven));
  }
  if (!body->driven.empty())
    AddRule(std::make_shared<figure::MuscleDrive>(body), node);
  AddRule(std::make_shared<figure::Bulges>(body), node);
  return read.status();
}

}  // namespace

absl::Status AddMuscles(const v1::Musculature& body, CompileContext& context,
                        RigSource& rig) {
  constexpr int kMostMuscles = 512;
  const Rig& plain = rig.posable->rig;
  if (plain.skeleton.size() == 0) return Invalid("needs a model or a skeleton");
  if (body.muscles().empty() || body.muscles_size() > kMostMuscles)
    return InField("muscles", Invalid("takes from 1 to {}", kMostMuscles));
  KINEMA_RETURN_IF_ERROR(ReserveMorphs(rig, body.muscles_size(), context));
  const figure::RestSkin skin(plain);
  std::vector<figure::NewMorph> morphs;
  ValueReader read;
  for (const v1::Muscle& given : body.muscles()) {
    const std::string field = Indexed("muscles", morphs.size());
    if (given.name().empty() || !MorphsNamed(plain, given.name()).empty() ||
        std::ranges::count(morphs, given.name(), &figure::NewMorph::name) > 0)
      read.Fail(
          field + ".name",
          Invalid("must be a name that no other muscle or morph target has"));
    const figure::Muscle muscle =
        ReadMuscle(given, field, plain.skeleton, skin.joints(), read);
    KINEMA_RETURN_IF_ERROR(read.status());
    morphs.push_back(
        {given.name(), muscle.MovesOfSkin(skin.points(), skin.joints())});
  }
  ReplaceRig(skin.WithMorphs(morphs), rig);
  return absl::OkStatus();
}

absl::Status CompileBody(const v1::Node& source, CompileContext& context,
                         Node& node) {
  if (!source.has_musculature() && !source.has_capture() &&
      !source.model().has_body_shape())
    return absl::OkStatus();
  KINEMA_ASSIGN_OR_RETURN(const RigSource* rig,
                          source.has_musculature()
                              ? ReadRigFor(source, "musculature", context)
                              : ReadRig(source, context));
  if (source.has_musculature())
    KINEMA_RETURN_IF_ERROR(
        CompileMusculature(source.musculature(), rig->posable->rig, node));
  std::vector<figure::PoseFeature> features = rig->pose_features;
  for (figure::PoseFeature& feature : features)
    feature.morphs = MorphsNamed(rig->posable->rig, feature.morph);
  if (!features.empty())
    AddRule(std::make_shared<figure::PoseShapes>(std::move(features)), node);
  if (rig->fit_miss)
    node.components.push_back(
        std::make_shared<figure::FitReport>(*rig->fit_miss));
  return absl::OkStatus();
}

}  // namespace kinema::scene
