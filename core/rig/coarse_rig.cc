#include "core/rig/coarse_rig.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <tuple>
#include <utility>

#include "core/rig/kinematics.h"

namespace kinema {
namespace {

Affine RestPlacement(const Rig& rig, const RigPart& part,
                     std::span<const Affine> joints) {
  if (!part.skin) return joints[part.joint];
  const Skin& skin = rig.skins[*part.skin];
  return joints[skin.joints[0]] * skin.inverse_binds[0];
}

// For each vertex, the first of its cell. Those of different bones or facing
// different ways stay apart, so that legs do not merge and limbs keep their
// thickness.
std::vector<uint32_t> Cluster(const Mesh& mesh, const Affine& placement,
                              float width) {
  using Bucket = std::tuple<float, float, float, int, int>;
  std::map<Bucket, uint32_t> chosen;
  std::vector<uint32_t> stand_ins;
  for (uint32_t i = 0; i < mesh.positions.size(); ++i) {
    const Vec3 at = placement.Point(mesh.positions[i]) / width;
    const Vec3 normal = mesh.has_vertex_normals() ? mesh.normals[i] : Vec3();
    const int axis = LargestAxis(Abs(normal));
    const Bucket key = {
        std::floor(at.x), std::floor(at.y), std::floor(at.z),
        mesh.influences > 0 ? mesh.skin_joints[size_t{i} * mesh.influences] : 0,
        2 * axis + (normal[axis] > 0 ? 1 : 0)};
    stand_ins.push_back(chosen.try_emplace(key, i).first->second);
  }
  return stand_ins;
}

void Coarsen(const Affine& placement, float width, RigPart& part) {
  const Mesh& fine = *part.mesh;
  const std::vector<uint32_t> stand_ins = Cluster(fine, placement, width);
  auto mesh = std::make_shared<Mesh>(fine);
  for (auto* list :
       {&mesh->triangles, &mesh->normal_indices, &mesh->uv_indices})
    list->clear();
  size_t next = 0;
  for (TriangleRun& run : part.runs) {
    for (const size_t end = next + std::exchange(run.count, 0); next < end;
         ++next) {
      const auto [a, b, c] = fine.triangles[next];
      const Triangle merged = {stand_ins[a], stand_ins[b], stand_ins[c]};
      if (merged[0] == merged[1] || merged[1] == merged[2] ||
          merged[2] == merged[0])
        continue;
      mesh->triangles.push_back(merged);
      if (!fine.normal_indices.empty())
        mesh->normal_indices.push_back(fine.normal_indices[next]);
      if (!fine.uv_indices.empty())
        mesh->uv_indices.push_back(fine.uv_indices[next]);
      ++run.count;
    }
  }
  std::erase_if(part.runs,
                [](const TriangleRun& run) { return run.count == 0; });
  part.mesh = std::move(mesh);
}

}  // namespace

Rig CoarsenRig(const Rig& rig, int cells) {
  const std::vector<Affine> joints = RestJoints(rig.skeleton);
  Bounds bounds;
  for (const RigPart& part : rig.parts) {
    if (!part.mesh->positions.empty())
      bounds.Grow(Transformed(RestPlacement(rig, part, joints),
                              BoundsOf(part.mesh->positions)));
  }
  Rig coarse = rig;
  const float width =
      bounds.size()[LargestAxis(bounds.size())] / static_cast<float>(cells);
  if (!(width > 0 && width < kInfinity)) return coarse;
  for (RigPart& part : coarse.parts)
    Coarsen(RestPlacement(rig, part, joints), width, part);
  std::erase_if(coarse.parts,
                [](const RigPart& part) { return part.runs.empty(); });
  return coarse;
}

}  // namespace kinema
