#include "server/scene/reshaping_compiler.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/animation/character.h"
#include "core/rig/posed_vertices.h"
#include "server/scene/deformer_compiler.h"
#include "server/scene/made_shapes.h"

namespace kinema::scene {
namespace {

// The first of these fields that the node has, or nothing.
std::string FirstGiven(const v1::Node& source,
                       std::initializer_list<const char*> fields,
                       std::string_view except = "") {
  for (const char* name : fields) {
    if (name != except &&
        v1::Node::GetReflection()->HasField(
            source, v1::Node::descriptor()->FindFieldByName(name)))
      return name;
  }
  return "";
}

bool Bends(const v1::Node& source) {
  return source.has_cloth() || source.has_soft_body();
}

absl::Status CheckOneForm(const v1::Node& source) {
  const std::string made =
      FirstGiven(source, {"patch", "implicit", "plant", "image", "ifs"});
  const std::string other = FirstGiven(source,
                                       {"shape", "model", "skeleton", "patch",
                                        "implicit", "plant", "image", "ifs"},
                                       made);
  if (!made.empty() && !other.empty())
    return InField(
        made,
        Invalid("cannot go with `{}`; put one of them on a child node", other));
  if (!source.deformers().empty() &&
      FirstGiven(source,
                 {"shape", "model", "patch", "implicit", "plant", "image"})
          .empty())
    return InField("deformers", Invalid("need a shape, a model, a patch, an "
                                        "implicit solid, a plant or an image"));
  const Range segments = {1, 2048};
  if (source.shape().has_segments())
    return InField("shape.segments", segments.Check(source.shape().segments()));
  return absl::OkStatus();
}

// Whether the property bears on the node's shape.
bool IsShaping(std::string_view property) {
  return std::ranges::any_of(
      std::array{"deformers", "shape", "patch", "implicit", "plant"},
      [&](const char* field) { return property.starts_with(field); });
}

void AddReshaper(const v1::Node& source, DeformReader& read,
                 deform::Reshaping plan, Node& node) {
  const std::span<const Property> all = node.properties.all();
  for (int i = 0; std::cmp_less(i, all.size()); ++i) {
    if (IsShaping(all[i].name)) plan.properties.push_back(i);
  }
  plan.carriers = read.carriers();
  plan.reads_time = read.reads_time;
  plan.is_still =
      !source.has_plant() && !plan.takes_drawable && plan.carriers.empty() &&
      !plan.reads_time &&
      std::ranges::none_of(source.tracks(), IsShaping, &v1::Track::property);
  const Mesh outline = {.positions = plan.rest.mesh.positions,
                        .triangles = plan.rest.mesh.triangles,
                        .curve_sizes = plan.rest.mesh.curve_sizes};
  const bool is_solid = plan.is_solid,
             gives_shape = is_solid || !plan.takes_drawable;
  const Slot<float> radius =
      outline.curve_sizes.empty() ? Slot<float>() : plan.radius;
  auto reshaper = std::make_shared<const deform::Reshaper>(std::move(plan));
  if (gives_shape) {
    node.shape = {.kind = radius ? ShapeKind::kCurve : ShapeKind::kMesh,
                  .radius = radius,
                  .surface = std::make_shared<const Surface>(
                      std::make_shared<const Mesh>(outline)),
                  .path = node.shape ? node.shape->path : nullptr,
                  .drawn = false,
                  .reshaper = is_solid ? reshaper.get() : nullptr};
  }
  node.poses_joints_when_placed = true;
  node.components.push_back(std::move(reshaper));
}

// Returns how many deformers the source has taken for itself.
int ReadShapeSource(const v1::Node& source, DeformReader& read,
                    const NodeShape& shape, deform::Reshaping& plan) {
  const Shape start = shape.At(read.Values());
  int segments = kUsualSegments;
  if (source.deformers(0).has_subdivide())
    segments = start.kind == ShapeKind::kBox ? 1 : 4;
  plan.rest = {read.MeshOf("shape", source.shape(), start, segments)};
  plan.radius = shape.radius;
  plan.source = ReadRemeshingMorph(read, "deformers[0]", source.deformers(0),
                                   plan.rest.mesh);
  if (plan.source) return 1;
  plan.source = deform::ShapeSource(plan.rest.mesh.positions, shape,
                                    BoundsOf(start).size());
  return 0;
}

}  // namespace

absl::Status CompileReshapedShape(const v1::Node& source,
                                  CompileContext& context, Node& node) {
  KINEMA_RETURN_IF_ERROR(CheckOneForm(source));
  const bool has_stack = !source.deformers().empty() && !Bends(source);
  const std::string made = FirstGiven(source, {"patch", "implicit", "plant"});
  if (made.empty() && !(has_stack && node.shape)) return absl::OkStatus();
  const std::string keeper = FirstGiven(
      source, {"rigid", "cloth", "soft_body", "rope", "hair", "spring_network",
               "liquid", "gas", "gas_source", "cloud", "water", "water_source",
               "sink", "crowd", "flock", "particles", "field"});
  DeformReader read(context, node, keeper);
  deform::Reshaping plan = {.is_solid = source.has_collider()};
  int taken = 0;
  if (source.has_patch()) ReadPatch(read, source.patch(), plan);
  if (source.has_implicit()) ReadImplicit(read, source.implicit(), plan);
  if (source.has_plant()) ReadPlant(read, source.plant(), keeper.empty(), plan);
  if (made.empty() && node.shape)
    taken = ReadShapeSource(source, read, *node.shape, plan);
  const StackUse use = source.has_implicit() || taken > 0
                           ? StackUse::kChangingMesh
                           : StackUse::kMesh;
  if (has_stack)
    plan.stack =
        ReadStack(read, "deformers", source.deformers(), use, plan.rest, taken);
  KINEMA_RETURN_IF_ERROR(read.status());
  if (keeper.empty()) {
    AddReshaper(source, read, std::move(plan), node);
    return absl::OkStatus();
  }
  const std::string field = made.empty() ? "deformers" : made;
  if (!plan.rest.mesh.curve_sizes.empty())
    return InField(
        field,
        Invalid("cannot make the curve of `{}`; give that its points", keeper));
  node.shape = {
      .kind = ShapeKind::kMesh,
      .surface = deform::Reshaper(std::move(plan))
                     .Frozen({.values = read.Values(), .time = context.now()})};
  if (node.shape->surface->element_count() == 0)
    return InField(field,
                   Invalid("comes to nothing, and `{}` needs a shape", keeper));
  return absl::OkStatus();
}

absl::Status CompileReshapedDrawing(const v1::Node& source,
                                    CompileContext& context, Node& node) {
  constexpr uint64_t kBytesPerDrawnVertex = 600;
  if (source.deformers().empty() || !(Bends(source) || source.has_model()))
    return absl::OkStatus();
  deform::Reshaping plan = {.takes_drawable = true};
  if (const auto* character = node.Find<Character>()) {
    const Rig& rig = character->rig().rig;
    if (CountTriangles(rig) == 0)
      return InField("deformers", Invalid("need a model that has a mesh"));
    const auto size = static_cast<double>(
        std::max(CountVertices(rig), CountTriangles(rig) / 2));
    KINEMA_RETURN_IF_ERROR(InField(
        "deformers", context.Reserve(size, kBytesPerDrawnVertex, "vertices")));
    std::vector<Material> materials;
    plan.rest = deform::RestOfRig(rig, materials);
    for (Material& material : materials)
      plan.looks.push_back({std::move(material)});
    // Bodies keep their own solids.
    plan.is_solid = node.collider && !node.bodies;
    if (plan.is_solid && node.collider) node.collider->joint_solids.clear();
  }
  for (const auto& component : node.components) {
    if (const Mesh* mesh = component->MeshDrawn()) plan.rest = {*mesh};
  }
  plan.source = deform::DrawnSource(plan.rest.mesh);
  DeformReader read(context, node);
  plan.stack =
      ReadStack(read, "deformers", source.deformers(),
                source.cloth().has_tear_strain() ? StackUse::kChangingMesh
                                                 : StackUse::kMesh,
                plan.rest);
  KINEMA_RETURN_IF_ERROR(read.status());
  AddReshaper(source, read, std::move(plan), node);
  return absl::OkStatus();
}

}  // namespace kinema::scene
