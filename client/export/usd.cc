// A USD text file with a time sample for each change.

#include <memory>
#include <numbers>
#include <string>

#include "client/export/formats.h"
#include "client/export/usd_material.h"

namespace kinema::exporting {
namespace {

void SetExtent(UsdPrim& prim, const footage::Box& box, float margin) {
  prim.Set("float3[] extent", std::vector{box.min - margin, box.max + margin});
}

// From a piece's space to its node's, without the rounding that would make it
// change at every frame.
void SetTransform(UsdPrim& prim, const v1::NodeFrame& node,
                  const Matrix& to_world) {
  constexpr double kSteps = 1e6;
  const Matrix outer = Pose::Of(node).ToMatrix();
  glm::dmat4 local = determinant(outer) == 0
                         ? glm::dmat4(1)
                         : inverse(glm::dmat4(outer)) * glm::dmat4(to_world);
  for (int i = 0; i < 4; ++i)
    local[i] = round(local[i] * kSteps) / kSteps + 0.0;
  prim.Say(R"(uniform token[] xformOpOrder = ["xformOp:transform"])");
  prim.Set("matrix4d xformOp:transform", Matrix(local));
}

// Cameras and lights of USD face -Z.
UsdPrim& FacingBack(UsdPrim& prim) {
  prim.Say("float xformOp:rotateY = 180");
  prim.Say(R"(uniform token[] xformOpOrder = ["xformOp:rotateY"])");
  return prim;
}

void SetCamera(UsdPrim& prim, const v1::CameraDrawable& camera) {
  // In tenths of a metre, as USD has lenses: 24 mm.
  constexpr float kFilmHeight = 0.24F;
  prim.Set("float verticalAperture", kFilmHeight);
  prim.Set("float horizontalAperture",
           kFilmHeight * (camera.aspect() > 0 ? camera.aspect() : 16.0F / 9));
  prim.Set("float focalLength",
           kFilmHeight / 2 /
               std::tan(glm::radians(camera.field_of_view_degrees() / 2)));
  prim.Set("float2 clippingRange", Vec2(camera.near(), camera.far()));
}

void AddLight(UsdPrim& node, const v1::LightDrawable& light) {
  constexpr float kBulbRadius = 0.05F;
  const bool is_far = light.kind() == v1::LIGHT_KIND_DIRECTIONAL;
  UsdPrim& prim =
      FacingBack(node.Child(is_far ? "DistantLight" : "SphereLight", "light"));
  prim.Set("color3f inputs:color", Vec3(footage::LinearColor(light.color())));
  prim.Set("float inputs:intensity",
           light.intensity() * (is_far ? std::numbers::pi_v<float>
                                       : 1 / (kBulbRadius * kBulbRadius)));
  if (is_far) prim.SetText("bool inputs:normalize", "1");
  if (!is_far) prim.Set("float inputs:radius", kBulbRadius);
  prim.Apply("ShadowAPI");
  prim.SetText("bool inputs:shadow:enable", light.shadows() ? "1" : "0");
  if (light.kind() != v1::LIGHT_KIND_SPOT) return;
  prim.Apply("ShapingAPI");
  prim.Set("float inputs:shaping:cone:angle", light.cone_degrees());
  prim.Set("float inputs:shaping:cone:softness", light.softness());
}

void SetColors(UsdPrim& prim, const std::vector<Vec4>& colors,
               const char* interpolation) {
  std::vector<float> opacities(colors.size());
  std::ranges::transform(colors, opacities.begin(),
                         [](Vec4 color) { return color.a; });
  prim.Set("color3f[] primvars:displayColor",
           std::vector<Vec3>(colors.begin(), colors.end()), interpolation);
  prim.Set("float[] primvars:displayOpacity", opacities, interpolation);
}

void SetInstances(UsdPrim& instancer, const Piece& piece) {
  std::vector<Vec3> positions, scales;
  std::vector<Quat> rotations;
  std::vector<Vec4> colors;
  std::vector<uint32_t> ids;
  footage::Box box;
  const std::array<Vec3, 8> corners =
      footage::BoxAround(piece.vertices().positions).Corners();
  for (const footage::Placement& placement : piece.placements) {
    const Pose pose = Pose::Of(placement.matrix);
    positions.push_back(pose.position);
    rotations.push_back(pose.rotation);
    scales.push_back(pose.scale);
    colors.push_back(piece.color * Vec4(placement.tint, 1));
    ids.push_back(placement.id);
    for (const Vec3 corner : corners)
      box.Grow(footage::Point(placement.matrix, corner));
  }
  instancer.Set("point3f[] positions", positions);
  // Older readers know only the halves.
  instancer.Set("quath[] orientations", rotations);
  instancer.Set("quatf[] orientationsf", rotations);
  instancer.Set("float3[] scales", scales);
  instancer.Set("int64[] ids", ids);
  instancer.Set("int[] protoIndices", std::vector<uint32_t>(ids.size()));
  SetColors(instancer, colors, "vertex");
  SetExtent(instancer, box, piece.radius);
}

class UsdWriter : public Writer {
 public:
  explicit UsdWriter(Job& job) : job_(job), clock_(job) {}

  void Add(size_t frame, const Snapshot& snapshot) override {
    clock_.frame = frame;
    for (const v1::NodeFrame& node : snapshot.frame.nodes()) AddNode(node);
    for (const Piece& piece : job_.Flatten(flattener_, snapshot))
      AddPiece(snapshot, piece);
  }

  void Finish() override {
    File file(job_.staging(), job_.output().Name());
    file.Print(
        "#usda 1.0\n(\n  defaultPrim = \"World\"\n  metersPerUnit = 1\n  "
        "upAxis = \"Y\"\n  startTimeCode = 0\n"
        "  endTimeCode = {0}\n  timeCodesPerSecond = {1}\n  framesPerSecond = "
        "{1}\n)\n\n",
        job_.options().frames - 1, job_.options().fps);
    world_.Write(file);
  }

