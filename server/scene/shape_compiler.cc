#include "server/scene/shape_compiler.h"

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/geometry/compound.h"
#include "server/scene/curve_compiler.h"
#include "server/scene/height_field_compiler.h"
#include "server/scene/surface_compiler.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

constexpr uint64_t kBytesPerCopy = 128;
constexpr int kMostParts = 4096;

// By the serialised `shape` message.
struct BuiltSurfaces {
  std::map<std::string, std::shared_ptr<const Surface>> by_source;
};

class NoFiles final : public AssetLibrary {
 public:
  std::shared_ptr<const std::string> Find(
      const std::string& /*sha256*/) override {
    return nullptr;
  }
};

absl::StatusOr<std::shared_ptr<const Path>> ReadPath(const v1::Curve& curve,
                                                     CompileContext& context) {
  if (!curve.has_over()) return CompilePath(curve, nullptr, context);
  if (curve.over().has_curve()) {
    return InField("over", Invalid("must be a surface, not a curve"));
  }
  // The route is found once, so this shape's dimensions are not the node's.
  KINEMA_ASSIGN_OR_RETURN(
      const ShapePart over,
      InField("over", ReadFixedShape(curve.over(), context)));
  return CompilePath(curve, &over.shape, context);
}

std::shared_ptr<const Surface> TraceSurface(const Path& path) {
  Mesh mesh = {.positions = path.Trace()};
  mesh.curve_sizes = {static_cast<uint32_t>(mesh.positions.size())};
  return MakeSurface(std::move(mesh));
}

absl::StatusOr<ShapePart> ReadPartShape(const v1::Shape& source,
                                        CompileContext& context) {
  if (!source.has_sphere() && !source.has_box() && !source.has_capsule() &&
      !source.has_cylinder() && !source.has_hull()) {
    return Invalid(
        "a compound's part must be a sphere, box, capsule, cylinder or hull{}",
        source.has_mesh() ? "; for a convex mesh, write `hull: {mesh: ...}`"
                          : "");
  }
  KINEMA_ASSIGN_OR_RETURN(ShapePart part, ReadFixedShape(source, context));
  const Vec3 size = BoundsOf(part.shape).size();
  if (size.x == 0 || size.y == 0 || size.z == 0) {
    return Invalid("a compound's part must have a volume");
  }
  return part;
}

// At least as many as CompoundMesh gives it.
double VerticesOf(const Shape& part) {
  if (!part.is_primitive()) {
    return static_cast<double>(part.surface->mesh()->positions.size());
  }
  if (part.kind == ShapeKind::kBox) return 8;
  return part.kind == ShapeKind::kCylinder ? 128 : 576;
}

SurfaceOr CompileCompound(const v1::Compound& source, CompileContext& context) {
  if (source.parts().empty() || source.parts_size() > kMostParts) {
    return InField("parts", Invalid("takes from 1 to {}, not {}", kMostParts,
                                    source.parts_size()));
  }
  std::vector<ShapePart> parts;
  for (const v1::CompoundPart& given : source.parts()) {
    const std::string field = Indexed("parts", parts.size());
    KINEMA_ASSIGN_OR_RETURN(
        ShapePart part,
        InField(field + ".shape", ReadPartShape(given.shape(), context)));
    ValueReader read;
    part.placement = {read.Vector("position", given.position()),
                      read.Rotation("rotation", given.rotation())};
    read.Fail("", context.Reserve(VerticesOf(part.shape), kBytesPerVertex,
                                  "vertices"));
    KINEMA_RETURN_IF_ERROR(InField(field, read.status()));
    parts.push_back(std::move(part));
  }
  Mesh mesh = CompoundMesh(parts);
  return MakeSurface(std::move(mesh), SurfaceKind::kCompound, std::move(parts));
}

SurfaceOr BuildSurface(const v1::Shape& source, CompileContext& context) {
  if (source.has_hull()) {
    return InField("hull", CompileHull(source.hull(), context));
  }
  if (source.has_compound()) {
    return InField("compound", CompileCompound(source.compound(), context));
  }
  return InField("height_field",
                 CompileHeightField(source.height_field(), context));
}

// Nodes with the same shape share its surface, and all that is derived from it.
SurfaceOr SharedSurface(const v1::Shape& source, CompileContext& context) {
  auto& surface =
      context.Shared<BuiltSurfaces>().by_source[source.SerializeAsString()];
  if (!surface) {
    KINEMA_ASSIGN_OR_RETURN(surface, BuildSurface(source, context));
  }
  return surface;
}

