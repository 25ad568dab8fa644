#include "server/formats/gltf/materials.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace kinema::formats::gltf {
namespace {

float Fraction(double value) {
  return static_cast<float>(std::clamp(value, 0.0, 1.0));
}

Color FromLinear(const std::vector<double>& factor) {
  return {LinearToSrgb(Fraction(factor[0])), LinearToSrgb(Fraction(factor[1])),
          LinearToSrgb(Fraction(factor[2])),
          factor.size() > 3 ? Fraction(factor[3]) : 1};
}

Wrap ToWrap(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::kClamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::kMirror
                                                       : Wrap::kRepeat;
}

// KHR_texture_transform scales, turns and then moves. It turns anticlockwise as
// seen on the image, where V points down.
std::array<Vec2, 3> ToMatrix(const tinygltf::Value& transform) {
  const auto pair = [&](const char* name, float otherwise) {
    if (!transform.Has(name)) return Vec2{otherwise, otherwise};
    const tinygltf::Value& list = transform.Get(name);
    return Vec2{static_cast<float>(list.Get(0).GetNumberAsDouble()),
                static_cast<float>(list.Get(1).GetNumberAsDouble())};
  };
  const Vec2 scale = pair("scale", 1);
  const double angle = transform.Get("rotation").GetNumberAsDouble();
  const auto cosine = static_cast<float>(std::cos(angle));
  const auto sine = static_cast<float>(std::sin(angle));
  return {Vec2{cosine * scale.x, -sine * scale.x},
          Vec2{sine * scale.y, cosine * scale.y}, pair("offset", 0)};
}

absl::StatusOr<Texture> ReadTexture(const Document& document, int index,
                                    int uv_set,
                                    const tinygltf::ExtensionMap& extensions,
                                    Reading& reading) {
  const tinygltf::Texture& written = document.model.textures[index];
  Texture texture;
  if (const auto found = extensions.find("KHR_texture_transform");
      found != extensions.end()) {
    texture.transform = ToMatrix(found->second);
    if (found->second.Has("texCoord")) {
      uv_set = found->second.Get("texCoord").GetNumberAsInt();
    }
  }
  if (uv_set > 1) return Invalid("TEXCOORD_{} is not read", uv_set);
  texture.second_uvs = uv_set == 1;
  if (written.sampler >= 0) {
    const tinygltf::Sampler& sampler = document.model.samplers[written.sampler];
    texture.wrap_u = ToWrap(sampler.wrapS);
    texture.wrap_v = ToWrap(sampler.wrapT);
    texture.nearest = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
  }
  if (written.source < 0) return Invalid("it has no PNG or JPEG image");
  const absl::StatusOr<std::string_view>& bytes =
      document.images[written.source];
  const auto image = bytes.ok() ? reading.Image(*bytes) : bytes.status();
  KINEMA_RETURN_IF_ERROR(At(Element("images", written.source), image.status()));
  texture.image = *image;
  return texture;
}

}  // namespace

Material ReadMaterial(const Document& document, int index, Reading& reading) {
  const auto texture = [&](const auto& use, double strength = 1) -> Texture {
    if (use.index < 0) return {};
    absl::StatusOr<Texture> result =
        ReadTexture(document, use.index, use.texCoord, use.extensions, reading);
    if (!result.ok()) {
      reading.Warn("textures[{}] is left out: {}", use.index,
                   MessageOf(result.status()));
      return {};
    }
    result->strength = static_cast<float>(strength);
    return *std::move(result);
  };
  const tinygltf::Material& written = document.model.materials[index];
  const tinygltf::PbrMetallicRoughness& pbr = written.pbrMetallicRoughness;
  Material material = {
      .color = FromLinear(pbr.baseColorFactor),
      .metallic = Fraction(pbr.metallicFactor),
      .roughness = Fraction(pbr.roughnessFactor),
      .emissive = FromLinear(written.emissiveFactor),
      .alpha_cutoff = static_cast<float>(written.alphaCutoff),
      .double_sided = written.doubleSided,
      .unlit = written.extensions.contains("KHR_materials_unlit"),
      .color_texture = texture(pbr.baseColorTexture),
      .metallic_roughness_texture = texture(pbr.metallicRoughnessTexture),
      .normal_texture =
          texture(written.normalTexture, written.normalTexture.scale),
      .occlusion_texture =
          texture(written.occlusionTexture, written.occlusionTexture.strength),
      .emissive_texture = texture(written.emissiveTexture)};
  if (written.alphaMode == "MASK") material.alpha_mode = AlphaMode::kMask;
  if (written.alphaMode == "BLEND") material.alpha_mode = AlphaMode::kBlend;
  // Without its texture, the factor would make the whole surface glow.
  if (written.emissiveTexture.index >= 0 && !material.emissive_texture.image) {
    material.emissive = {};
  }
  return material;
}

}  // namespace kinema::formats::gltf
