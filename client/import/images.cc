#include "client/import/images.h"

#include <algorithm>
#include <climits>
#include <memory>
#include <span>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/strings/match.h"
#include "fmt/core.h"
#include "stb_image.h"
#include "stb_image_write.h"

namespace kinema::importing {
namespace {

namespace fs = std::filesystem;

constexpr int kRgba = 4;

struct Pixels {
  explicit Pixels(std::string_view bytes)
      : rgba(stbi_load_from_memory(
                 reinterpret_cast<const stbi_uc*>(bytes.data()),
                 static_cast<int>(bytes.size()), &width, &height, &channels,
                 kRgba),
             stbi_image_free) {}

  stbi_uc* At(size_t x, size_t y) const {
    return rgba.get() + kRgba * (y * width + x);
  }
  bool HasHoles() const {
    for (size_t i = 0; i < static_cast<size_t>(width) * height; ++i) {
      if (At(i, 0)[3] < UCHAR_MAX) return true;
    }
    return false;
  }

  int width = 0, height = 0, channels = 0;
  std::unique_ptr<stbi_uc, void (*)(void*)> rgba;
};

bool IsImage(std::string_view bytes) {
  int width = 0, height = 0;
  return bytes.size() <= INT_MAX &&
         stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                               static_cast<int>(bytes.size()), &width, &height,
                               nullptr) != 0;
}

bool IsJpeg(std::string_view bytes) { return bytes.starts_with("\xff\xd8"); }

// An opacity map has it in its alpha, or failing that in its shades of grey.
void ApplyOpacity(const Pixels& opacity, const Pixels& image) {
  const int channel = opacity.HasHoles() ? 3 : 0;
  const size_t width = image.width, height = image.height;
  for (size_t y = 0; y < height; ++y) {
    for (size_t x = 0; x < width; ++x) {
      image.At(x, y)[3] = opacity.At(x * opacity.width / width,
                                     y * opacity.height / height)[channel];
    }
  }
}

// Empty if the image is damaged.
std::string AsPng(std::string_view bytes,
                  const std::optional<std::string>& opacity) {
  std::string png;
  const Pixels image(bytes);
  if (!image.rgba) return png;
  if (opacity) {
    if (const Pixels map(*opacity); map.rgba) ApplyOpacity(map, image);
  }
  stbi_write_png_to_func(
      [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<char*>(data), size);
      },
      &png, image.width, image.height, kRgba, image.rgba.get(), 0);
  return png;
}

fs::path AsWrittenPath(std::string name) {
  std::ranges::replace(name, '\\', '/');
  return name;
}

// An absolute path is one on the author's machine, so only its end counts.
std::vector<fs::path> PlacesFor(const fs::path& written,
                                const fs::path& model) {
  std::vector<fs::path> places;
  if (written.is_relative() &&
      written.string().find(':') == std::string::npos) {
    places.push_back(written);
  }
  const fs::path file = written.filename();
  const fs::path folder = written.parent_path().filename();
  if (!folder.empty()) places.push_back(folder / file);
  places.insert(places.end(),
                {file, "textures" / file, (model.stem() += ".fbm") / file});
  for (fs::path& place : places) place = model.parent_path() / place;
  return places;
}

// Files from Windows and macOS are careless of letter case.
fs::path InAnyCase(const fs::path& path) {
  std::error_code error;
  if (fs::exists(path, error)) return path;
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  for (fs::directory_iterator entry(folder, error);
       entry != fs::directory_iterator(); entry.increment(error)) {
    if (absl::EqualsIgnoreCase(entry->path().filename().string(),
                               path.filename().string())) {
      return entry->path();
    }
  }
  return path;
}

}  // namespace

std::optional<std::string> Images::ReadNearby(const std::string& name) {
  for (const fs::path& place : PlacesFor(AsWrittenPath(name), source_.path)) {
    absl::StatusOr<std::string> bytes =
        ReadBytes(*sought_.insert(InAnyCase(place)).first);
    if (bytes.ok()) return *std::move(bytes);
  }
  return std::nullopt;
}

std::optional<std::string> Images::Find(const std::string& name) {
  const aiTexture* embedded = source_.scene->GetEmbeddedTexture(name.c_str());
  // A height of 0 marks a file's bytes, of which there are `mWidth`.
  const bool is_within =
      embedded != nullptr && embedded->mHeight == 0 && embedded->mWidth > 0;
  std::optional<std::string> bytes =
      is_within ? std::string(reinterpret_cast<const char*>(embedded->pcData),
                              embedded->mWidth)
                : ReadNearby(name);
  if (bytes && IsImage(*bytes)) return bytes;
  glb_.Warn(fmt::format("the texture \"{}\" is left out: {}",
                        AsWrittenPath(name).filename().string(),
                        bytes ? "it is not PNG, JPEG, TGA, BMP, PSD or GIF"
                              : "it is neither in the file nor beside it"));
  return std::nullopt;
}

std::optional<size_t> Images::Add(const std::string& name,
                                  const std::string& opacity) {
  const auto [entry, is_new] = added_.try_emplace({name, opacity});
  if (!is_new) return entry->second;
  std::optional<std::string> bytes = Find(name);
  if (!bytes) return std::nullopt;
  std::optional<std::string> map;
  if (!opacity.empty()) map = Find(opacity);
  if (map == bytes) map.reset();
  if (map || !(IsJpeg(*bytes) || bytes->starts_with("\x89PNG"))) {
    bytes = AsPng(*bytes, map);
  }
  if (bytes->empty()) {
    glb_.Warn(fmt::format("the texture \"{}\" is left out: it is damaged",
                          AsWrittenPath(name).filename().string()));
    return std::nullopt;
  }
  return entry->second = glb_.Add(
             "images",
             {{"bufferView", glb_.AddView(std::as_bytes(std::span(*bytes)))},
              {"mimeType", IsJpeg(*bytes) ? "image/jpeg" : "image/png"}});
}

}  // namespace kinema::importing
