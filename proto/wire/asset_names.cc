#include "proto/wire/asset_names.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "openssl/sha.h"

namespace kinema::wire {
namespace {

constexpr auto kSuffixes =
    std::to_array<std::pair<std::string_view, AssetType>>({
        {".yaml", AssetType::kScene},      {".yml", AssetType::kScene},
        {".json", AssetType::kScene},      {".txtpb", AssetType::kScene},
        {".textproto", AssetType::kScene}, {".pbtxt", AssetType::kScene},
        {".gltf", AssetType::kGltf},       {".glb", AssetType::kGltf},
        {".vrm", AssetType::kGltf},        {".bvh", AssetType::kBvh},
        {".obj", AssetType::kObj},         {".stl", AssetType::kStl},
        {".urdf", AssetType::kUrdf},       {".mtl", AssetType::kMaterials},
        {".bin", AssetType::kBuffer},      {".glbin", AssetType::kBuffer},
        {".glbuf", AssetType::kBuffer},    {".png", AssetType::kImage},
        {".jpg", AssetType::kImage},       {".jpeg", AssetType::kImage},
        {".c3d", AssetType::kC3d},         {".trc", AssetType::kTrc},
        {".fbx", AssetType::kConverted},   {".dae", AssetType::kConverted},
        {".ply", AssetType::kConverted},
    });

std::string PercentDecoded(std::string_view uri) {
  std::string decoded;
  for (size_t i = 0; i < uri.size(); ++i) {
    if (uri[i] == '%' && i + 2 < uri.size() &&
        absl::ascii_isxdigit(uri[i + 1]) && absl::ascii_isxdigit(uri[i + 2])) {
      unsigned char byte = 0;
      std::from_chars(uri.data() + i + 1, uri.data() + i + 3, byte, 16);
      decoded += static_cast<char>(byte);
      i += 2;
    } else {
      decoded += uri[i];
    }
  }
  return decoded;
}

std::filesystem::path AsPath(std::string name) {
  std::ranges::replace(name, '\\', '/');
  return name;
}

// Paths from a URDF file's folder to what it calls `name`.
std::vector<std::string> PathsAroundRobot(std::string name) {
  std::ranges::replace(name, '\\', '/');
  if (name.starts_with("file://")) name = PercentDecoded(name.substr(7));
  if (!IsAbsoluteName(name)) return {name, "../" + name};

  std::vector<std::string> paths;
  if (name.starts_with("package://") || name.starts_with("model://")) {
    const std::string package = name.substr(name.find("//") + 2);
    const std::string within = package.substr(package.find('/') + 1);
    // The package may be a folder nearby, or hold the robot under any name.
    for (const std::string& path : {package, within}) {
      paths.insert(paths.end(), {path, "../" + path, "../../" + path});
    }
    return paths;
  }
  // A path on the machine that wrote the file, whose last parts may still hold.
  constexpr int kMostParts = 4;
  size_t slash = name.size();
  for (int parts = 1; parts <= kMostParts && slash > 0; ++parts) {
    slash = name.rfind('/', slash - 1);
    if (slash == std::string::npos) break;
    const std::string tail = name.substr(slash + 1);
    if (IsAbsoluteName(tail)) break;
    paths.insert(paths.begin(), {tail, "../" + tail});
  }
  return paths;
}

std::filesystem::path EntryInAnyCase(const std::filesystem::path& folder,
                                     const std::filesystem::path& name) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (fs::exists(folder / name, error) || error) return name;
  std::vector<fs::path> alike;
  for (fs::directory_iterator entry(folder / ".", error);
       entry != fs::directory_iterator(); entry.increment(error)) {
    fs::path other = entry->path().filename();
    if (absl::EqualsIgnoreCase(other.string(), name.string()))
      alike.push_back(std::move(other));
  }
  return alike.size() == 1 ? alike[0] : name;
}

}  // namespace

std::optional<AssetType> TypeOfAsset(std::string_view name) {
  // A NUL would end the path early, and so hide the file's real suffix.
  if (name.find('\0') != std::string_view::npos) return std::nullopt;
  const std::string lower = absl::AsciiStrToLower(std::string(name));
  for (const auto& [suffix, type] : kSuffixes) {
    if (lower.ends_with(suffix)) return type;
  }
  return std::nullopt;
}

bool IsModelFile(std::string_view name) {
  const std::optional<AssetType> type = TypeOfAsset(name);
  return type == AssetType::kGltf || type == AssetType::kBvh ||
         type == AssetType::kObj || type == AssetType::kStl ||
         type == AssetType::kUrdf || type == AssetType::kC3d ||
         type == AssetType::kTrc || type == AssetType::kConverted;
}

std::string ResolveAssetName(std::string_view referrer,
                             std::string_view written_as) {
  const bool is_uri = TypeOfAsset(referrer) == AssetType::kGltf;
  const std::filesystem::path name =
      AsPath(is_uri ? PercentDecoded(written_as) : std::string(written_as));
  return (AsPath(std::string(referrer)).parent_path() / name)
      .lexically_normal()
      .generic_string();
}

std::vector<std::string> PossibleAssetNames(std::string_view referrer,
                                            std::string_view written_as) {
  std::vector<std::string> names;
  if (TypeOfAsset(referrer) == AssetType::kUrdf) {
    for (const std::string& path : PathsAroundRobot(std::string(written_as))) {
      if (!IsAbsoluteName(path)) {
        names.push_back(ResolveAssetName(referrer, path));
      }
    }
  } else if (!IsAbsoluteName(written_as)) {
    names.push_back(ResolveAssetName(referrer, written_as));
  }
  std::erase_if(names, IsAbsoluteName);
  return names;
}

std::filesystem::path PathOfAsset(const std::filesystem::path& folder,
                                  std::string_view name) {
  std::filesystem::path path = folder;
  for (const std::filesystem::path& part : std::filesystem::path(name)) {
    path /= EntryInAnyCase(path, part);
  }
  return path;
}

bool IsAbsoluteName(std::string_view name) {
  const size_t stop = name.find_first_of(":/\\");
  return stop != std::string_view::npos && (stop == 0 || name[stop] == ':');
}

std::string Stem(std::string_view name) {
  return AsPath(std::string(name)).stem().string();
}

std::string Sha256(std::string_view bytes) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  return absl::BytesToHexString(digest);
}

}  // namespace kinema::wire
