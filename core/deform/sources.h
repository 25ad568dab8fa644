// What gives a stack of deformers its points.

#ifndef KINEMA_CORE_DEFORM_SOURCES_H_
#define KINEMA_CORE_DEFORM_SOURCES_H_

#include <memory>
#include <optional>
#include <vector>

#include "core/base/arena.h"
#include "core/deform/stack.h"
#include "core/geometry/distance_field.h"
#include "core/world/node.h"

namespace kinema::deform {

// In the node's space.
struct Form {
  Points positions;
  // Null if those are the vertices of the source's rest mesh.
  std::shared_ptr<const Mesh> mesh;
};

class Source {
 public:
  virtual ~Source() = default;

  virtual Form Make(const Inputs& inputs) const = 0;
  // Whatever it goes by besides properties, places and the time.
  virtual std::span<const Vec3> HiddenInputs(const Inputs& /*inputs*/) const {
    return {};
  }
  // What its mesh is the surface of, if that is known.
  virtual std::shared_ptr<const DistanceField> FieldOf(
      const Inputs& /*inputs*/) const {
    return nullptr;
  }
  // Empty unless it would rather be drawn in that way than as a mesh.
  virtual std::optional<VolumeDrawable> AsVolume(const Inputs& /*inputs*/,
                                                 Arena& /*arena*/) const {
    return std::nullopt;
  }
};

// A mesh as it is, or that of a primitive, which follows the primitive's size.
std::shared_ptr<const Source> ShapeSource(Points rest, const NodeShape& shape,
                                          Vec3 rest_size);

// The skinned model or the mesh in `Inputs::drawn`, of which `rest` is the rest
// mesh.
std::shared_ptr<const Source> DrawnSource(const Mesh& rest);

// All of a rig's parts as one mesh, and the material of each of its looks.
Rest RestOfRig(const Rig& rig, std::vector<Material>& materials);

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_SOURCES_H_
