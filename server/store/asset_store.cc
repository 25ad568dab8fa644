#include "server/store/asset_store.h"

#include <algorithm>
#include <utility>

#include "core/base/names.h"
#include "core/base/status.h"
#include "kinema/v1/service.pb.h"
#include "proto/wire/asset_names.h"

namespace kinema::store {
namespace {

// With a store, memory only spares reading again what has just been used.
constexpr uint64_t kCacheBytes = uint64_t{16} << 20;

bool IsSha256(std::string_view text) {
  return text.size() == 64 &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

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
    return TooLarge(
        "size: the file has {} bytes, and the limit is {} (--max-upload)", size,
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

AssetStore::AssetStore(const AssetOptions& options, Store* store)
    : max_asset_bytes_(options.max_asset_bytes),
      store_(store),
      held_(store != nullptr ? std::min(options.memory_bytes, kCacheBytes)
                             : options.memory_bytes),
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
  const Blob file = {sha256, bytes.size(),
                     std::make_shared<const std::string>(std::move(bytes))};
  if (store_ != nullptr) KINEMA_RETURN_IF_ERROR(store_->PutUpload(file));
  Hold(sha256, file.bytes);
  return absl::OkStatus();
}

void AssetStore::Hold(const std::string& sha256, const Bytes& bytes) {
  const std::scoped_lock lock(mutex_);
  held_.Put(sha256, bytes, bytes->size());
}

std::optional<uint64_t> AssetStore::SizeOf(const std::string& sha256) {
  if (store_ != nullptr) return store_->SizeOfUpload(sha256);
  const std::scoped_lock lock(mutex_);
  const auto* asset = held_.Find(sha256);
  if (asset == nullptr) return std::nullopt;
  return (*asset)->size();
}

Bytes AssetStore::Find(const std::string& sha256) {
  if (!SizeOf(sha256)) return nullptr;
  {
    const std::scoped_lock lock(mutex_);
    if (const auto* asset = held_.Find(sha256)) return *asset;
  }
  Bytes bytes =
      store_ != nullptr ? store_->ReadBlob(sha256).value_or(nullptr) : nullptr;
  if (bytes) Hold(sha256, bytes);
  return bytes;
}

}  // namespace kinema::store
