#include "client/footage/soundness.h"

#include <algorithm>
#include <numeric>

namespace kinema::footage {
namespace {

template <typename Array>
bool Has(const Array& array, size_t count) {
  return static_cast<size_t>(array.size()) == count;
}
template <typename Array>
bool HasOrLacks(const Array& array, size_t count) {
  return array.empty() || Has(array, count);
}
template <typename Array>
bool AreBelow(const Array& indices, size_t end) {
  return std::ranges::all_of(indices,
                             [&](uint32_t index) { return index < end; });
}

bool FitsCorners(const Floats& values, size_t width,
                 const google::protobuf::RepeatedField<uint32_t>& own,
                 const v1::Geometry& geometry) {
  return own.empty()
             ? HasOrLacks(values, width * (geometry.positions_size() / 3))
             : Has(own, geometry.triangles_size()) &&
                   AreBelow(own, values.size() / width);
}

bool HasImages(const v1::Appearance& look, const Snapshot& known) {
  return std::ranges::all_of(TexturesOf(look), [&](const v1::Texture* texture) {
    return texture == nullptr || (known.images.contains(texture->image()) &&
                                  HasOrLacks(texture->transform(), 6));
  });
}

bool FitsMesh(uint64_t id, const v1::Vertices& vertices,
              const Snapshot& known) {
  if (!known.meshes.contains(id)) return false;
  const size_t count = known.meshes.at(id)->source_count;
  return HasOrLacks(vertices.positions(), 3 * count) &&
         HasOrLacks(vertices.normals(), 3 * count) &&
         HasOrLacks(vertices.colors(), 4 * count);
}

bool FitsRig(const v1::Drawable& drawable, const Snapshot& known) {
  const v1::SkeletonDrawable& skeleton = drawable.skeleton();
  if (!known.rigs.contains(skeleton.rig())) return false;
  const size_t pose =
      12 * static_cast<size_t>(known.rigs.at(skeleton.rig())->size());
  const size_t floats = skeleton.joint_matrices_size();
  if (pose == 0 || floats % pose != 0) return false;
  const bool takes_first =
      !drawable.has_instances() || (drawable.instances().poses().empty() &&
                                    !drawable.instances().positions().empty());
  return takes_first ? floats > 0
                     : AreBelow(drawable.instances().poses(), floats / pose);
}

bool IsWhole(const v1::Instances& instances) {
  const size_t count = instances.positions_size() / 3;
  return Has(instances.rotations(), 4 * count) &&
         HasOrLacks(instances.scales(), 3 * count) &&
         HasOrLacks(instances.colors(), 4 * count) &&
         HasOrLacks(instances.ids(), count) &&
         HasOrLacks(instances.poses(), count);
}

bool IsWhole(const v1::PointsDrawable& points) {
  const size_t count = points.positions_size() / 3;
  return (Has(points.radii(), 1) || Has(points.radii(), count)) &&
         HasOrLacks(points.colors(), 4 * count) &&
         HasOrLacks(points.ids(), count);
}

bool IsWhole(const v1::VolumeDrawable& volume) {
  if (!Has(volume.resolution(), 3) || !Has(volume.size(), 3)) return false;
  const double product =
      1.0 * volume.resolution(0) * volume.resolution(1) * volume.resolution(2);
  const auto cells = static_cast<size_t>(std::min(product, 1e15));
  return cells > 0 &&
         Has(volume.distances().empty() ? volume.density() : volume.distances(),
             cells) &&
         HasOrLacks(volume.heat(), cells) &&
         HasOrLacks(volume.velocities(), 3 * cells);
}

bool IsWhole(const v1::Drawable& drawable, const Snapshot& known) {
  if (!IsWhole(drawable.instances()) ||
      !HasImages(drawable.appearance(), known))
    return false;
  switch (drawable.kind_case()) {
    case v1::Drawable::kShape:
      return drawable.shape().kind() != v1::SHAPE_KIND_BOX ||
             Has(drawable.shape().size(), 3);
    case v1::Drawable::kMesh:
      return FitsMesh(drawable.mesh().geometry(), drawable.mesh().vertices(),
                      known);
    case v1::Drawable::kCurves:
      return FitsMesh(drawable.curves().geometry(),
                      drawable.curves().vertices(), known);
    case v1::Drawable::kSkeleton:
      return FitsRig(drawable, known);
    case v1::Drawable::kPoints:
      return IsWhole(drawable.points());
    case v1::Drawable::kVolume:
      return IsWhole(drawable.volume());
    case v1::Drawable::kImage: {
      const v1::ImageDrawable& image = drawable.image();
      return Has(image.size(), 2) && !image.pixels().empty() &&
             static_cast<double>(image.pixels().size()) ==
                 4.0 * image.width() * image.height();
    }
    default:
      return true;
  }
}

bool FitsItsRig(const v1::RigPart& part, const v1::Rig& rig,
                const Snapshot& known) {
  if (!known.meshes.contains(part.geometry())) return false;
  const Mesh& mesh = *known.meshes.at(part.geometry());
  size_t triangles = 0;
  for (const v1::TriangleRun& run : part.runs()) {
    if (!HasImages(run.appearance(), known)) return false;
    triangles += run.count();
  }
  if (3 * triangles != mesh.indices.size() ||
      std::cmp_greater_equal(part.joint(), rig.joints_size()))
    return false;
  return !part.has_skin() ||
         (std::cmp_less(part.skin(), rig.skins_size()) &&
          AreBelow(mesh.skin_joints,
                   rig.skins(static_cast<int>(part.skin())).joints_size()));
}

}  // namespace

bool IsSound(const v1::Geometry& geometry) {
  const size_t count = geometry.positions_size() / 3;
  const size_t weights = count * geometry.influences();
  return geometry.triangles_size() % 3 == 0 &&
         AreBelow(geometry.triangles(), count) &&
         std::reduce(geometry.curve_sizes().begin(),
                     geometry.curve_sizes().end(), size_t{0}) <= count &&
         FitsCorners(geometry.normals(), 3, geometry.normal_indices(),
                     geometry) &&
         FitsCorners(geometry.uvs(), 2, geometry.uv_indices(), geometry) &&
         HasOrLacks(geometry.second_uvs(), 2 * count) &&
         HasOrLacks(geometry.colors(), 4 * count) &&
         Has(geometry.skin_joints(), weights) &&
         Has(geometry.skin_weights(), weights) &&
         std::ranges::all_of(
             geometry.morph_targets(), [&](const v1::MorphTarget& target) {
               return HasOrLacks(target.positions(), 3 * count) &&
                      HasOrLacks(target.normals(), 3 * count);
             });
}

bool IsSound(const v1::Rig& rig, const Snapshot& known) {
  for (int i = 0; i < rig.joints_size(); ++i) {
    if (rig.joints(i).parent() >= i || !HasOrLacks(rig.joints(i).tip(), 3))
      return false;
  }
  return std::ranges::all_of(rig.skins(),
                             [&](const v1::Skin& skin) {
                               return AreBelow(skin.joints(),
                                               rig.joints_size()) &&
                                      Has(skin.inverse_bind_matrices(),
                                          size_t{12} * skin.joints_size());
                             }) &&
         std::ranges::all_of(rig.parts(), [&](const v1::RigPart& part) {
           return FitsItsRig(part, rig, known);
         });
}

bool IsSound(const v1::NodeFrame& node, const Snapshot& known) {
  return Has(node.position(), 3) && Has(node.rotation(), 4) &&
         HasOrLacks(node.scale(), 3) && HasOrLacks(node.matrix(), 12) &&
         HasOrLacks(node.velocity(), 3) &&
         HasOrLacks(node.angular_velocity(), 3) &&
         std::ranges::all_of(node.drawables(),
                             [&](const v1::Drawable& drawable) {
                               return IsWhole(drawable, known);
                             });
}

}  // namespace kinema::footage