absl::StatusOr<NodeShape> ReadShape(const v1::Shape& source,
                                    CompileContext& context,
                                    PropertyTable& properties) {
  ValueReader read;
  const auto add = [&](const std::string& field, bool given, double value,
                       double fallback) {
    return properties.Add(
        "shape." + field,
        read.Number(field, given ? value : fallback, kNonNegative),
        kNonNegative);
  };
  const auto add_tube = [&](ShapeKind kind, const std::string& name,
                            const auto& tube, double radius) {
    return NodeShape{.kind = kind,
                     .radius = add(name + ".radius", tube.has_radius(),
                                   tube.radius(), radius),
                     .length = add(name + ".length", tube.has_length(),
                                   tube.length(), 2 * radius)};
  };
  NodeShape shape = {.kind = ShapeKind::kMesh};
  SurfaceOr surface = nullptr;
  switch (source.kind_case()) {
    case v1::Shape::kSphere:
      shape = {.kind = ShapeKind::kSphere,
               .radius = add("sphere.radius", source.sphere().has_radius(),
                             source.sphere().radius(), 0.5)};
      break;
    case v1::Shape::kBox:
      shape.kind = ShapeKind::kBox;
      shape.size = properties.AddExtent(
          "shape.box.size",
          source.box().has_size()
              ? read.Extent("box.size", source.box().size(), kNonNegative)
              : Vec3::All(1),
          kNonNegative);
      break;
    case v1::Shape::kCapsule:
      shape = add_tube(ShapeKind::kCapsule, "capsule", source.capsule(), 0.25);
      break;
    case v1::Shape::kCylinder:
      shape =
          add_tube(ShapeKind::kCylinder, "cylinder", source.cylinder(), 0.5);
      break;
    case v1::Shape::kPlane:
      shape.kind = ShapeKind::kPlane;
      break;
    case v1::Shape::kGrid:
      surface = InField("grid", CompileGrid(source.grid(), context));
      break;
    case v1::Shape::kMesh:
      surface = InField("mesh", CompileMesh(source.mesh(), context));
      break;
    case v1::Shape::kHull:
    case v1::Shape::kCompound:
    case v1::Shape::kHeightField:
      surface = SharedSurface(source, context);
      break;
    case v1::Shape::kCurve: {
      shape = {.kind = ShapeKind::kCurve,
               .radius = add("curve.radius", source.curve().has_radius(),
                             source.curve().radius(), 0.01)};
      KINEMA_ASSIGN_OR_RETURN(
          shape.path, InField("curve", ReadPath(source.curve(), context)));
      surface = TraceSurface(*shape.path);
      break;
    }
    default:
      return Invalid(
          "needs one of sphere, box, capsule, cylinder, plane, grid, mesh, "
          "curve, hull, compound and height_field");
  }
  KINEMA_RETURN_IF_ERROR(read.status());
  KINEMA_ASSIGN_OR_RETURN(shape.surface, std::move(surface));
  return shape;
}

absl::StatusOr<NodeMaterial> ReadMaterial(const v1::Material& source,
                                          CompileContext& context,
                                          PropertyTable& properties) {
  ValueReader read;
  Material fixed;
  const bool textured = !source.texture().empty();
  if (textured) fixed.color = {1, 1, 1, 1};
  if (source.has_color()) fixed.color = read.Srgb("color", source.color());
  fixed.emissive = read.Srgb("emissive", source.emissive());
  fixed.metallic = read.Number("metallic", source.metallic(), kZeroToOne);
  if (source.has_roughness()) {
    fixed.roughness = read.Number("roughness", source.roughness(), kZeroToOne);
  }
  if (source.has_refractive_index()) {
    fixed.refractive_index = read.Number(
        "refractive_index", source.refractive_index(), {.min = 1, .max = 4});
  }
  KINEMA_RETURN_IF_ERROR(read.status());
  if (textured) {
    KINEMA_ASSIGN_OR_RETURN(
        fixed.color_texture.image,
        InField("texture", context.assets().Image(source.texture())));
  }
  // Grids and open meshes are seen from both sides.
  fixed.double_sided = true;
  return NodeMaterial{
      .fixed = fixed,
      .color = properties.Add("material.color", fixed.color),
      .emissive = properties.Add("material.emissive", fixed.emissive),
      .metallic =
          properties.Add("material.metallic", fixed.metallic, kZeroToOne),
      .roughness =
          properties.Add("material.roughness", fixed.roughness, kZeroToOne)};
}

