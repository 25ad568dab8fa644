#include "server/embedded/folder_library.h"

#include <fstream>
#include <system_error>

#include "core/base/status.h"
#include "proto/wire/asset_names.h"
#include "proto/wire/error_detail.h"
#include "proto/wire/limits.h"

namespace kinema::embedded {

std::shared_ptr<const std::string> FolderLibrary::Find(
    const std::string& sha256) {
  const auto found = by_hash_.find(sha256);
  return found == by_hash_.end() ? nullptr : found->second;
}

absl::Status FolderLibrary::Supply(
    absl::FunctionRef<absl::Status(const scene::AssetHashes&)> attempt) {
  scene::AssetHashes hashes;
  while (true) {
    absl::Status status = attempt(hashes);
    const size_t known = hashes.size();
    const v1::ErrorDetail detail = wire::DetailOf(status);
    for (const v1::MissingAsset& asset : detail.missing_assets()) {
      KINEMA_ASSIGN_OR_RETURN(hashes[asset.name()], Read(asset.name()));
    }
    if (hashes.size() == known) return status;
  }
}

absl::StatusOr<std::string> FolderLibrary::Read(const std::string& name) {
  if (wire::IsAbsoluteName(name)) {
    return Invalid("{}: files are named relative to the scene", name);
  }
  const std::filesystem::path path = wire::PathOfAsset(folder_, name);
  std::error_code error;
  // Reading a pipe or a device might never end.
  if (!std::filesystem::is_regular_file(path, error)) return "";
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (!error && size > uintmax_t{wire::kMaxResponseBytes}) {
    return TooLarge("{}: larger than the limit of {} MiB", path.string(),
                    wire::kMaxResponseBytes >> 20);
  }
  std::string bytes(error ? 0 : size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (error ||
      !file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    return absl::FailedPreconditionError(path.string() + ": cannot be read");
  }
  std::string hash = wire::Sha256(bytes);
  by_hash_[hash] = std::make_shared<const std::string>(std::move(bytes));
  return hash;
}

}  // namespace kinema::embedded
