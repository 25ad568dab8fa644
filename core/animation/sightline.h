// Turns a camera or a light to face its centre.

#ifndef KINEMA_CORE_ANIMATION_SIGHTLINE_H_
#define KINEMA_CORE_ANIMATION_SIGHTLINE_H_

#include <cstdint>

#include "absl/status/status.h"
#include "core/world/system.h"

namespace kinema {

// Takes the node's +Z to `center`, with +Y towards `up`. Neither says how to
// turn when the view is along `up` or the centre is at the eye, so there it
// carries on from the step before. A node has at most one.
class Sightline final : public Component {
 public:
  // Both are in the parent's space. Without `up`, it is +Y.
  Sightline(Slot<Vec3> center, Slot<Vec3> up) : center_(center), up_(up) {}

  // Refuses a track on the rotation, which would do nothing.
  absl::Status CheckReferences(const Model& model, int node) const override;
  void AddPieces(int64_t step, Pieces& pieces) const override;
  absl::Status Move(const Posing& posing, Affine& world, Jumps& jumped,
                    Pieces& pieces) const override;
  bool IsSound(const NodeView& view) const override;

 private:
  Slot<Vec3> center_, up_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_SIGHTLINE_H_
