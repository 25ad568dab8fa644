#ifndef KINEMA_CORE_ANIMATION_SQUASH_AND_STRETCH_H_
#define KINEMA_CORE_ANIMATION_SQUASH_AND_STRETCH_H_

#include <cstdint>

#include "core/world/properties.h"
#include "core/world/system.h"

namespace kinema {

// Lengthens a node along its velocity and flattens it along a sudden change of
// velocity, keeping its volume. The fields mean what those of the scene do.
struct SquashAndStretch final : Component {
  Slot<float> stretch, squash, recovery, limit, factor;
  Slot<Vec3> axis, pivot;

  void AddPieces(int64_t step, Pieces& pieces) const override;
  absl::Status Move(const Posing& posing, Affine& world, Jumps& jumped,
                    Pieces& pieces) const override;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_SQUASH_AND_STRETCH_H_
