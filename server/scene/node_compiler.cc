#include "server/scene/node_compiler.h"

#include <algorithm>
#include <array>
#include <map>

#include "server/scene/agent_compiler.h"
#include "server/scene/agent_reader.h"
#include "server/scene/articulation_compiler.h"
#include "server/scene/camera_compiler.h"
#include "server/scene/cloth_compiler.h"
#include "server/scene/collider_compiler.h"
#include "server/scene/constraint_compiler.h"
#include "server/scene/field_compiler.h"
#include "server/scene/figure_compiler.h"
#include "server/scene/follow_compiler.h"
#include "server/scene/gas_compiler.h"
#include "server/scene/ik_compiler.h"
#include "server/scene/joint_compiler.h"
#include "server/scene/joint_kind_compiler.h"
#include "server/scene/liquid_compiler.h"
#include "server/scene/network_compiler.h"
#include "server/scene/particle_compiler.h"
#include "server/scene/property_reader.h"
#include "server/scene/ragdoll_compiler.h"
#include "server/scene/reshaping_compiler.h"
#include "server/scene/rig_compiler.h"
#include "server/scene/rigid_compiler.h"
#include "server/scene/shape_compiler.h"
#include "server/scene/soft_body_compiler.h"
#include "server/scene/soft_reader.h"
#include "server/scene/strand_compiler.h"
#include "server/scene/track_compiler.h"
#include "server/scene/values.h"
#include "server/scene/water_compiler.h"

