// Cameras, and the choice of the one that a scene is seen through.

#ifndef KINEMA_CORE_ANIMATION_CAMERA_H_
#define KINEMA_CORE_ANIMATION_CAMERA_H_

#include <vector>

#include "absl/status/status.h"
#include "core/world/system.h"

namespace kinema {

struct Camera final : Component {
  // Moves nothing, but refuses a far plane that is not beyond the near one.
  absl::Status Move(const Posing& posing, Affine& world, Jumps& jumped,
                    Pieces& pieces) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

  Slot<float> field_of_view_degrees, aspect, near, far, priority;
};

struct Cut {
  double time = 0;
  // Among the root's references.
  int camera = 0;
};

// A component of the scene's own node.
struct Cuts final : Component {
  absl::Status CheckReferences(const Model& model, int node) const override;

  // By increasing time.
  std::vector<Cut> list;
};

// The index of the camera of highest priority; among equals, of the one last
// cut to, or else of the first. kRoot if there is none.
int FindActiveCamera(const Model& model, const State& state);

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_CAMERA_H_
