#ifndef KINEMA_CORE_GEOMETRY_SURFACE_H_
#define KINEMA_CORE_GEOMETRY_SURFACE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "core/base/transform.h"
#include "core/geometry/bounding_tree.h"
#include "core/geometry/mesh.h"

namespace kinema {

// A mesh made ready for queries. Its elements are its triangles or, if it holds
// curves, their segments. Safe to share between threads.
class Surface {
 public:
  explicit Surface(std::shared_ptr<const Mesh> mesh);

  const std::shared_ptr<const Mesh>& mesh() const { return mesh_; }
  const Bounds& bounds() const { return bounds_; }
  bool is_curve() const { return !segment_starts_.empty(); }
  size_t element_count() const {
    return is_curve() ? segment_starts_.size() : mesh_->triangles.size();
  }

  std::array<Vec3, 2> Segment(size_t element) const {
    const uint32_t start = segment_starts_[element];
    return {mesh_->positions[start], mesh_->positions[start + 1]};
  }

  // Over the elements. It is built on first use, since most meshes are only
  // drawn.
  const BoundingTree& tree() const;

  // Whether a closed mesh winds around `point`.
  bool Contains(Vec3 point) const;

 private:
  std::shared_ptr<const Mesh> mesh_;
  Bounds bounds_;
  std::vector<uint32_t> segment_starts_;
  mutable std::once_flag tree_built_;
  mutable BoundingTree tree_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_GEOMETRY_SURFACE_H_
