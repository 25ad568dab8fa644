// One of Assimp's meshes as the arrays of a glTF primitive.

#ifndef KINEMA_CLIENT_IMPORT_SURFACE_H_
#define KINEMA_CLIENT_IMPORT_SURFACE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "assimp/mesh.h"

namespace kinema::importing {

// `width` numbers for each vertex, or none at all.
struct Attribute {
  size_t width = 0;
  std::vector<float> numbers;
};

struct Surface {
  struct Target {
    // Offsets.
    Attribute positions{3}, normals{3};
  };

  Attribute positions{3}, normals{3}, uvs{2}, colors{4};
  // In fours. A bone is an index among the mesh's, or their count for a vertex
  // that has none.
  Attribute bones, weights;
  std::vector<Target> targets;
  std::vector<uint32_t> corners;

  size_t size() const { return positions.numbers.size() / 3; }
};

// Its triangles, with `placement` applied. `shapes` are its morph targets, of
// which a null one moves nothing.
Surface SurfaceOf(const aiMesh& mesh, const aiMatrix4x4& placement,
                  const std::vector<const aiAnimMesh*>& shapes);

// Joins the vertices that are alike in every way.
void Weld(Surface& surface);

// Puts a small tetrahedron around each `stride`th vertex, since a model can
// show only triangles.
Surface SpecksAt(const Surface& points, size_t stride);

float LinearFromSrgb(float value);

}  // namespace kinema::importing

#endif  // KINEMA_CLIENT_IMPORT_SURFACE_H_
