#include "server/stream/node_encoder.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <variant>

#include "kinema/v1/frame.pb.h"
#include "server/stream/grains.h"

namespace kinema::stream {
namespace {

static_assert(sizeof(Vec3) == 12 && sizeof(Quat) == 16 && sizeof(Affine) == 48,
              "arrays of these are sent as flat floats");

void Append(Vec3 v, google::protobuf::RepeatedField<float>* field) {
  for (const float part : {v.x, v.y, v.z}) field->Add(part);
}

v1::ShapeKind ToWire(ShapeKind kind) {
  switch (kind) {
    case ShapeKind::kSphere:
      return v1::SHAPE_KIND_SPHERE;
    case ShapeKind::kBox:
      return v1::SHAPE_KIND_BOX;
    case ShapeKind::kCapsule:
      return v1::SHAPE_KIND_CAPSULE;
    case ShapeKind::kCylinder:
      return v1::SHAPE_KIND_CYLINDER;
    case ShapeKind::kPlane:
      return v1::SHAPE_KIND_PLANE;
    case ShapeKind::kMesh:
    case ShapeKind::kCurve:
      break;
  }
  return v1::SHAPE_KIND_UNSPECIFIED;
}

void AddVertices(int field, const Vertices& vertices, Grains grains,
                 Draft& drawable) {
  if (vertices.positions.empty()) return;
  Draft draft;
  draft.AddArray(v1::Vertices::kPositionsFieldNumber, vertices.positions,
                 grains.Positions());
  draft.AddArray(v1::Vertices::kNormalsFieldNumber, vertices.normals,
                 grains.Normals(vertices.normals));
  draft.AddArray(v1::Vertices::kColorsFieldNumber, vertices.colors);
  drawable.AddMessage(field, draft);
}

// Adds a drawable's `kind` to its draft.
class KindEncoder {
 public:
  // `scale` is the most that the drawable is stretched.
  KindEncoder(Grains grains, float scale, ResourceCatalog& catalog,
              Resources& used, Draft& drawable)
      : grains_(grains),
        scale_(scale),
        catalog_(catalog),
        used_(used),
        drawable_(drawable) {}

  void operator()(const ShapeDrawable& kind) const {
    v1::ShapeDrawable out;
    out.set_kind(ToWire(kind.shape.kind));
    if (kind.shape.kind == ShapeKind::kBox)
      Append(kind.shape.size, out.mutable_size());
    out.set_radius(kind.shape.radius);
    out.set_length(kind.shape.length);
    out.set_hollow(kind.hollow);
    drawable_.AddMessage(v1::Drawable::kShapeFieldNumber, Draft(out));
  }

  void operator()(const MeshDrawable& kind) const {
    v1::MeshDrawable out;
    out.set_geometry(catalog_.Use(kind.mesh, used_));
    Draft draft(out);
    AddVertices(v1::MeshDrawable::kVerticesFieldNumber, kind.vertices, grains_,
                draft);
    drawable_.AddMessage(v1::Drawable::kMeshFieldNumber, draft);
  }

  void operator()(const SkeletonDrawable& kind) const {
    using Out = v1::SkeletonDrawable;
    Out out;
    out.set_rig(catalog_.Use(kind.rig, used_));
    out.set_dual_quaternion(kind.dual_quaternion);
    Draft draft(out);
    draft.AddArray(Out::kJointMatricesFieldNumber, kind.joints,
                   grains_.Joints(kind.joints, scale_));
    draft.AddArray(Out::kMorphWeightsFieldNumber, kind.morph_weights,
                   grains_.Shares());
    AddVertices(Out::kVerticesFieldNumber, kind.vertices, grains_, draft);
    drawable_.AddMessage(v1::Drawable::kSkeletonFieldNumber, draft);
  }

  void operator()(const PointsDrawable& kind) const {
    using Out = v1::PointsDrawable;
    Out out;
    out.set_merged(kind.merged);
    Draft draft(out);
    draft.AddArray(Out::kPositionsFieldNumber, kind.positions,
                   grains_.Positions());
    draft.AddArray(Out::kRadiiFieldNumber, kind.radii, grains_.Radii());
    draft.AddArray(Out::kColorsFieldNumber, kind.colors);
    draft.AddArray(Out::kIdsFieldNumber, kind.ids);
    drawable_.AddMessage(v1::Drawable::kPointsFieldNumber, draft);
  }

  void operator()(const VolumeDrawable& kind) const {
    using Out = v1::VolumeDrawable;
    Out out;
    for (const int cells : kind.resolution) out.add_resolution(cells);
    Append(kind.size, out.mutable_size());
    Draft draft(out);
    draft.AddArray(Out::kDensityFieldNumber, kind.density,
                   grains_.Densities(kind.density));
    draft.AddArray(Out::kHeatFieldNumber, kind.heat, grains_.Shares());
    draft.AddArray(Out::kHeatColorsFieldNumber, kind.heat_colors);
    draft.AddArray(Out::kVelocitiesFieldNumber, kind.velocities,
                   grains_.Positions());
    draft.AddArray(Out::kDistancesFieldNumber, kind.distances,
                   grains_.Distances(scale_));
    drawable_.AddMessage(v1::Drawable::kVolumeFieldNumber, draft);
  }

  void operator()(const ImageDrawable& kind) const {
    v1::ImageDrawable out;
    out.set_width(kind.width);
    out.set_height(kind.height);
    out.add_size(kind.size.x);
    out.add_size(kind.size.y);
    Draft draft(out);
    draft.AddArray(v1::ImageDrawable::kPixelsFieldNumber, kind.pixels);
    drawable_.AddMessage(v1::Drawable::kImageFieldNumber, draft);
  }

