// Keeps a mesh's normals right as its vertices move.

#ifndef KINEMA_CORE_DEFORM_SHADING_H_
#define KINEMA_CORE_DEFORM_SHADING_H_

#include <cstdint>
#include <vector>

#include "core/deform/stack.h"

namespace kinema::deform {

class Shading {
 public:
  // A mesh without normals is smooth, but for its folds of more than 50
  // degrees.
  explicit Shading(Mesh rest);

  // It has a normal for each vertex. One on a crease has copies after all the
  // others.
  const Mesh& mesh() const { return mesh_; }

  // Appends those copies.
  void AddCopies(Points& values) const;
  // Of unit length. `positions` have their copies.
  Points Normals(const Points& positions) const;

 private:
  Points GroupNormals(const Points& positions) const;

  Mesh mesh_;
  std::vector<uint32_t> originals_;
  // Corners that share a normal are a group. For each vertex its group, and for
  // each group its triangles.
  std::vector<uint32_t> groups_, starts_, members_;
  // For each group, if the mesh came with normals: what its triangles gave at
  // rest.
  Points at_rest_;
};

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_SHADING_H_
