#include "server/scene/scene_assets.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "core/base/names.h"
#include "core/base/status.h"
#include "core/base/utf8.h"
#include "proto/wire/asset_names.h"
#include "proto/wire/error_detail.h"
#include "server/formats/image.h"

namespace kinema::scene {
namespace {

absl::Status CheckNames(std::string_view written_as,
                        const std::vector<std::string>& names) {
  constexpr size_t kLongestName = 1024;
  if (written_as.empty()) return Invalid("needs a file's name");
  if (names.empty()) {
    return Invalid(
        "{} is an absolute path or a URL; name a file relative to the one that "
        "refers to it",
        Quoted(written_as));
  }
  const auto is_usable = [](std::string_view name) {
    return name.size() <= kLongestName && IsUtf8(name);
  };
  if (!is_usable(written_as) || !std::ranges::all_of(names, is_usable)) {
    return Invalid("{} is not a usable file name", Quoted(written_as));
  }
  if (!wire::TypeOfAsset(names[0])) {
    return Invalid(
        "{} is not of a type that Kinema reads (.gltf, .glb, .bin, .fbx, .dae, "
        ".bvh, .obj, .mtl, .ply, .stl, .urdf, .c3d, .trc, .png, .jpg)",
        Quoted(written_as));
  }
  return absl::OkStatus();
}

}  // namespace

SceneAssets::SceneAssets(const AssetHashes& hashes, AssetLibrary& library)
    : hashes_(hashes), library_(library) {}

absl::StatusOr<std::string_view> SceneAssets::Read(
    std::string_view referrer, std::string_view written_as) {
  const std::vector<std::string> names =
      wire::PossibleAssetNames(referrer, written_as);
  KINEMA_RETURN_IF_ERROR(CheckNames(written_as, names));
  const std::string given = NameOf(referrer, written_as);
  if (!given.empty()) return ReadAs(given, referrer, written_as);
  // One reply asks for every place where it may be.
  absl::Status awaited;
  for (const std::string& name : names) {
    const absl::Status status = ReadAs(name, referrer, written_as).status();
    if (absl::IsFailedPrecondition(status)) awaited.Update(status);
  }
  KINEMA_RETURN_IF_ERROR(awaited);
  const std::string_view accents =
      std::ranges::all_of(written_as, absl::ascii_isascii)
          ? ""
          : "; if one looks the same, it may store its accents apart from "
            "their letters, as macOS does, so copy its name";
  if (names.size() == 1)
    return Invalid("there is no file {}{}", Quoted(names[0]), accents);
  return Invalid("there is no file {} in or near the folder of {}{}",
                 Quoted(written_as), Quoted(referrer), accents);
}

std::string SceneAssets::NameOf(std::string_view referrer,
                                std::string_view written_as) {
  for (const std::string& name :
       wire::PossibleAssetNames(referrer, written_as)) {
    const auto hash = hashes_.find(name);
    if (hash != hashes_.end() && !hash->second.empty()) return name;
  }
  return "";
}

absl::StatusOr<std::string_view> SceneAssets::ReadAs(
    const std::string& name, std::string_view referrer,
    std::string_view written_as) {
  const auto hash = hashes_.find(name);
  if (hash != hashes_.end() && hash->second.empty()) {
    return absl::NotFoundError(name);
  }
  const auto [bytes, is_new] = bytes_.try_emplace(name);
  if (is_new && hash != hashes_.end()) {
    bytes->second = library_.Find(hash->second);
  }
  if (bytes->second) return std::string_view(*bytes->second);
  if (is_new) {
    v1::MissingAsset& asset = missing_.emplace_back();
    asset.set_name(name);
    asset.set_written_as(std::string(written_as));
    asset.set_referrer(std::string(referrer));
  }
  return absl::FailedPreconditionError(Quoted(name) + " has not been uploaded");
}

absl::StatusOr<std::shared_ptr<const formats::ModelFile>> SceneAssets::Model(
    std::string_view written_as, const formats::ModelFileOptions& options) {
  if (!written_as.empty() && !wire::IsModelFile(written_as)) {
    return Invalid(
        "{} is not a glTF, FBX, COLLADA, BVH, OBJ, PLY, STL, URDF, C3D or TRC "
        "file",
        Quoted(written_as));
  }
  KINEMA_ASSIGN_OR_RETURN(const std::string_view bytes, Read("", written_as));
  const std::string name = wire::ResolveAssetName("", written_as);
  const auto [model, is_new] = models_.try_emplace({name, options});
  if (!is_new) return model->second;
  auto file = formats::ReadModelFile(name, bytes, options, *this);
  if (!file.ok()) return model->second = file.status();
  warnings_.insert(warnings_.end(), file->warnings.begin(),
                   file->warnings.end());
  return model->second =
             std::make_shared<const formats::ModelFile>(*std::move(file));
}

absl::StatusOr<std::shared_ptr<const EncodedImage>> SceneAssets::Image(
    std::string_view written_as) {
  KINEMA_ASSIGN_OR_RETURN(const std::string_view bytes, Read("", written_as));
  const std::string name = wire::ResolveAssetName("", written_as);
  std::shared_ptr<const EncodedImage>& image = images_[name];
  if (image) return image;
  const auto read = formats::ReadImage(bytes);
  if (!read.ok()) {
    return Invalid("{}: {}", name, std::string(read.status().message()));
  }
  return image = *read;
}

absl::Status SceneAssets::CheckNoneMissing() const {
  if (missing_.empty()) return absl::OkStatus();
  v1::ErrorDetail detail;
  detail.mutable_missing_assets()->Add(missing_.begin(), missing_.end());
  const std::string others =
      missing_.size() > 1 ? fmt::format(" and {} more", missing_.size() - 1)
                          : "";
  return wire::WithDetail(
      absl::FailedPreconditionError(fmt::format(
          "upload {}{}, and call again with each file's SHA-256 in `assets`",
          Quoted(missing_[0].name()), others)),
      detail);
}

std::vector<std::string> SceneAssets::TakeWarnings() {
  return std::exchange(warnings_, {});
}

}  // namespace kinema::scene
