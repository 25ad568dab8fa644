// A mesh made fit to be cloth.

#ifndef KINEMA_CORE_SOFT_CLOTH_PATTERN_H_
#define KINEMA_CORE_SOFT_CLOTH_PATTERN_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/geometry/mesh.h"
#include "core/soft/shading.h"
#include "core/soft/structure.h"

namespace kinema::soft {

// In the node's space.
struct Pattern {
  explicit Pattern(const Mesh& mesh);

  size_t face_count() const { return warps.size(); }
  Triangle Face(size_t i) const {
    return welded.PointsOf(shown.mesh().triangles[i]);
  }

  // A vertex in no face has kNoPoint.
  WeldedPoints welded;
  // It has all the mesh's vertices, and a triangle for each face.
  ShadedMesh shown;
  // The point at which each vertex is drawn.
  std::vector<uint32_t> shown_points;
  // For each face, roughly the way that its first threads run.
  std::vector<Vec3> warps;

  // Triangles that were left out, and edges with more than two faces.
  size_t without_area = 0, repeated = 0, crowded_edges = 0;
};

// Cuts each quarter of a mesh from MakeGrid along the diagonals that run toward
// its corner. Hinges that all lean one way make a sheet twist as it bends, and
// ones that alternate make it dimple.
Mesh CutSymmetrically(Mesh grid);

// Vertices that are drawn at one point share their normal.
ShadedMesh ShadedByPoint(Mesh mesh, const std::vector<uint32_t>& shown_points);

}  // namespace kinema::soft

#endif  // KINEMA_CORE_SOFT_CLOTH_PATTERN_H_
