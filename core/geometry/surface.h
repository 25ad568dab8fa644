#ifndef KINEMA_CORE_GEOMETRY_SURFACE_H_
#define KINEMA_CORE_GEOMETRY_SURFACE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <typeindex>
#include <vector>

#include "core/base/isometry.h"
#include "core/base/transform.h"
#include "core/geometry/bounding_tree.h"
#include "core/geometry/distance_field.h"
#include "core/geometry/mesh.h"
#include "core/geometry/shape.h"

namespace kinema {

// What a surface's triangles are the outside of.
enum class SurfaceKind : uint8_t { kMesh, kHull, kCompound, kHeightField };

// A primitive or a hull within a compound.
struct ShapePart {
  Shape shape;
  Isometry placement;
  // Keeps `shape.surface` alive.
  std::shared_ptr<const Surface> surface;
};

// A mesh made ready for queries. Its elements are its triangles or, if it holds
// curves, their segments. Safe to share between threads.
class Surface : public std::enable_shared_from_this<Surface> {
 public:
  explicit Surface(std::shared_ptr<const Mesh> mesh,
                   SurfaceKind kind = SurfaceKind::kMesh,
                   std::vector<ShapePart> parts = {});
  // One that deforms: `motions` says how far each vertex came in the last step.
  Surface(std::shared_ptr<const Mesh> mesh, std::vector<Vec3> motions,
          std::shared_ptr<const DistanceField> field = nullptr);

  SurfaceKind kind() const { return kind_; }
  // Of a compound.
  const std::vector<ShapePart>& parts() const { return parts_; }
  const std::shared_ptr<const Mesh>& mesh() const { return mesh_; }
  const Bounds& bounds() const { return bounds_; }
  // Empty unless it deforms.
  const std::vector<Vec3>& motions() const { return motions_; }
  float longest_motion() const { return longest_motion_; }
  // Null, or the solid that its triangles only come near to.
  const DistanceField* field() const { return field_.get(); }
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

  // `T(*this)`, made on first use and kept. This takes a lock, so keep the
  // result.
  template <typename T>
  const T& Derived() const {
    const std::scoped_lock lock(derived_mutex_);
    std::shared_ptr<const void>& kept = derived_[typeid(T)];
    if (!kept) kept = std::make_shared<const T>(*this);
    return *static_cast<const T*>(kept.get());
  }

 private:
  std::shared_ptr<const Mesh> mesh_;
  SurfaceKind kind_;
  std::vector<ShapePart> parts_;
  Bounds bounds_;
  std::vector<uint32_t> segment_starts_;
  std::vector<Vec3> motions_;
  float longest_motion_ = 0;
  std::shared_ptr<const DistanceField> field_;
  mutable std::once_flag tree_built_;
  mutable BoundingTree tree_;
  mutable std::recursive_mutex derived_mutex_;
  mutable std::map<std::type_index, std::shared_ptr<const void>> derived_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_GEOMETRY_SURFACE_H_