absl::StatusOr<NodeCopies> ReadCopies(const v1::Copies& source,
                                      CompileContext& context, Node& node) {
  // No step has this number, so no other stream of the node's is the same.
  constexpr uint64_t kJitterStream = UINT64_MAX;
  ValueReader read;
  const v1::Count3& count = source.count();
  const Range at_least_one = {.min = 1};
  read.Number("count.x", count.x(), at_least_one);
  read.Number("count.y", count.y(), at_least_one);
  read.Number("count.z", count.z(), at_least_one);
  const Vec3 spacing = source.has_spacing()
                           ? read.Extent("spacing", source.spacing())
                           : Vec3::All(1);
  const Vec3 jitter = read.Vector("jitter", source.jitter(), kNonNegative);
  read.Fail("count", context.Reserve(
                         static_cast<double>(count.x()) * count.y() * count.z(),
                         kBytesPerCopy, "copies"));
  KINEMA_RETURN_IF_ERROR(read.status());

  std::vector<Vec3> positions;
  for (uint32_t z = 0; z < count.z(); ++z) {
    for (uint32_t y = 0; y < count.y(); ++y) {
      for (uint32_t x = 0; x < count.x(); ++x) {
        positions.push_back(spacing * Vec3{static_cast<float>(x),
                                           static_cast<float>(y),
                                           static_cast<float>(z)});
      }
    }
  }
  for (size_t i = 0; jitter != Vec3{} && i < positions.size(); ++i) {
    Random random = context.RandomFor(node.id, kJitterStream, i);
    positions[i] +=
        jitter * Vec3{random.Signed(), random.Signed(), random.Signed()};
  }
  const std::vector<Quat> rotations(positions.size());
  return NodeCopies{
      static_cast<int>(positions.size()),
      node.properties.AddToEach<Vec3>(Owner::kCopy, "position", positions),
      node.properties.AddToEach<Quat>(Owner::kCopy, "rotation", rotations)};
}

}  // namespace

absl::StatusOr<ShapePart> ReadFixedShape(const v1::Shape& source,
                                         CompileContext& context) {
  const auto dimensions = std::make_shared<PropertyTable>();
  KINEMA_ASSIGN_OR_RETURN(const NodeShape shape,
                          ReadShape(source, context, *dimensions));
  return ShapePart{.shape = shape.At(PropertyValues(dimensions)),
                   .surface = shape.surface};
}

absl::StatusOr<ShapePart> ReadFixedShape(const v1::Shape& source) {
  const AssetHashes hashes;
  NoFiles library;
  SceneAssets assets(hashes, library);
  CompileContext context(assets, Settings(), 0, 0);
  absl::StatusOr<ShapePart> part = ReadFixedShape(source, context);
  if (!absl::IsFailedPrecondition(part.status())) return part;
  return InField(
      FieldOf(part.status()),
      Invalid("this shape must be written out, and cannot name a file"));
}

absl::Status CompileShape(const v1::Node& source, CompileContext& context,
                          Node& node) {
  const bool rigged = source.has_model() || source.has_skeleton();
  if (source.has_shape()) {
    if (rigged) {
      return InField("shape", Invalid("cannot go with a model or a skeleton; "
                                      "put it on a child node"));
    }
    KINEMA_ASSIGN_OR_RETURN(
        node.shape,
        InField("shape", ReadShape(source.shape(), context, node.properties)));
  }
  if (source.has_material() || source.has_shape() || rigged ||
      source.has_particles() || source.has_spring_network() ||
      source.has_crowd() || source.has_flock() || source.has_patch() ||
      source.has_implicit() || source.has_plant() || source.has_ifs()) {
    KINEMA_ASSIGN_OR_RETURN(
        NodeMaterial material,
        InField("material",
                ReadMaterial(source.material(), context, node.properties)));
    material.given = source.has_material();
    node.material = std::move(material);
  }
  if (source.has_copies()) {
    KINEMA_ASSIGN_OR_RETURN(
        node.copies,
        InField("copies", ReadCopies(source.copies(), context, node)));
  }
  return absl::OkStatus();
}

}  // namespace kinema::scene
