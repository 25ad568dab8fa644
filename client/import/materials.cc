#include "client/import/materials.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "assimp/material.h"
#include "client/import/surface.h"

namespace kinema::importing {
namespace {

// Empty if there is none.
std::string TextureName(const aiMaterial& material, aiTextureType type) {
  aiString name;
  material.GetTexture(type, 0, &name);
  return name.C_Str();
}

float Share(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

// As for MTL: Walter et al. 2007 match a Phong exponent to a Beckmann slope.
float RoughnessOf(const aiMaterial& material) {
  constexpr float kMatt = 0.8F;
  float exponent = 0;
  material.Get(AI_MATKEY_SHININESS, exponent);
  return exponent > 0 ? std::pow(2 / (exponent + 2), 0.25F) : kMatt;
}

// Exporters disagree on which end is clear, and none means a mesh to vanish.
float OpacityOf(const aiMaterial& material) {
  float opacity = 1;
  material.Get(AI_MATKEY_OPACITY, opacity);
  return opacity > 0 ? Share(opacity) : 1;
}

}  // namespace

aiColor3D Materials::Linear(const aiColor3D& color) const {
  const auto convert = source_.has_linear_colors ? Share : LinearFromSrgb;
  return {convert(color.r), convert(color.g), convert(color.b)};
}

Json Materials::TextureOf(const aiMaterial& material, aiTextureType type) {
  const std::string name = TextureName(material, type);
  if (name.empty()) return nullptr;
  const bool is_color =
      type == aiTextureType_DIFFUSE || type == aiTextureType_BASE_COLOR;
  const std::optional<size_t> image = images_.Add(
      name, is_color ? TextureName(material, aiTextureType_OPACITY) : "");
  if (!image) return nullptr;
  Json use = {{"index", glb_.Add("textures", {{"source", *image}})}};
  aiUVTransform uv;
  material.Get(AI_MATKEY_UVTRANSFORM(type, 0), uv);
  if (uv.mScaling != aiVector2D(1, 1) || uv.mTranslation != aiVector2D()) {
    use["extensions"][glb_.UseExtension("KHR_texture_transform")] = {
        {"scale", {uv.mScaling.x, uv.mScaling.y}},
        {"offset", {uv.mTranslation.x, 1 - uv.mScaling.y - uv.mTranslation.y}}};
  }
  return use;
}

Materials::Choice Materials::Write(const aiMaterial& material, bool has_uvs,
                                   bool has_colors) {
  // None of these formats says which side of a face is meant to show.
  Json written = {{"doubleSided", true}};
  Json surface = {{"metallicFactor", 0},
                  {"roughnessFactor", RoughnessOf(material)}};
  const auto texture = [&](Json& owner, const char* key, aiTextureType type) {
    if (!has_uvs || owner.contains(key)) return owner.contains(key);
    Json use = TextureOf(material, type);
    if (use.is_null()) return false;
    owner[key] = std::move(use);
    return true;
  };
  const bool is_textured =
      texture(surface, "baseColorTexture", aiTextureType_BASE_COLOR) ||
      texture(surface, "baseColorTexture", aiTextureType_DIFFUSE);
  if (!texture(written, "normalTexture", aiTextureType_NORMALS)) {
    texture(written, "normalTexture", aiTextureType_NORMAL_CAMERA);
  }

  const aiColor3D white(1), grey(0.6F);
  aiColor3D color = grey, glow;
  // Assimp makes up a white material for formats that have none.
  if (source_.format == Format::kFbx || source_.format == Format::kCollada) {
    if (material.Get(AI_MATKEY_BASE_COLOR, color) != aiReturn_SUCCESS) {
      material.Get(AI_MATKEY_COLOR_DIFFUSE, color);
    }
  }
  // A texture or vertex colours replace the colour, where glTF multiplies.
  color = is_textured || has_colors ? white : Linear(color);
  const float opacity = OpacityOf(material);
  surface["baseColorFactor"] = {color.r, color.g, color.b, opacity};
  if (opacity < 1) {
    written["alphaMode"] = "BLEND";
  } else if (is_textured &&
             !TextureName(material, aiTextureType_OPACITY).empty()) {
    // Hair and leaves overlap too much to be blended in any one order.
    written["alphaMode"] = "MASK";
  }
  if (TextureName(material, aiTextureType_EMISSIVE).empty()) {
    material.Get(AI_MATKEY_COLOR_EMISSIVE, glow);
  } else if (texture(written, "emissiveTexture", aiTextureType_EMISSIVE)) {
    glow = white;
  }
  glow = Linear(glow);
  written["emissiveFactor"] = {glow.r, glow.g, glow.b};
  written["name"] = material.GetName().C_Str();
  written["pbrMetallicRoughness"] = std::move(surface);
  return {glb_.Add("materials", std::move(written)),
          has_colors && !is_textured};
}

Materials::Choice Materials::For(unsigned index, bool has_uvs,
                                 bool has_colors) {
  const auto [entry, is_new] =
      written_.try_emplace({index, has_uvs, has_colors});
  if (is_new) {
    const aiScene& scene = *source_.scene;
    const aiMaterial plain;
    entry->second =
        Write(index < scene.mNumMaterials ? *scene.mMaterials[index] : plain,
              has_uvs, has_colors);
  }
  return entry->second;
}

}  // namespace kinema::importing
