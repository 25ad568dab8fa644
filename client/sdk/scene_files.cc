#include "client/sdk/scene_files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <string_view>
#include <system_error>
#include <utility>

#include "client/sdk/internal/sent_text.h"
#include "client/sdk/internal/unicode.h"
#include "fmt/core.h"
#include "proto/wire/asset_names.h"
#include "proto/wire/limits.h"

namespace kinema::sdk {
namespace {

namespace fs = std::filesystem;
using wire::AssetType;

constexpr std::string_view kStandardInput = "-";
// Leaves room in a request for hashes and overrides.
constexpr size_t kMostTextBytes = wire::kMaxRequestBytes - (16 << 20);
// No server holds a larger asset, and a protobuf message could not return it.
constexpr size_t kMostAssetBytes = wire::kMaxResponseBytes;

absl::Status CannotRead(const fs::path& path, int error) {
  if (error == ENOENT) {
    return absl::NotFoundError(path.string() + ": no such file");
  }
  return absl::FailedPreconditionError(
      fmt::format("{}: cannot be read: {}", path.string(),
                  std::generic_category().message(error)));
}

absl::StatusOr<std::string> ReadAll(std::FILE* file, const fs::path& path,
                                    size_t most) {
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (std::feof(file) == 0) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file));
    if (std::ferror(file) != 0) return CannotRead(path, errno);
    if (bytes.size() > most) {
      return absl::ResourceExhaustedError(fmt::format(
          "{}: larger than the limit of {} MiB", path.string(), most >> 20));
    }
  }
  return bytes;
}

absl::StatusOr<std::string> ReadFile(const fs::path& path, size_t most) {
  if (path == kStandardInput) return ReadAll(stdin, path, most);
  std::FILE* file = std::fopen(path.c_str(), "rbe");
  if (file == nullptr) return CannotRead(path, errno);
  absl::StatusOr<std::string> bytes = ReadAll(file, path, most);
  std::fclose(file);
  return bytes;
}

v1::SceneText TextOf(const fs::path& path, std::string content) {
  v1::SceneText text;
  text.set_name(path == kStandardInput ? "stdin" : MendUtf8(path.string()));
  text.set_content(std::move(content));
  return text;
}

// The part of a file that may name other files.
std::optional<std::string_view> NamingPart(AssetType type,
                                           std::string_view bytes) {
  if (type == AssetType::kGltf && bytes.starts_with("glTF")) {
    // The JSON chunk's length is at byte 12, and its text at byte 20.
    if (bytes.size() < 20) return std::nullopt;
    size_t length = 0;
    for (const int i : {15, 14, 13, 12}) {
      length = (length << 8) | static_cast<unsigned char>(bytes[i]);
    }
    return bytes.substr(20, length);
  }
  if (type == AssetType::kGltf || type == AssetType::kObj ||
      type == AssetType::kMaterials || type == AssetType::kUrdf) {
    return bytes;
  }
  return std::nullopt;
}

absl::Status Refuse(const v1::MissingAsset& asset, std::string_view why) {
  return absl::PermissionDeniedError(
      fmt::format("the server asked for \"{}\", which {}; it was not sent",
                  asset.name(), why));
}

}  // namespace

bool HasSceneSuffix(const std::string& name) {
  return wire::IsModelFile(name) ||
         wire::TypeOfAsset(name) == AssetType::kScene;
}

bool IsSendable(const std::string& text) { return IsUtf8(text); }

absl::StatusOr<v1::SceneSource> SceneFiles::OpenScene(
    const fs::path& path, const std::vector<v1::Override>& overrides) {
  v1::SceneSource source;
  const fs::path folder = path.parent_path();
  for (const v1::Override& change : overrides) {
    *source.add_overrides() = change;
    Allow(change.value(), folder);
  }
  if (hooks_.on_read) hooks_.on_read(path);
  const std::string name = path.filename().string();
  if (wire::IsModelFile(name)) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) return CannotRead(path, error.value());
    if (fs::is_directory(status)) return CannotRead(path, EISDIR);
  } else {
    absl::StatusOr<std::string> content = ReadFile(path, kMostTextBytes);
    if (!content.ok()) return content.status();
    Allow(*content, folder);
    if (IsUtf8(*content)) {
      *source.mutable_text() = TextOf(path, *std::move(content));
      return source;
    }
  }
  // A scene in another encoding goes as bytes too, for the server to decode.
  if (!HasSceneSuffix(name)) {
    return absl::InvalidArgumentError(fmt::format(
        "{}: not a scene (.yaml, .json, .txtpb) or a model (.gltf, .glb, .fbx, "
        ".dae, .bvh, .obj, .ply, .stl, .urdf, .c3d, .trc)",
        path.string()));
  }
  if (!IsUtf8(name)) {
    return absl::InvalidArgumentError(MendUtf8(path.string()) +
                                      ": the file's name is not UTF-8");
  }
  opened_name_ = name;
  opened_folder_ = folder;
  source.set_file(name);
  return source;
}

