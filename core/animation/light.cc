#include "core/animation/light.h"

#include "core/world/look.h"

namespace kinema {

void Light::Look(const NodeView& view, const LookOptions& /*options*/,
                 Arena& arena, NodeFrame& frame) const {
  const PropertyValues& values = view.state.properties;
  LightDrawable light = {.kind = kind,
                         .color = values.Get(color),
                         .intensity = values.Get(intensity),
                         .shadows = values.Get(shadows) >= 0.5F};
  if (kind == LightKind::kSpot) {
    light.cone_degrees = values.Get(cone_degrees);
    light.softness = values.Get(softness);
  }
  frame.drawables.push_back(
      {.kind = light, .instances = LookAtCopies(view, arena)});
}

}  // namespace kinema
