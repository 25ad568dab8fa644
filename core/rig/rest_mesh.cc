#include "core/rig/rest_mesh.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/arena.h"
#include "core/rig/kinematics.h"
#include "core/rig/posed_vertices.h"

namespace kinema {
namespace {

void AppendTriangles(const std::vector<Triangle>& triangles, size_t first,
                     bool mirrored, std::vector<Triangle>& all) {
  const auto shift = static_cast<uint32_t>(first);
  for (const auto [a, b, c] : triangles) {
    all.push_back(
        {a + shift, (mirrored ? c : b) + shift, (mirrored ? b : c) + shift});
  }
}

// What moves a rigid part, or the first vertex of a skinned one.
Affine CarrierOf(const Rig& rig, const RigPart& part,
                 const std::vector<Affine>& joints) {
  if (!part.skin) return joints[part.joint];
  if (part.mesh->skin_joints.empty()) return {};
  const Skin& skin = rig.skins[*part.skin];
  const int heaviest = part.mesh->skin_joints[0];
  return joints[skin.joints[heaviest]] * skin.inverse_binds[heaviest];
}

template <typename T>
void Append(const std::vector<T>& values, std::vector<T>& all) {
  all.insert(all.end(), values.begin(), values.end());
}

}  // namespace

Mesh RestMesh(const Rig& rig, const Transform& file_space) {
  const Affine placement = ToAffine(file_space);
  const std::vector<Affine> joints = RestJoints(rig.skeleton);
  Arena arena;
  const PosedVertices posed =
      PoseVertices(rig, joints, rig.rest_morphs, placement, arena);
  Mesh whole;
  whole.positions.assign(posed.positions.begin(), posed.positions.end());
  whole.normals.assign(posed.normals.begin(), posed.normals.end());

  const auto all_have = [&](auto attribute) {
    return std::ranges::none_of(rig.parts, [&](const RigPart& part) {
      return ((*part.mesh).*attribute).empty();
    });
  };
  const bool indexed_normals =
      posed.normals.empty() && all_have(&Mesh::normals);
  const bool has_uvs = all_have(&Mesh::uvs);
  const bool has_colors = all_have(&Mesh::colors);
  const bool has_faces = all_have(&Mesh::face_sizes);

  size_t first = 0;
  for (const RigPart& part : rig.parts) {
    const Mesh& mesh = *part.mesh;
    const Affine carrier = placement * CarrierOf(rig, part, joints);
    const bool mirrored = carrier.Determinant() < 0;
    const auto append_indices = [&](const std::vector<Triangle>& own,
                                    size_t start, std::vector<Triangle>& all) {
      AppendTriangles(own.empty() ? mesh.triangles : own, start, mirrored, all);
    };
    AppendTriangles(mesh.triangles, first, mirrored, whole.triangles);
    first += mesh.positions.size();
    if (has_faces) Append(mesh.face_sizes, whole.face_sizes);
    if (indexed_normals) {
      append_indices(mesh.normal_indices, whole.normals.size(),
                     whole.normal_indices);
      const Affine turn = NormalMatrix(carrier);
      for (const Vec3 n : mesh.normals) whole.normals.push_back(turn.Vector(n));
    }
    if (has_uvs) {
      append_indices(mesh.uv_indices, whole.uvs.size(), whole.uv_indices);
      Append(mesh.uvs, whole.uvs);
    }
    if (has_colors) Append(mesh.colors, whole.colors);
  }
  for (Vec3& normal : whole.normals) normal = Normalized(normal);
  if (whole.uvs.size() == first && whole.uv_indices == whole.triangles) {
    whole.uv_indices = std::vector<Triangle>();
  }
  return whole;
}

}  // namespace kinema
