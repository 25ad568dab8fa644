#include "server/store/asset_store.h"

#include <utility>

#include "core/base/names.h"
#include "core/base/status.h"
#include "kinema/v1/service.pb.h"
#include "proto/wire/asset_names.h"

namespace kinema::store {
namespace {

v1::UploadAssetResponse Progress(const std::string& sha256, uint64_t received,
                                 bool complete) {
  v1::UploadAssetResponse response;
  response.set_sha256(sha256);
  response.set_received(received);
  response.set_complete(complete);
  return response;
}

// The size of the file that the chunk is part of.
absl::StatusOr<uint64_t> CheckChunk(const v1::UploadAssetRequest& chunk,
                                    uint64_t max_asset_bytes) {
  const uint64_t length = chunk.data().size();
  const uint64_t size = chunk.size() == 0 ? length : chunk.size();
  if (size > max_asset_bytes) {
    return TooLarge("size: the file has {} bytes, and the limit is {}", size,
                    max_asset_bytes);
  }
  if (length > size || chunk.offset() > size - length) {
    return Invalid("data: {} bytes at offset {} run past the file's size of {}",
                   length, chunk.offset(), chunk.size());
  }
  if (chunk.sha256().empty() && length != size)
    return Invalid("sha256: required unless the chunk is the whole file");
  if (!chunk.sha256().empty() && !IsSha256(chunk.sha256())) {
    return Invalid("sha256: {} is not 64 lower-case hexadecimal digits",
                   Quoted(chunk.sha256()));
  }
  return size;
}

}  // namespace

absl::StatusOr<std::unique_ptr<AssetStore>> AssetStore::Open(
    const AssetOptions& options) {
  std::unique_ptr<AssetFolder> folder;
  if (!options.folder.empty()) {
    KINEMA_ASSIGN_OR_RETURN(
        folder, AssetFolder::Open(options.folder, options.folder_bytes));
  }
  return std::unique_ptr<AssetStore>(
      new AssetStore(options, std::move(folder)));
}

AssetStore::AssetStore(const AssetOptions& options,
                       std::unique_ptr<AssetFolder> folder)
    : max_asset_bytes_(options.max_asset_bytes),
      folder_(std::move(folder)),
      held_(options.memory_bytes),
      unfinished_(options.unfinished_bytes) {}

absl::StatusOr<v1::UploadAssetResponse> AssetStore::Upload(
    const v1::UploadAssetRequest& chunk) {
  KINEMA_ASSIGN_OR_RETURN(const uint64_t size,
                          CheckChunk(chunk, max_asset_bytes_));
  const std::string sha256 =
      chunk.sha256().empty() ? wire::Sha256(chunk.data()) : chunk.sha256();
  if (const std::optional<uint64_t> known = SizeOf(sha256))
    return Progress(sha256, *known, true);

  if (chunk.sha256().empty() || (size == 0 && sha256 == wire::Sha256(""))) {
    KINEMA_RETURN_IF_ERROR(Keep(sha256, chunk.data()));
    return Progress(sha256, size, true);
  }
  KINEMA_ASSIGN_OR_RETURN(const absl::Cord received, Append(chunk, size));
  if (size == 0 || received.size() < size)
    return Progress(sha256, received.size(), false);
  KINEMA_RETURN_IF_ERROR(Complete(sha256, std::string(received)));
  return Progress(sha256, size, true);
}

absl::StatusOr<absl::Cord> AssetStore::Append(
    const v1::UploadAssetRequest& chunk, uint64_t size) {
  const std::scoped_lock lock(mutex_);
  // Another client may just have finished the same file.
  if (const auto* whole = held_.Find(chunk.sha256()))
    return absl::Cord(**whole);

  absl::Cord received;
  const Unfinished* upload = unfinished_.Find(chunk.sha256());
  if (upload != nullptr && (size == 0 || upload->size == size))
    received = upload->received;
  if (chunk.data().empty()) return received;
  if (chunk.offset() > received.size()) {
    return absl::OutOfRangeError(
        fmt::format("offset: {} is past the {} bytes that the server has",
                    chunk.offset(), received.size()));
  }
  // Chunks overlap when one is sent again, or two clients send the same file.
  received.Append(
      absl::ClippedSubstr(chunk.data(), received.size() - chunk.offset()));
  unfinished_.Put(chunk.sha256(), {size, received}, received.size());
  return received;
}

absl::Status AssetStore::Complete(const std::string& sha256,
                                  std::string bytes) {
  const std::string actual = wire::Sha256(bytes);
  absl::Status status =
      actual == sha256
          ? Keep(sha256, std::move(bytes))
          : Invalid("sha256: the bytes that arrived hash to {}, not {}", actual,
                    sha256);
  const std::scoped_lock lock(mutex_);
  unfinished_.Erase(sha256);
  return status;
}

absl::Status AssetStore::Keep(const std::string& sha256, std::string bytes) {
  if (folder_) KINEMA_RETURN_IF_ERROR(folder_->Write(sha256, bytes));
  Hold(sha256, std::move(bytes));
  return absl::OkStatus();
}

std::shared_ptr<const std::string> AssetStore::Hold(const std::string& sha256,
                                                    std::string bytes) {
  auto asset = std::make_shared<const std::string>(std::move(bytes));
  const std::scoped_lock lock(mutex_);
  held_.Put(sha256, asset, asset->size());
  return asset;
}

std::optional<uint64_t> AssetStore::SizeOf(const std::string& sha256) {
  if (folder_) return folder_->SizeOf(sha256);
  const std::scoped_lock lock(mutex_);
  const auto* asset = held_.Find(sha256);
  if (asset == nullptr) return std::nullopt;
  return (*asset)->size();
}

std::shared_ptr<const std::string> AssetStore::Find(const std::string& sha256) {
  if (!SizeOf(sha256)) return nullptr;
  {
    const std::scoped_lock lock(mutex_);
    if (const auto* asset = held_.Find(sha256)) return *asset;
  }
  std::optional<std::string> bytes =
      folder_ ? folder_->Read(sha256) : std::nullopt;
  return bytes ? Hold(sha256, *std::move(bytes)) : nullptr;
}

}  // namespace kinema::store
