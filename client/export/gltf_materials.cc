#include "client/export/gltf_materials.h"

#include <array>
#include <cmath>
#include <utility>

namespace kinema::exporting {

size_t GltfMaterials::AddOnce(const char* list, Json item) {
  const auto [entry, is_new] = known_.emplace(list + item.dump(), 0);
  if (is_new) entry->second = document_.Add(list, std::move(item));
  return entry->second;
}

Json GltfMaterials::TextureOf(const Snapshot& snapshot,
                              const v1::Texture& texture) {
  // By v1::Wrap.
  constexpr std::array kWraps = {10497, 33071, 33648};
  constexpr int kNearest = 9728, kLinear = 9729;
  const auto [image, is_new] = images_.emplace(texture.image(), 0);
  if (is_new) {
    const footage::Image& file = *snapshot.images.at(texture.image());
    image->second =
        document_.Add("images", {{"bufferView", document_.AddView(file.data())},
                                 {"mimeType", file.media_type()}});
  }
  const size_t sampler = AddOnce(
      "samplers", {{"magFilter", texture.nearest() ? kNearest : kLinear},
                   {"wrapS", kWraps[texture.wrap_u() % kWraps.size()]},
                   {"wrapT", kWraps[texture.wrap_v() % kWraps.size()]}});
  Json use = {{"index", AddOnce("textures", {{"source", image->second},
                                             {"sampler", sampler}})}};
  if (texture.second_uvs()) use["texCoord"] = 1;
  if (const footage::Floats& m = texture.transform(); !m.empty()) {
    const float angle = std::atan2(-m[1], m[0]);
    use["extensions"][document_.Use("KHR_texture_transform")] = {
        {"offset", {m[4], m[5]}},
        {"rotation", angle},
        {"scale",
         {std::hypot(m[0], m[1]),
          m[2] * std::sin(angle) + m[3] * std::cos(angle)}}};
  }
  return use;
}

size_t GltfMaterials::Of(const Snapshot& snapshot, const v1::Appearance& look,
                         Vec4 color, const footage::Mesh* mesh,
                         const std::string& name) {
  const auto share = [](float value) { return std::clamp(value, 0.0F, 1.0F); };
  color = clamp(color, 0.0F, 1.0F);
  Json material = {{"doubleSided", look.double_sided()}};
  if (look.refractive_index() > 0) {
    material["extensions"][document_.Use("KHR_materials_transmission")] = {
        {"transmissionFactor", 1 - color.a / 2}};
    material["extensions"][document_.Use("KHR_materials_ior")] = {
        {"ior", std::max(look.refractive_index(), 1.0F)}};
    color.a = 1;
  } else if (look.alpha_mode() == v1::ALPHA_MODE_MASK) {
    material.update(
        {{"alphaMode", "MASK"}, {"alphaCutoff", look.alpha_cutoff()}});
  } else if (look.alpha_mode() == v1::ALPHA_MODE_BLEND) {
    material["alphaMode"] = "BLEND";
  }
  if (look.unlit())
    material["extensions"][document_.Use("KHR_materials_unlit")] =
        Json::object();
  const Vec3 glow = footage::LinearColor(look.emissive());
  const float strength = std::max(footage::Largest(glow), 1.0F);
  if (glow != Vec3(0)) material["emissiveFactor"] = JsonOf(glow / strength);
  if (strength > 1)
    material["extensions"][document_.Use("KHR_materials_emissive_strength")] = {
        {"emissiveStrength", strength}};
  Json& surface = material["pbrMetallicRoughness"];
  surface = {{"baseColorFactor", {color.r, color.g, color.b, color.a}},
             {"metallicFactor", share(look.metallic())},
             {"roughnessFactor", share(look.roughness())}};
  // By TextureUse.
  constexpr std::array kSlots = {"baseColorTexture", "metallicRoughnessTexture",
                                 "normalTexture", "occlusionTexture",
                                 "emissiveTexture"};
  const auto textures = footage::TexturesOf(look);
  for (size_t use = 0; use < textures.size() && mesh != nullptr; ++use) {
    const v1::Texture* texture = textures[use];
    if (texture == nullptr || mesh->uvs.empty() ||
        (texture->second_uvs() && mesh->second_uvs.empty()))
      continue;
    Json& slot = (use <= footage::kMetalMap ? surface : material)[kSlots[use]];
    slot = TextureOf(snapshot, *texture);
    if (use == footage::kNormalMap) slot["scale"] = texture->strength();
    if (use == footage::kOcclusionMap)
      slot["strength"] = share(texture->strength());
  }
  const size_t index = AddOnce("materials", std::move(material));
  document_.At("materials", index).emplace("name", name);
  return index;
}

}  // namespace kinema::exporting
