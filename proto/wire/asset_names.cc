#include "proto/wire/asset_names.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "openssl/sha.h"

namespace kinema::wire {
namespace {

constexpr auto kSuffixes =
    std::to_array<std::pair<std::string_view, AssetType>>({
        {".yaml", AssetType::kScene},
        {".yml", AssetType::kScene},
        {".json", AssetType::kScene},
        {".txtpb", AssetType::kScene},
        {".textproto", AssetType::kScene},
        {".pbtxt", AssetType::kScene},
        {".gltf", AssetType::kGltf},
        {".glb", AssetType::kGltf},
        {".vrm", AssetType::kGltf},
        {".bvh", AssetType::kBvh},
        {".obj", AssetType::kObj},
        {".mtl", AssetType::kMaterials},
        {".bin", AssetType::kBuffer},
        {".glbin", AssetType::kBuffer},
        {".glbuf", AssetType::kBuffer},
        {".png", AssetType::kImage},
        {".jpg", AssetType::kImage},
        {".jpeg", AssetType::kImage},
    });

std::string PercentDecoded(std::string_view uri) {
  std::string decoded;
  for (size_t i = 0; i < uri.size(); ++i) {
    if (uri[i] == '%' && i + 2 < uri.size() &&
        absl::ascii_isxdigit(uri[i + 1]) && absl::ascii_isxdigit(uri[i + 2])) {
      decoded += absl::HexStringToBytes(std::string(uri.substr(i + 1, 2)));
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
         type == AssetType::kObj;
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
