// Geometry with one index for all that a vertex has, as files and ray tracers
// want it.

#ifndef KINEMA_CLIENT_FOOTAGE_MESH_H_
#define KINEMA_CLIENT_FOOTAGE_MESH_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "client/footage/geometry.h"

namespace kinema::footage {

// Normals and colours are empty or one for each position.
struct Vertices {
  std::vector<Vec3> positions, normals;
  // Linear, with opacity.
  std::vector<Vec4> colors;
};

struct Mesh {
  size_t size() const { return rest.positions.size(); }

  // Its colours multiply the appearance's.
  Vertices rest;
  // Three for each triangle.
  std::vector<uint32_t> indices;
  std::vector<uint32_t> curve_sizes;
  std::vector<Vec2> uvs, second_uvs;
  int influences = 0;
  std::vector<uint32_t> skin_joints;
  std::vector<float> skin_weights;
  // Displacements. Either array may be empty.
  std::vector<Vertices> morphs;
  // The Geometry's vertex behind each of these, or empty if they are the same.
  std::vector<uint32_t> sources;
  size_t source_count = 0;
};

// A Geometry's vertex is split only where its corners differ.
Mesh MeshOf(const v1::Geometry& geometry);

// Those triangles alone, with the vertices that they use.
Mesh RunOf(const Mesh& whole, size_t first_triangle, size_t count);

// A frame's vertices, as `mesh` numbers them.
Vertices VerticesOf(const v1::Vertices& sent, const Mesh& mesh);

// Weighted by area. Vertices that were split from one share their normal.
std::vector<Vec3> SmoothNormals(const Mesh& mesh,
                                std::span<const Vec3> positions);

// A rig with its meshes, one for each run of triangles.
struct Rig {
  struct Part {
    std::shared_ptr<const Mesh> mesh;
    v1::Appearance appearance;
    uint32_t joint = 0;
    std::optional<uint32_t> skin;
    uint32_t first_morph = 0;
  };

  int size() const { return message.joints_size(); }
  int parent(int joint) const { return message.joints(joint).parent(); }

  v1::Rig message;
  std::vector<Part> parts;
};

}  // namespace kinema::footage

#endif  // KINEMA_CLIENT_FOOTAGE_MESH_H_
