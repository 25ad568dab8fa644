#include "client/export/usd_material.h"

#include <array>
#include <string>

#include "client/export/soup.h"

namespace kinema::exporting {
namespace {

UsdPrim& AddShader(UsdPrim& material, const std::string& name, const char* id) {
  UsdPrim& shader = material.Child("Shader", name);
  shader.Say(fmt::format("uniform token info:id = \"{}\"", id));
  return shader;
}

// `input` and `output` are each a type and a name.
void Connect(UsdPrim& to, const std::string& input, UsdPrim& from,
             const std::string& output) {
  from.Say(output);
  to.Say(fmt::format("{}.connect = <{}.{}>", input, from.path(),
                     output.substr(output.find(' ') + 1)));
}

void ConnectPrimvar(UsdPrim& material, UsdPrim& to, const char* input,
                    const std::string& name, const std::string& type) {
  UsdPrim& reader =
      AddShader(material, name, ("UsdPrimvarReader_" + type).c_str());
  reader.Say("string inputs:varname = " + UsdString(name));
  Connect(to, input, reader, type + " outputs:result");
}

void SetUvs(UsdPrim& shape, const std::string& name, std::vector<Vec2> uvs) {
  if (uvs.empty()) return;
  for (Vec2& uv : uvs) uv.y = 1 - uv.y;
  shape.Set("texCoord2f[] primvars:" + name, uvs, "vertex");
}

void AddTextures(Job& job, const Snapshot& snapshot, const Piece& piece,
                 UsdPrim& material, UsdPrim& surface, UsdPrim& shape) {
  // By TextureUse, and by v1::Wrap.
  constexpr std::array kNames = {"color", "metal", "normal", "occlusion",
                                 "glow"};
  constexpr std::array kWraps = {"repeat", "clamp", "mirror"};
  const v1::Appearance& look = piece.look;
  const auto textures = footage::TexturesOf(look);
  for (size_t use = 0; use < textures.size(); ++use) {
    if (textures[use] == nullptr) continue;
    const v1::Texture& texture = *textures[use];
    std::vector<Vec2> uvs = UvsFor(texture, *piece.mesh);
    if (uvs.empty()) continue;
    const bool is_plain = !texture.second_uvs() && texture.transform().empty();
    const std::string set = is_plain ? "st" : fmt::format("st_{}", kNames[use]);
    if (!is_plain) SetUvs(shape, set, std::move(uvs));
    UsdPrim& image = AddShader(material, kNames[use], "UsdUVTexture");
    ConnectPrimvar(material, image, "float2 inputs:st", set, "float2");
    image.SetText("asset inputs:file",
                  "@./" + job.TextureFile(snapshot, texture.image()) + "@");
    image.SetText("token inputs:wrapS",
                  UsdString(kWraps[texture.wrap_u() % kWraps.size()]));
    image.SetText("token inputs:wrapT",
                  UsdString(kWraps[texture.wrap_v() % kWraps.size()]));
    image.SetText(
        "token inputs:sourceColorSpace",
        UsdString(use == footage::kColorMap || use == footage::kGlowMap
                      ? "sRGB"
                      : "raw"));
    const auto feed = [&](const char* input, const char* output) {
      Connect(surface, input, image, output);
    };
    Vec4 scale(1);
    if (use == footage::kColorMap) {
      scale = piece.color;
      feed(look.unlit() ? "color3f inputs:emissiveColor"
                        : "color3f inputs:diffuseColor",
           "float3 outputs:rgb");
      if (look.alpha_mode() != v1::ALPHA_MODE_UNSPECIFIED)
        feed("float inputs:opacity", "float outputs:a");
    } else if (use == footage::kMetalMap) {
      scale = {1, look.roughness(), look.metallic(), 1};
      feed("float inputs:roughness", "float outputs:g");
      feed("float inputs:metallic", "float outputs:b");
    } else if (use == footage::kNormalMap) {
      scale = {2, 2, 2, 1};
      image.Set("float4 inputs:bias", Vec4(-1, -1, -1, 0));
      feed("normal3f inputs:normal", "float3 outputs:rgb");
    } else if (use == footage::kOcclusionMap) {
      feed("float inputs:occlusion", "float outputs:r");
    } else if (!look.unlit()) {
      scale = footage::LinearColor(look.emissive());
      feed("color3f inputs:emissiveColor", "float3 outputs:rgb");
    }
    image.Set("float4 inputs:scale", scale);
  }
}

}  // namespace

void BindUsdMaterial(Job& job, const Snapshot& snapshot, const Piece& piece,
                     bool by_primvar, UsdPrim& material, UsdPrim& shape) {
  const v1::Appearance& look = piece.look;
  shape.Apply("MaterialBindingAPI");
  shape.Say(fmt::format("rel material:binding = <{}>", material.path()));
  UsdPrim& surface = AddShader(material, "surface", "UsdPreviewSurface");
  Connect(material, "token outputs:surface", surface, "token outputs:surface");
  surface.Set("color3f inputs:diffuseColor",
              look.unlit() ? Vec3(0) : Vec3(piece.color));
  surface.Set(
      "color3f inputs:emissiveColor",
      Vec3(look.unlit() ? piece.color : footage::LinearColor(look.emissive())));
  surface.Set("float inputs:metallic", look.metallic());
  surface.Set("float inputs:roughness", look.roughness());
  surface.Set("float inputs:opacity", piece.color.a);
  if (look.alpha_mode() == v1::ALPHA_MODE_MASK)
    surface.Set("float inputs:opacityThreshold", look.alpha_cutoff());
  if (look.refractive_index() > 0)
    surface.Set("float inputs:ior", look.refractive_index());
  if (by_primvar && !look.has_color_texture())
    ConnectPrimvar(material, surface,
                   look.unlit() ? "color3f inputs:emissiveColor"
                                : "color3f inputs:diffuseColor",
                   "displayColor", "float3");
  if (piece.form != Form::kSurface) return;
  SetUvs(shape, "st", piece.mesh->uvs);
  AddTextures(job, snapshot, piece, material, surface, shape);
}

}  // namespace kinema::exporting
