// A closed mesh that knows its neighbours, and where on its source each face
// lies.

#ifndef KINEMA_CORE_DEFORM_MORPH_CLOSED_MESH_H_
#define KINEMA_CORE_DEFORM_MORPH_CLOSED_MESH_H_

#include <array>
#include <cstdint>
#include <vector>

#include "core/deform/stack.h"
#include "core/geometry/vec3d.h"

namespace kinema::deform {

// A direction for each vertex, of any length: the mesh laid over a sphere.
using SphereMap = std::vector<Vec3d>;

struct ClosedMesh {
  struct Origin {
    uint32_t triangle = 0;
    // Of each corner, in that triangle's.
    std::array<Vec3, 3> weights = {Vec3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  };

  // Welded, and facing outward. An error says what keeps it from having an
  // inside.
  static absl::StatusOr<ClosedMesh> From(const Mesh& mesh);

  // An error unless it is one piece without handles, as a sphere is.
  absl::Status CheckSpherical() const;
  // With each face cut in four.
  ClosedMesh Quartered() const;
  // Whether every face keeps its side, and they go round once.
  bool LiesFlatOn(const SphereMap& map) const;

  std::vector<Vec3d> positions;
  std::vector<Triangle> faces;
  std::vector<Origin> origins;
  // For each vertex, the far edge of each face that it is in.
  std::vector<std::vector<std::array<uint32_t, 2>>> rims;

 private:
  void FindRims();
};

inline double TripleProduct(Vec3d a, Vec3d b, Vec3d c) {
  return Dot(a, Cross(b, c));
}

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_MORPH_CLOSED_MESH_H_
