#include "server/formats/mtl.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "server/formats/words.h"

namespace kinema::formats {
namespace {

absl::StatusOr<float> ParseScalar(std::string_view text, float most) {
  if (const std::optional<float> number = TakeNumber(text)) {
    return std::clamp(*number, 0.0F, most);
  }
  return Invalid("expected a number, found {}", Quoted(text));
}

// One number is a grey.
absl::StatusOr<Color> ParseColor(std::string_view text) {
  KINEMA_ASSIGN_OR_RETURN(const float red, ParseScalar(text, 1));
  TakeWord(text);
  if (text.empty()) return Color{red, red, red};
  KINEMA_ASSIGN_OR_RETURN(const float green, ParseScalar(TakeWord(text), 1));
  KINEMA_ASSIGN_OR_RETURN(const float blue, ParseScalar(text, 1));
  return Color{red, green, blue};
}

// Takes the options that come before a texture's file name.
Texture TakeTextureOptions(std::string_view& text) {
  Texture texture;
  Vec2 scale = {1, 1};
  Vec2 offset;
  while (text.starts_with('-')) {
    const std::string_view option = TakeWord(text);
    if (IsWord(option, "-s") || IsWord(option, "-o")) {
      Vec2& pair = IsWord(option, "-s") ? scale : offset;
      pair.x = TakeNumber(text).value_or(pair.x);
      pair.y = TakeNumber(text).value_or(pair.y);
      TakeNumber(text);
    } else if (IsWord(option, "-mm") || IsWord(option, "-t")) {
      for (int i = 0; i < 3; ++i) TakeNumber(text);
    } else if (IsWord(option, "-bm")) {
      texture.strength = TakeNumber(text).value_or(1);
    } else if (IsWord(TakeWord(text), "on") && IsWord(option, "-clamp")) {
      texture.wrap_u = texture.wrap_v = Wrap::kClamp;
    }
  }
  // MTL counts V from the bottom of the image, and we from the top.
  const Vec2 origin = {offset.x, 1 - scale.y - offset.y};
  if ((scale != Vec2{1, 1} || offset != Vec2{}) && std::isfinite(origin.y)) {
    texture.transform = {Vec2{scale.x, 0}, Vec2{0, scale.y}, origin};
  }
  return texture;
}

absl::StatusOr<Texture> ReadTexture(std::string_view referrer,
                                    std::string_view text, Reading& reading) {
  Texture texture = TakeTextureOptions(text);
  const std::string_view path = Unquoted(text);
  absl::StatusOr<std::string_view> bytes = reading.SideFile(referrer, path);
  // Exporters often write where the image was on the artist's disk.
  const std::string_view file = WithoutFolders(path);
  if (!bytes.ok() && !absl::IsFailedPrecondition(bytes.status()) &&
      file != path) {
    const absl::StatusOr<std::string_view> beside =
        reading.SideFile(referrer, file);
    if (beside.ok()) bytes = beside;
  }
  KINEMA_RETURN_IF_ERROR(At(Quoted(path), bytes.status()));
  const auto image = reading.Image(*bytes);
  KINEMA_RETURN_IF_ERROR(At(Quoted(path), image.status()));
  texture.image = *image;
  return texture;
}

// What a file says of one material. Some statements overrule others, in
// whichever order they come.
struct Statements {
  Material material;
  std::optional<Color> diffuse;
  std::optional<float> opacity, transparency, shininess, roughness;

  Material Weighed() const {
    Material result = material;
    // Exporters write a black colour, or none, where a texture stands for it.
    const auto tint = [](Color color, const Texture& texture) {
      return texture.image && color == Color{} ? Color{1, 1, 1, 1} : color;
    };
    if (diffuse || material.color_texture.image) {
      result.color = tint(diffuse.value_or(Color{}), material.color_texture);
    }
    result.emissive = tint(material.emissive, material.emissive_texture);
    result.color.a = opacity.value_or(1 - transparency.value_or(0));
    if (result.color.a < 1) result.alpha_mode = AlphaMode::kBlend;
    // Walter et al., "Microfacet Models for Refraction through Rough Surfaces",
    // 2007, section 5.2, with roughness the square root of their width.
    if (shininess) result.roughness = std::pow(2 / (*shininess + 2), 0.25F);
    result.roughness = roughness.value_or(result.roughness);
    return result;
  }
};

absl::Status ReadStatement(std::string_view file, std::string_view keyword,
                           std::string_view text, Reading& reading,
                           Statements& statements) {
  Material& material = statements.material;
  if (IsWord(keyword, "Kd")) {
    KINEMA_ASSIGN_OR_RETURN(statements.diffuse, ParseColor(text));
  } else if (IsWord(keyword, "Ke")) {
    KINEMA_ASSIGN_OR_RETURN(material.emissive, ParseColor(text));
  } else if (IsWord(keyword, "d")) {
    KINEMA_ASSIGN_OR_RETURN(statements.opacity, ParseScalar(text, 1));
  } else if (IsWord(keyword, "Tr")) {
    KINEMA_ASSIGN_OR_RETURN(statements.transparency, ParseScalar(text, 1));
  } else if (IsWord(keyword, "Ns")) {
    KINEMA_ASSIGN_OR_RETURN(statements.shininess, ParseScalar(text, 1000));
  } else if (IsWord(keyword, "Pr")) {
    KINEMA_ASSIGN_OR_RETURN(statements.roughness, ParseScalar(text, 1));
  } else if (IsWord(keyword, "Pm")) {
    KINEMA_ASSIGN_OR_RETURN(material.metallic, ParseScalar(text, 1));
  } else if (IsWord(keyword, "map_Kd")) {
    KINEMA_ASSIGN_OR_RETURN(material.color_texture,
                            ReadTexture(file, text, reading));
  } else if (IsWord(keyword, "map_Ke")) {
    KINEMA_ASSIGN_OR_RETURN(material.emissive_texture,
                            ReadTexture(file, text, reading));
  } else if (IsWord(keyword, "norm")) {
    KINEMA_ASSIGN_OR_RETURN(material.normal_texture,
                            ReadTexture(file, text, reading));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadMtl(std::string_view name, std::string_view bytes,
                     Reading& reading, MaterialsByName& materials) {
  Lines lines(name, bytes);
  Material* current = nullptr;
  Statements statements;
  for (std::string_view line = lines.NextJoined(); !line.empty();
       line = lines.NextJoined()) {
    const std::string_view keyword = TakeWord(line);
    if (IsWord(keyword, "newmtl")) {
      KINEMA_RETURN_IF_ERROR(reading.Reserve(1, sizeof(Material)));
      current = &materials[std::string(line)];
      statements = {};
    }
    if (current == nullptr) continue;
    const absl::Status status =
        ReadStatement(name, keyword, line, reading, statements);
    if (!status.ok()) {
      reading.WarnAt(lines.Where(), fmt::format("{} is left out: {}", keyword,
                                                MessageOf(status)));
    }
    *current = statements.Weighed();
  }
  return absl::OkStatus();
}

}  // namespace kinema::formats
