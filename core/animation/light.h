#ifndef KINEMA_CORE_ANIMATION_LIGHT_H_
#define KINEMA_CORE_ANIMATION_LIGHT_H_

#include "core/world/system.h"

namespace kinema {

// A source of light. It has only the slots of its kind.
struct Light final : Component {
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

  LightKind kind = LightKind::kPoint;
  Slot<Color> color;
  Slot<float> intensity, shadows, cone_degrees, softness;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_LIGHT_H_
