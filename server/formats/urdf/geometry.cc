#include "server/formats/urdf/geometry.h"

#include <algorithm>
#include <memory>

#include "core/geometry/convex_hull.h"
#include "core/geometry/tessellation.h"
#include "core/rig/posed_vertices.h"
#include "core/rig/rest_mesh.h"
#include "server/formats/readers.h"
#include "server/formats/words.h"

namespace kinema::formats::urdf {
namespace {

// A box has no normals, and so is shaded flat.
Mesh DrawPrimitive(const Shape& shape) {
  constexpr int kSides = 32;
  Mesh mesh = Tessellate(shape, kSides);
  if (shape.kind == ShapeKind::kBox) return mesh;
  const float half = shape.length / 2;
  for (const Vec3 position : mesh.positions) {
    const Vec3 on_axis = {0, std::clamp(position.y, -half, half), 0};
    mesh.normals.push_back(Normalized(position - on_axis));
  }
  if (shape.kind != ShapeKind::kCylinder) return mesh;
  const auto up = static_cast<uint32_t>(mesh.normals.size());
  mesh.normals.insert(mesh.normals.end(), {{0, 1, 0}, {0, -1, 0}});
  mesh.normal_indices = mesh.triangles;
  for (size_t i = 0; i < mesh.triangles.size(); ++i) {
    const auto [a, b, c] = mesh.Corners(i);
    if (a.y == b.y && b.y == c.y) {
      mesh.normal_indices[i].fill(a.y > 0 ? up : up + 1);
    }
  }
  return mesh;
}

// Far enough within a float for volumes and inertias to be too.
bool IsOfSaneSize(const Mesh& mesh) {
  return std::ranges::all_of(
      mesh.positions, [](Vec3 position) { return Length(position) < 1e12F; });
}

absl::StatusOr<Rig> ReadMesh(std::string_view bytes, Reading& reading) {
  KINEMA_ASSIGN_OR_RETURN(ModelFile model, ReadBySuffix(bytes, {}, reading));
  if (CountTriangles(model.rig) == 0) {
    return Invalid("{}: there are no triangles", reading.name());
  }
  // As in ROS, a mesh keeps its axes whichever it calls up.
  Skeleton& skeleton = model.rig.skeleton;
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    if (skeleton.parents[joint] >= 0) continue;
    Transform& rest = skeleton.rest[joint];
    rest.position = Rotate(model.to_source_axes, rest.position);
    rest.rotation = model.to_source_axes * rest.rotation;
  }
  return std::move(model.rig);
}

bool IsMeshFile(std::string_view name) {
  return HasSuffix(name, ".stl") || HasSuffix(name, ".obj") ||
         HasSuffix(name, ".gltf") || HasSuffix(name, ".glb") ||
         HasSuffix(name, ".dae") || HasSuffix(name, ".ply");
}

// A mesh file's own material counts if it says anything.
Material Choose(Material own, const Material& robots, const Mesh& mesh) {
  if (own.color == Material().color && !own.color_texture.image) own = robots;
  for (Texture* texture :
       {&own.color_texture, &own.metallic_roughness_texture,
        &own.normal_texture, &own.occlusion_texture, &own.emissive_texture}) {
    if (mesh.uvs.empty() || texture->second_uvs) *texture = {};
  }
  return own;
}

// A mesh that is flat has no hull, and gives a thin box.
ShapePart Enclose(const Mesh& mesh) {
  if (const absl::StatusOr<ConvexHull> hull = MakeHull(mesh.positions);
      hull.ok()) {
    auto surface = std::make_shared<const Surface>(
        std::make_shared<const Mesh>(MeshOf(*hull)), SurfaceKind::kHull);
    return {.shape = {.kind = ShapeKind::kMesh, .surface = surface.get()},
            .surface = surface};
  }
  const Bounds bounds = BoundsOf(mesh.positions);
  const float thinnest = std::max(0.01F * Length(bounds.size()), 1e-6F);
  return {.shape = {.kind = ShapeKind::kBox,
                    .size = Max(bounds.size(), Vec3::All(thinnest))},
          .placement = {bounds.center()}};
}

}  // namespace

bool GeometryMaker::IsUsable(const Geometry& geometry) {
  const std::string& file = geometry.file;
  if (file.empty()) return true;
  const auto [entry, is_new] = meshes_.try_emplace(file);
  if (!is_new) return entry->second.has_value();
  const absl::StatusOr<std::string_view> bytes =
      IsMeshFile(file)
          ? reading_.SideFile(reading_.name(), file)
          : Invalid("{} is not an STL, OBJ, glTF, COLLADA or PLY file",
                    Quoted(file));
  if (!bytes.ok()) {
    missing_.emplace_back(geometry.where, MessageOf(bytes.status()));
    return false;
  }
  absl::StatusOr<Rig> rig;
  reading_.Within(file, [&] { rig = ReadMesh(*bytes, reading_); });
  if (!rig.ok()) {
    reading_.WarnAt(geometry.where,
                    fmt::format("another shape stands in for a mesh: {}",
                                MessageOf(rig.status())));
    return false;
  }
  entry->second = *std::move(rig);
  return true;
}