namespace kinema::scene {
namespace {

constexpr uint64_t kBytesPerNode = 4096;
constexpr uint64_t kBytesPerSolid = 400;
constexpr size_t kMostWarnings = 100;
constexpr size_t kMostExemplars = 8;

// Every family of a node's fields. Each may read what those before it made.
constexpr std::array kFamilies = {
    // clang-format off
    CompileShape,
    CompileReshapedShape,
    CompileImage,
    CompileIfs,
    CompileCollider,
    CompileField,
    CompileRig,
    CompileJointKinds,
    CompileFollow,
    CompileWalk,
    CompileCameraAndLight,
    CompileConstraints,
    CompileIk,
    CompileFace,
    CompileReach,
    CompileBody,
    CompileBodyForces,
    CompileJointMimics,
    CompileSquashAndStretch,
    CompileCloth,
    CompileSoftBody,
    CompileRope,
    CompileHair,
    CompileSpringNetwork,
    CompileLiquid,
    CompileGas,
    CompileGasSource,
    CompileCloud,
    CompileWater,
    CompileWaterSource,
    CompileSink,
    CompileCrowd,
    CompileFlock,
    CompileSound,
    CompileParticles,
    CompileRigid,
    CompileArticulation,
    CompileRagdoll,
    CompileJoint,
    CompileReshapedDrawing,
    // clang-format on
};

absl::Status CheckName(std::string_view name) {
  constexpr size_t kLongestName = 256;
  if (name.empty()) return Invalid("every node needs a name");
  if (name.size() > kLongestName) {
    return Invalid("must be at most {} bytes long", kLongestName);
  }
  if (std::ranges::any_of(name, [](unsigned char c) { return c < ' '; })) {
    return Invalid("{} holds a control character", Quoted(name));
  }
  return absl::OkStatus();
}

absl::Status CompilePlacement(const v1::Node& source, Node& node) {
  ValueReader read;
  read.Fail("name", CheckName(source.name()));
  node.name = source.name();
  node.parent = source.parent();
  PropertyTable& table = node.properties;
  node.position =
      table.Add("position", read.Vector("position", source.position()));
  node.rotation =
      table.Add("rotation", read.Rotation("rotation", source.rotation()));
  node.scale = table.AddExtent(
      "scale",
      source.has_scale() ? read.Extent("scale", source.scale()) : Vec3::All(1));
  table.MarkAsPlacing(node.position);
  table.MarkAsPlacing(node.rotation);
  table.MarkAsPlacing(node.scale);
  const bool visible = !source.has_visible() || source.visible();
  node.visible = table.Add("visible", visible ? 1.0F : 0.0F, kZeroToOne);
  return read.status();
}

absl::Status CompileControls(const v1::Node& source, CompileContext& context,
                             Node& node) {
  constexpr uint64_t kBytesPerControl = 512;
  ValueReader read;
  read.Fail("controls", context.Reserve(source.controls_size(),
                                        kBytesPerControl, "controls"));
  PropertyReader add("controls", node.properties, read);
  // In order of name, so that the same scene always gives the same State.
  for (const auto& [name, value] : std::map<std::string, double>(
           source.controls().begin(), source.controls().end())) {
    if (!CheckName(name).ok()) {
      read.Fail("controls", Invalid("{} cannot name one", Quoted(name)));
    }
    add.Number(name, value);
  }
  return read.status();
}

absl::Status CompileFields(const v1::Node& source, CompileContext& context,
                           Node& node) {
  KINEMA_RETURN_IF_ERROR(context.Reserve(1, kBytesPerNode, "more node"));
  KINEMA_RETURN_IF_ERROR(CompilePlacement(source, node));
  KINEMA_RETURN_IF_ERROR(CompileControls(source, context, node));
  for (const auto& compile : kFamilies) {
    KINEMA_RETURN_IF_ERROR(compile(source, context, node));
  }
  if (node.collider) {
    const double solids =
        static_cast<double>(node.collider->joint_solids.size() + 1) *
        node.copy_count();
    KINEMA_RETURN_IF_ERROR(InField(
        "collider", context.Reserve(solids, kBytesPerSolid, "colliders")));
  }
  return CompileTracks(source.tracks(), context, node);
}

}  // namespace

NodeCompiler::NodeCompiler(SceneAssets& assets, const Settings& settings,
                           double now, Blueprint& blueprint,
                           const Limits& limits)
    : context_(assets, settings, now, blueprint.ReservedBytes(), limits),
      blueprint_(blueprint),
      reserved_before_(context_.reserved()) {}

absl::StatusOr<std::shared_ptr<const Node>> NodeCompiler::CompileRoot(
    const v1::Scene& scene, const Origin& origin, Settings& settings) {
  ValueReader read;
  Node root;
  settings.gravity = root.properties.Add(
      "gravity", scene.has_gravity() ? read.Vector("gravity", scene.gravity())
                                     : Vec3{0, -9.81F, 0});
  read.Fail("", CompileTracks(scene.tracks(), context_, root));
  read.Fail("", CompileCuts(scene, context_, root));
  read.Fail("", CompileRigidSolver(scene, context_.limits(), root));
  read.Fail("", CompileSoftSolver(scene, context_.limits(), root));
  return Finish(std::move(root), read.status(), origin);
}

absl::StatusOr<std::shared_ptr<const Node>> NodeCompiler::Compile(
    const v1::Node& source, const Origin& origin) {
  Node node = {.id = blueprint_.next_id++};
  const uint64_t most = context_.limits().nodes;
  // The root is among those that have claimed memory.
  const absl::Status status =
      blueprint_.reserved.size() > most
          ? TooLarge("a world's limit is {} nodes (--max-nodes)", most)
          : CompileFields(source, context_, node);
  return Finish(std::move(node), status, origin);
}

absl::StatusOr<std::shared_ptr<const Node>> NodeCompiler::Finish(
    Node node, const absl::Status& status, const Origin& origin) {
  if (absl::IsFailedPrecondition(status)) return nullptr;
  if (!status.ok()) return origin.source->Locate(InField(origin.path, status));
  origins_[node.id] = origin;
  if (context_.TakeUsedSeed()) blueprint_.seeded.insert(node.id);
  blueprint_.reserved[node.id] =
      context_.reserved() -
      std::exchange(reserved_before_, context_.reserved());

  std::vector<Warning> warnings = context_.TakeWarnings();
  for (std::string& message : context_.assets().TakeWarnings()) {
    warnings.push_back({"", std::move(message)});
  }
  for (const auto& [field, message] : warnings) {
    if (warnings_.size() == kMostWarnings) break;
    warnings_.push_back(
        origin.source->Diagnose(JoinPath(origin.path, field), message));
  }
  const bool alike = std::ranges::any_of(exemplars_, [&](const auto& exemplar) {
    return node.properties.ShareLayoutOf(exemplar->properties);
  });
  auto finished = std::make_shared<const Node>(std::move(node));
  if (!alike) {
    if (exemplars_.size() == kMostExemplars)
      exemplars_.erase(exemplars_.begin());
    exemplars_.push_back(finished);
  }
  return finished;
}

void NodeCompiler::WarnOfDoubts(const World& world) {
  const Model& model = world.model();
  for (int i = kRoot; i < model.node_count(); ++i) {
    const auto origin = origins_.find(model.node(i).id);
    if (origin == origins_.end()) continue;
    std::vector<absl::Status> doubts;
    for (const auto& component : model.node(i).components)
      component->AddDoubts(
          {model, model.node(i), world.state().nodes[i], world.step()}, doubts);
    for (const absl::Status& doubt : doubts) {
      if (warnings_.size() == kMostWarnings) return;
      const auto& [source, path] = origin->second;
      warnings_.push_back(source->Diagnose(JoinPath(path, FieldOf(doubt)),
                                           std::string(doubt.message())));
    }
  }
}

std::optional<absl::Status> NodeCompiler::Locate(
    const absl::Status& error) const {
  const std::optional<NodeId> node = NodeOf(error);
  const auto origin = node ? origins_.find(*node) : origins_.end();
  if (origin == origins_.end()) return std::nullopt;
  return origin->second.source->Locate(InField(origin->second.path, error));
}

}  // namespace kinema::scene
