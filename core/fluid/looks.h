#ifndef KINEMA_CORE_FLUID_LOOKS_H_
#define KINEMA_CORE_FLUID_LOOKS_H_

#include "core/world/system.h"

namespace kinema::fluid {

// The node's material, or one of `color` if the scene has chosen none.
inline Material MaterialOr(const NodeView& view, Color color, float roughness) {
  const NodeMaterial& given = *view.node.material;
  Material material = given.At(view.state.properties);
  if (given.IsChosen(view.state.properties)) return material;
  material.color = color;
  material.roughness = roughness;
  if (color.a < 1) material.alpha_mode = AlphaMode::kBlend;
  return material;
}

// The same for what bends light as water does.
inline Material WaterMaterialOr(const NodeView& view, Color color,
                                float roughness) {
  Material material = MaterialOr(view, color, roughness);
  if (material.refractive_index == 0) material.refractive_index = 1.33F;
  return material;
}

// A length along the node's axes, in the node's own units.
inline Vec3 Unscaled(const NodeState& state, Vec3 size) {
  const auto undo = [](Vec3 axis) { return 1 / std::max(Length(axis), 1e-9F); };
  const Affine& world = state.world;
  return size * Vec3{undo(world.x), undo(world.y), undo(world.z)};
}

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_LOOKS_H_
