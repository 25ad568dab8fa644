#ifndef KINEMA_CORE_GEOMETRY_MESH_H_
#define KINEMA_CORE_GEOMETRY_MESH_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/math.h"
#include "core/base/transform.h"

namespace kinema {

using Triangle = std::array<uint32_t, 3>;

// Offsets for each vertex; either array may be empty.
struct MorphTarget {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
};

// Vertices in their file's order, neither welded nor split, joined as triangles
// or as curves. Only `positions` is required. Whoever makes a mesh sees to it
// that its numbers are finite and its indices in range.
struct Mesh {
  std::vector<Vec3> positions;
  // Anticlockwise from the front.
  std::vector<Triangle> triangles;
  // How many consecutive triangles each face was cut into, or empty if that is
  // not known.
  std::vector<uint32_t> face_sizes;
  // The number of consecutive vertices in each curve.
  std::vector<uint32_t> curve_sizes;

  // One for each vertex, unless the triangles have their own indices for them.
  std::vector<Vec3> normals;
  std::vector<Triangle> normal_indices;
  // (0, 0) is an image's top left.
  std::vector<Vec2> uvs;
  std::vector<Triangle> uv_indices;

  std::vector<Vec2> second_uvs;
  // Linear, not sRGB, with opacity.
  std::vector<std::array<float, 4>> colors;

  // For each vertex, `influences` indices into a skin's joints and their
  // weights, which sum to 1. The heaviest come first.
  int influences = 0;
  std::vector<uint16_t> skin_joints;
  std::vector<float> skin_weights;

  std::vector<MorphTarget> morph_targets;

  bool has_vertex_normals() const {
    return !normals.empty() && normal_indices.empty();
  }

  std::array<Vec3, 3> Corners(size_t triangle) const {
    const auto [a, b, c] = triangles[triangle];
    return {positions[a], positions[b], positions[c]};
  }
};

Bounds BoundsOf(std::span<const Vec3> points);

// Whether every edge has as many triangles on one side as on the other.
// Vertices at the same position count as one.
bool IsClosed(const Mesh& mesh);

// Of a closed mesh, and negative if that faces inward.
float EnclosedVolume(const Mesh& mesh);

// A rectangle in the XZ plane, facing +Y, numbered along X first.
Mesh MakeGrid(Vec2 size, uint32_t columns, uint32_t rows);

}  // namespace kinema

#endif  // KINEMA_CORE_GEOMETRY_MESH_H_
