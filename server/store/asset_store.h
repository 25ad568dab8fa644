#ifndef KINEMA_SERVER_STORE_ASSET_STORE_H_
#define KINEMA_SERVER_STORE_ASSET_STORE_H_

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/cord.h"
#include "server/scene/asset_library.h"
#include "server/store/recently_used.h"
#include "server/store/store.h"

namespace kinema::v1 {
class UploadAssetRequest;
class UploadAssetResponse;
}  // namespace kinema::v1

namespace kinema::store {

struct AssetOptions {
  uint64_t max_asset_bytes = uint64_t{1} << 30;
  // Past one of these, what was used least recently is forgotten. Clients are
  // asked for it again when a scene needs it.
  uint64_t memory_bytes = uint64_t{2} << 30;
  uint64_t unfinished_bytes = uint64_t{1} << 30;
};

// Uploaded files by their SHA-256. Thread-safe.
class AssetStore final : public scene::AssetLibrary {
 public:
  // Without a `store`, they are held in memory alone.
  explicit AssetStore(const AssetOptions& options = {}, Store* store = nullptr);

  absl::StatusOr<v1::UploadAssetResponse> Upload(
      const v1::UploadAssetRequest& chunk);

  std::shared_ptr<const std::string> Find(const std::string& sha256) override;

 private:
  struct Unfinished {
    uint64_t size = 0;
    absl::Cord received;
  };

  std::optional<uint64_t> SizeOf(const std::string& sha256);
  // Returns all that has been received of the file.
  absl::StatusOr<absl::Cord> Append(const v1::UploadAssetRequest& chunk,
                                    uint64_t size);
  absl::Status Complete(const std::string& sha256, std::string bytes);
  absl::Status Keep(const std::string& sha256, std::string bytes);
  void Hold(const std::string& sha256, const Bytes& bytes);

  const uint64_t max_asset_bytes_;
  Store* const store_;
  std::mutex mutex_;
  RecentlyUsed<std::shared_ptr<const std::string>> held_;
  RecentlyUsed<Unfinished> unfinished_;
};

}  // namespace kinema::store

#endif  // KINEMA_SERVER_STORE_ASSET_STORE_H_
