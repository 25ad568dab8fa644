#ifndef KINEMA_CORE_ANIMATION_ROOT_MOTION_H_
#define KINEMA_CORE_ANIMATION_ROOT_MOTION_H_

#include <cstdint>

#include "core/rig/root_travel.h"
#include "core/world/system.h"

namespace kinema {

// Moves a node by the travel that its clips have given it. Each step's is laid
// along the axes that the node has then, so that its `rotation` steers it.
class RootMotion final : public Component {
 public:
  // Once in a step, with that step's travel.
  static void Add(const RootTravel& travel, const Posing& posing,
                  Pieces& pieces);

  void AddPieces(int64_t step, Pieces& pieces) const override;
  absl::Status Move(const Posing& posing, Affine& world, Jumps& jumped,
                    Pieces& pieces) const override;
  bool IsSound(const NodeView& view) const override;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_ROOT_MOTION_H_