void GeometryMaker::WarnOfMissingMeshes() {
  if (missing_.empty()) return;
  const auto& [where, why] = missing_[0];
  reading_.WarnAt(
      where, missing_.size() == 1
                 ? fmt::format("another shape stands in for a mesh: {}", why)
                 : fmt::format("other shapes stand in for {} meshes, of which "
                               "this is the first: {}",
                               missing_.size(), why));
}

Material GeometryMaker::MaterialOf(const Geometry& geometry) {
  const Paint* paint = &geometry.paint;
  if (!paint->says_how() && !paint->name.empty()) {
    const auto named = elements_.paints.find(paint->name);
    if (named != elements_.paints.end()) {
      paint = &named->second;
    } else {
      reading_.Warn("the material {} is not defined", Quoted(paint->name));
    }
  }
  Material material;
  material.roughness = 0.5F;
  if (!paint->texture.empty()) {
    const auto bytes = reading_.SideFile(reading_.name(), paint->texture);
    const auto image = bytes.ok() ? reading_.Image(*bytes) : bytes.status();
    if (image.ok()) {
      material.color_texture.image = *image;
      material.color = {1, 1, 1, 1};
    } else {
      reading_.Warn("the texture {} is left out: {}", Quoted(paint->texture),
                    MessageOf(image.status()));
    }
  }
  material.color = paint->color.value_or(material.color);
  if (material.color.a < 1) material.alpha_mode = AlphaMode::kBlend;
  return material;
}

absl::Status GeometryMaker::ReserveCopy(const Rig& rig) {
  constexpr size_t kBytesPerVertex = 48, kBytesPerJoint = 128;
  const size_t vertices = CountVertices(rig), triangles = CountTriangles(rig);
  vertices_ += vertices;
  triangles_ += triangles;
  if (vertices_ > kMaxVertices || triangles_ > kMaxTriangles) {
    return TooLarge("there are more than {} vertices or {} triangles",
                    kMaxVertices, kMaxTriangles);
  }
  size_t bytes = vertices * kBytesPerVertex + triangles * 3 * sizeof(Triangle);
  for (const RigPart& part : rig.parts) {
    bytes += rig.skeleton.size() * kBytesPerJoint +
             part.runs.size() * sizeof(TriangleRun) +
             part.mesh->normals.size() * sizeof(Vec3) +
             part.mesh->uvs.size() * sizeof(Vec2);
  }
  return reading_.Reserve(bytes, 1);
}

absl::Status GeometryMaker::Draw(const Geometry& geometry, int joint,
                                 std::vector<RigPart>& parts) {
  Rig rig = geometry.file.empty() ? RigOfMesh("", DrawPrimitive(geometry.shape))
                                  : *meshes_.at(geometry.file);
  KINEMA_RETURN_IF_ERROR(At(geometry.where, ReserveCopy(rig)));
  const Material material = MaterialOf(geometry);
  const auto [position, rotation] = geometry.placement;
  // One by one, since a whole keeps only what all of its parts have.
  for (const RigPart& source : std::exchange(rig.parts, {})) {
    rig.parts = {source};
    RigPart part = {.mesh = std::make_shared<const Mesh>(
                        RestMesh(rig, {position, rotation, geometry.scale})),
                    .joint = joint,
                    .runs = source.runs};
    if (!IsOfSaneSize(*part.mesh)) {
      return Invalid("{}: the mesh is too vast", geometry.where);
    }
    for (TriangleRun& run : part.runs) {
      run.material = Choose(run.material, material, *part.mesh);
    }
    parts.push_back(std::move(part));
  }
  return absl::OkStatus();
}

absl::StatusOr<ShapePart> GeometryMaker::MakeSolid(const Geometry& geometry) {
  if (geometry.file.empty()) {
    return ShapePart{geometry.shape, geometry.placement};
  }
  const Vec3 scale = geometry.scale;
  const auto [hull, is_new] =
      hulls_.try_emplace({geometry.file, {scale.x, scale.y, scale.z}});
  if (is_new) {
    const Rig& rig = *meshes_.at(geometry.file);
    KINEMA_RETURN_IF_ERROR(At(geometry.where, ReserveCopy(rig)));
    const Mesh mesh = RestMesh(rig, {.scale = scale});
    if (!IsOfSaneSize(mesh)) {
      return Invalid("{}: the mesh is too vast", geometry.where);
    }
    hull->second = Enclose(mesh);
  }
  ShapePart solid = hull->second;
  solid.placement = geometry.placement * solid.placement;
  return solid;
}

}  // namespace kinema::formats::urdf
