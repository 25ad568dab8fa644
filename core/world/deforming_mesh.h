// What bends, as the fluids see it, and what they do to it in return.

#ifndef KINEMA_CORE_WORLD_DEFORMING_MESH_H_
#define KINEMA_CORE_WORLD_DEFORMING_MESH_H_

#include <span>
#include <string_view>
#include <vector>

#include "core/base/fields.h"
#include "core/geometry/mesh.h"

namespace kinema {

// In world space. The arrays lie in the State and the Model.
struct DeformingMesh {
  std::span<const Vec3> positions, velocities;
  std::span<const Triangle> triangles;
  // Half its thickness.
  float radius = 0;
  float friction = 0;
};

struct VertexLoad {
  using Scalar = float;
  Vec3 force;
  // Of the liquid that has to move with it. Without that, a light sheet would
  // overshoot further in each step than in the last.
  float added_mass = 0;
  // That liquid's, which is the vertex's own mean over the last step.
  Vec3 velocity;
};

// A piece of State of each node that has a DeformingMesh. The node bears these
// throughout its next step.
struct MeshLoads {
  static constexpr std::string_view kName = "mesh_loads";

  void Fields(FieldVisitor& visit) { visit("vertices", vertices); }

  // Empty while it is dry.
  std::vector<VertexLoad> vertices;
};

}  // namespace kinema

#endif  // KINEMA_CORE_WORLD_DEFORMING_MESH_H_