  void operator()(const CameraDrawable& kind) const {
    v1::CameraDrawable out;
    out.set_field_of_view_degrees(kind.field_of_view_degrees);
    out.set_aspect(kind.aspect);
    out.set_near(kind.near);
    out.set_far(kind.far);
    drawable_.AddMessage(v1::Drawable::kCameraFieldNumber, Draft(out));
  }

  void operator()(const LightDrawable& kind) const {
    constexpr std::array kKinds = {v1::LIGHT_KIND_POINT, v1::LIGHT_KIND_SPOT,
                                   v1::LIGHT_KIND_DIRECTIONAL};
    v1::LightDrawable out;
    out.set_kind(kKinds.at(static_cast<size_t>(kind.kind)));
    for (const float part : {kind.color.r, kind.color.g, kind.color.b}) {
      out.add_color(part);
    }
    out.set_intensity(kind.intensity);
    out.set_cone_degrees(kind.cone_degrees);
    out.set_softness(kind.softness);
    out.set_shadows(kind.shadows);
    drawable_.AddMessage(v1::Drawable::kLightFieldNumber, Draft(out));
  }

  void operator()(const CurvesDrawable& kind) const {
    v1::CurvesDrawable out;
    out.set_geometry(catalog_.Use(kind.mesh, used_));
    out.set_radius(kind.radius);
    Draft draft(out);
    AddVertices(v1::CurvesDrawable::kVerticesFieldNumber, kind.vertices,
                grains_, draft);
    drawable_.AddMessage(v1::Drawable::kCurvesFieldNumber, draft);
  }

 private:
  Grains grains_;
  float scale_;
  ResourceCatalog& catalog_;
  Resources& used_;
  Draft& drawable_;
};

float Largest(Vec3 scale) {
  return std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
}

Draft EncodeDrawable(const Drawable& drawable, Grains grains, float scale,
                     ResourceCatalog& catalog, Resources& used) {
  v1::Drawable out;
  if (drawable.material)
    catalog.Describe(*drawable.material, *out.mutable_appearance(), used);
  Draft draft(out);
  if (const std::optional<Instances>& copies = drawable.instances) {
    Draft instances;
    instances.AddArray(v1::Instances::kPositionsFieldNumber, copies->positions,
                       grains.Positions());
    instances.AddArray(v1::Instances::kRotationsFieldNumber, copies->rotations,
                       grains.CopyRotations());
    instances.AddArray(v1::Instances::kScalesFieldNumber, copies->scales,
                       wire::Grain::Exact(3));
    instances.AddArray(v1::Instances::kColorsFieldNumber, copies->colors);
    instances.AddArray(v1::Instances::kIdsFieldNumber, copies->ids);
    instances.AddArray(v1::Instances::kPosesFieldNumber, copies->poses);
    draft.AddMessage(v1::Drawable::kInstancesFieldNumber, instances);
    scale = copies->scales.empty() ? 1 : Largest(copies->scales[0]);
  }
  std::visit(KindEncoder(grains, scale, catalog, used, draft), drawable.kind);
  return draft;
}

// As an array that a Draft can borrow.
template <typename T>
std::span<const T> Kept(const T& value, Arena& arena) {
  const std::span<T> kept = arena.Allocate<T>(1);
  kept[0] = value;
  return kept;
}

void AddMeasurements(const NodeFrame& node, Grains grains, Arena& arena,
                     Draft& draft) {
  using Out = v1::NodeFrame;
  if (node.velocity)
    draft.AddArray(Out::kVelocityFieldNumber, Kept(*node.velocity, arena),
                   grains.Positions());
  if (node.angular_velocity) {
    draft.AddArray(Out::kAngularVelocityFieldNumber,
                   Kept(*node.angular_velocity, arena), grains.Positions());
  }
  for (const auto& [name, value] : node.signals)
    draft.AddEntry(Out::kSignalsFieldNumber, name, value);
}

}  // namespace

Draft EncodeNode(const NodeFrame& node, const NodeOptions& options,
                 ResourceCatalog& catalog, Resources& used, Arena& arena) {
  using Out = v1::NodeFrame;
  Out out;
  out.set_id(node.id);
  out.set_name(std::string(node.name));
  out.set_parent(node.parent);
  out.set_hidden(!node.visible);
  const Transform placement = Decompose(node.world);
  // Rounding alone leaves a turned node's axes this far from unit length.
  constexpr float kScaleTolerance = 1e-6F;
  if (Distance(placement.scale, Vec3::All(1)) > kScaleTolerance)
    Append(placement.scale, out.mutable_scale());

  const Grains grains(options.precision);
  Draft draft(out);
  draft.AddArray(Out::kPositionFieldNumber, Kept(placement.position, arena),
                 grains.Positions());
  draft.AddArray(Out::kRotationFieldNumber, Kept(placement.rotation, arena),
                 grains.NodeRotation());
  if (HasShear(node.world))
    draft.AddArray(Out::kMatrixFieldNumber, Kept(node.world, arena),
                   wire::Grain::Exact(wire::Grain::kWidest));
  for (const Drawable& drawable : node.drawables) {
    draft.AddMessage(Out::kDrawablesFieldNumber,
                     EncodeDrawable(drawable, grains, Largest(placement.scale),
                                    catalog, used));
  }
  if (options.measurements) AddMeasurements(node, grains, arena, draft);
  return draft;
}

}  // namespace kinema::stream