absl::StatusOr<v1::SceneText> SceneFiles::OpenNodes(const fs::path& path) {
  absl::StatusOr<std::string> content = ReadFile(path, kMostTextBytes);
  if (!content.ok()) return content.status();
  if (wire::IsModelFile(path.string()) || !IsUtf8(*content)) {
    return absl::InvalidArgumentError(fmt::format(
        "{}: nodes must be UTF-8 text, such as {{name: a, model: {{file: "
        "a.glb}}}}",
        path.string()));
  }
  Allow(*content, path.parent_path());
  return TextOf(path, *std::move(content));
}

void SceneFiles::Allow(std::string text, const fs::path& folder) {
  referrers_.emplace(
      "", Referrer{folder, std::make_shared<SentText>(std::move(text))});
}

absl::StatusOr<fs::path> SceneFiles::FolderOf(const v1::MissingAsset& asset) {
  const std::string& name = asset.name();
  if (!name.empty() && name == opened_name_) return opened_folder_;
  const std::vector<std::string> possible =
      wire::PossibleAssetNames(asset.referrer(), asset.written_as());
  if (wire::IsAbsoluteName(name) || possible.empty()) {
    return Refuse(asset, "is not a relative name");
  }
  const std::optional<AssetType> type = wire::TypeOfAsset(name);
  if (!type || type == AssetType::kScene) {
    return Refuse(asset, "is not a model, material, buffer or image file");
  }
  std::optional<fs::path> folder;
  const auto [first, last] = referrers_.equal_range(asset.referrer());
  for (auto entry = first; entry != last; ++entry) {
    const Referrer& referrer = entry->second;
    if (!referrer.text->Names(asset.written_as())) continue;
    std::error_code error;
    if (folder && *folder != referrer.folder &&
        !fs::equivalent(*folder / name, referrer.folder / name, error)) {
      return absl::InvalidArgumentError(fmt::format(
          "\"{}\" could be {} or {}; add those nodes in separate edits", name,
          (*folder / name).string(), (referrer.folder / name).string()));
    }
    folder = referrer.folder;
  }
  if (!folder || std::ranges::find(possible, name) == possible.end()) {
    return Refuse(asset, "nothing sent to it names");
  }
  return *folder;
}

absl::StatusOr<std::optional<std::string>> SceneFiles::Read(
    const v1::MissingAsset& asset) {
  const absl::StatusOr<fs::path> folder = FolderOf(asset);
  if (!folder.ok()) return folder.status();
  const fs::path path = wire::PathOfAsset(*folder, asset.name());
  if (hooks_.on_read) hooks_.on_read(path);
  std::error_code error;
  const bool is_file = fs::is_regular_file(path, error);
  if (error == std::errc::permission_denied) return CannotRead(path, EACCES);
  // Reading a pipe or a device might never end.
  if (!is_file) return std::nullopt;
  const AssetType type =
      wire::TypeOfAsset(asset.name()).value_or(AssetType::kBuffer);
  absl::StatusOr<std::string> bytes =
      type == AssetType::kConverted && hooks_.convert
          ? hooks_.convert(path)
          : ReadFile(path, kMostAssetBytes);
  if (!bytes.ok()) return bytes.status();

  if (const auto text = NamingPart(type, *bytes)) {
    // An MTL file's texture is also looked for beside it.
    const bool folders_optional = type == AssetType::kMaterials;
    referrers_.erase(asset.name());
    referrers_.emplace(
        asset.name(),
        Referrer{*folder, std::make_shared<SentText>(std::string(*text),
                                                     folders_optional)});
  }
  return std::optional(*std::move(bytes));
}

}  // namespace kinema::sdk