 private:
  UsdPrim& PrimOf(const v1::NodeFrame& node) {
    return world_.Child(std::to_string(node.id()), "Xform", node.name());
  }

  void AddNode(const v1::NodeFrame& node) {
    UsdPrim& prim = PrimOf(node);
    const Pose pose = Pose::Of(node);
    prim.Show();
    prim.Say(
        R"(uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:orient", "xformOp:scale"])");
    prim.Set("double3 xformOp:translate", pose.position);
    prim.Set("quatf xformOp:orient", pose.rotation);
    prim.Set("float3 xformOp:scale", pose.scale);
    if (const v1::CameraDrawable* camera = footage::CameraOf(node))
      SetCamera(FacingBack(prim.Child("Camera", "camera")), *camera);
    if (const v1::LightDrawable* light = footage::LightOf(node))
      AddLight(prim, *light);
  }

  void SetShape(UsdPrim& shape, const Piece& piece) {
    const footage::Vertices& vertices = piece.vertices();
    const bool is_new =
        std::exchange(meshes_[&shape], piece.mesh) != piece.mesh;
    if (piece.form == Form::kSurface && is_new) {
      shape.Say("uniform token subdivisionScheme = \"none\"");
      shape.Set("int[] faceVertexCounts",
                std::vector<uint32_t>(piece.mesh->indices.size() / 3, 3));
      shape.Set("int[] faceVertexIndices", piece.mesh->indices);
      if (piece.look.double_sided()) shape.Say("uniform bool doubleSided = 1");
    } else if (piece.form == Form::kCurves) {
      shape.Say("uniform token type = \"linear\"");
      shape.Set("int[] curveVertexCounts", piece.mesh->curve_sizes);
      shape.Set("float[] widths", std::vector{2 * piece.radius}, "constant");
    }
    float reach = piece.radius;
    if (piece.form == Form::kPoints) {
      std::vector<float> widths(vertices.positions.size());
      for (size_t i = 0; i < widths.size(); ++i)
        widths[i] = 2 * piece.RadiusOf(i);
      reach = std::ranges::max(widths) / 2;
      shape.Set("float[] widths", widths, "vertex");
      const auto& ids = piece.drawable().points().ids();
      if (!ids.empty())
        shape.Set("int64[] ids", std::vector<uint32_t>(ids.begin(), ids.end()));
    }
    if (is_new || piece.moved) {
      shape.Set("point3f[] points", vertices.positions);
      // More digits would be a third of the file, and show nothing.
      std::vector<Vec3> normals = vertices.normals;
      for (Vec3& normal : normals) normal = round(normal * 1000.0F) / 1000.0F;
      if (!normals.empty()) shape.Set("normal3f[] normals", normals, "vertex");
      SetExtent(shape, footage::BoxAround(vertices.positions), reach);
    }
    std::vector<Vec4> colors(
        piece.has_vertex_colors() ? vertices.positions.size() : 1);
    for (size_t i = 0; i < colors.size(); ++i) colors[i] = piece.ColorOf(i);
    // A prototype without colours of its own takes each instance's.
    if (piece.has_vertex_colors() || !piece.repeated)
      SetColors(shape, colors,
                piece.has_vertex_colors() ? "vertex" : "constant");
  }

  void AddPiece(const Snapshot& snapshot, const Piece& piece) {
    if (piece.form == Form::kVolume)
      return job_.Warn("volumes are left out; .pvd keeps them",
                       piece.node->name());
    const char* type = piece.form == Form::kSurface ? "Mesh" : "BasisCurves";
    if (piece.form == Form::kPoints) type = "Points";
    const std::string key = fmt::format("{} {} {}", piece.drawable_index,
                                        piece.part, piece.has_vertex_colors());
    UsdPrim& node = PrimOf(*piece.node);
    UsdPrim& outer = node.Child(key, piece.repeated ? "PointInstancer" : type,
                                piece.repeated ? "copies" : "shape");
    outer.Show();
    SetTransform(
        outer, *piece.node,
        piece.repeated ? footage::kIdentity : piece.placements[0].matrix);
    UsdPrim& shape = piece.repeated ? outer.Child(type, "prototype") : outer;
    if (piece.repeated) {
      outer.Say(fmt::format("rel prototypes = <{}>", shape.path()));
      SetInstances(outer, piece);
      if (std::ranges::any_of(piece.placements, footage::HasShear,
                              &footage::Placement::matrix))
        job_.Warn("the shear of its copies is left out", piece.node->name());
    }
    SetShape(shape, piece);
    const bool by_primvar = piece.has_vertex_colors() ||
                            !piece.drawable().instances().colors().empty();
    // The poses of a crowd share their materials.
    const std::string look = piece.repeated && piece.drawable().has_skeleton()
                                 ? piece.look.SerializeAsString()
                                 : key;
    BindUsdMaterial(
        job_, snapshot, piece, by_primvar,
        *materials_.emplace(&shape, &node.Child(look, "Material", "material"))
             .first->second,
        shape);
  }

  Job& job_;
  UsdClock clock_;
  UsdPrim world_{clock_, "Xform", "", "World"};
  footage::Flattener flattener_{{.plane_size = kPlaneSize}};
  std::map<const UsdPrim*, std::shared_ptr<const footage::Mesh>> meshes_;
  std::map<const UsdPrim*, UsdPrim*> materials_;
};

}  // namespace

std::unique_ptr<Writer> OpenUsd(Job& job) {
  return std::make_unique<UsdWriter>(job);
}

}  // namespace kinema::exporting
