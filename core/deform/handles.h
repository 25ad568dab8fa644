// Linear blend skinning by handles that are moved, turned and scaled.

#ifndef KINEMA_CORE_DEFORM_HANDLES_H_
#define KINEMA_CORE_DEFORM_HANDLES_H_

#include <optional>
#include <vector>

#include "core/deform/kernels.h"
#include "core/deform/stack.h"

namespace kinema::deform {

struct Handles final : Deformer {
  struct Handle {
    // What it turns about, at rest.
    Vec3 position;
    Slot<Vec3> offset, scale;
    Slot<Quat> rotation;
    // At most one of these: an earlier handle, or one of the node's references.
    std::optional<int> parent, carrier;
  };

  void Apply(const Inputs& inputs, Points& points) const override;

  std::vector<Handle> handles;
  DenseWeights weights;
};

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_HANDLES_H_
