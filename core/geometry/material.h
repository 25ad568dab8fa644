// How a surface looks, in glTF's metallic-roughness model. The simulation never
// reads this; it carries it from the scene to the Frame.

#ifndef KINEMA_CORE_GEOMETRY_MATERIAL_H_
#define KINEMA_CORE_GEOMETRY_MATERIAL_H_

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "core/base/math.h"

namespace kinema {

struct EncodedImage {
  // "image/png" or "image/jpeg".
  std::string media_type;
  std::string data;
};

enum class Wrap : uint8_t { kRepeat, kClamp, kMirror };

struct Texture {
  // Null for no texture.
  std::shared_ptr<const EncodedImage> image;
  bool second_uvs = false;
  Wrap wrap_u = Wrap::kRepeat;
  Wrap wrap_v = Wrap::kRepeat;
  bool nearest = false;
  // The images of U and V, then of the origin.
  std::optional<std::array<Vec2, 3>> transform;
  // A normal texture's scale, or an occlusion texture's strength.
  float strength = 1;
};

enum class AlphaMode : uint8_t { kOpaque, kMask, kBlend };

struct Material {
  Color color = {0.8F, 0.8F, 0.8F, 1};
  float metallic = 0;
  float roughness = 0.7F;
  Color emissive;
  AlphaMode alpha_mode = AlphaMode::kOpaque;
  float alpha_cutoff = 0.5F;
  bool double_sided = false;
  bool unlit = false;
  // Zero unless it bounds a clear medium.
  float refractive_index = 0;
  // How much of that medium has the opacity, or 0 for a metre.
  float opacity_meters = 0;
  Texture color_texture;
  Texture metallic_roughness_texture;
  Texture normal_texture;
  Texture occlusion_texture;
  Texture emissive_texture;
};

}  // namespace kinema

#endif  // KINEMA_CORE_GEOMETRY_MATERIAL_H_
