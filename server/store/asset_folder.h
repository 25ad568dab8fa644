#ifndef KINEMA_SERVER_STORE_ASSET_FOLDER_H_
#define KINEMA_SERVER_STORE_ASSET_FOLDER_H_

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "server/store/recently_used.h"

namespace kinema::store {

// Whether `text` is 64 lower-case hexadecimal digits.
bool IsSha256(std::string_view text);

// Assets on disk, each in a file named by its hash. Thread-safe.
class AssetFolder {
 public:
  // Makes the folder if need be, and takes stock of what it holds.
  static absl::StatusOr<std::unique_ptr<AssetFolder>> Open(
      const std::filesystem::path& path, uint64_t budget);

  std::optional<uint64_t> SizeOf(const std::string& sha256);

  // A file that no longer matches its hash is removed, so that clients are
  // asked for it again.
  std::optional<std::string> Read(const std::string& sha256);

  absl::Status Write(const std::string& sha256, std::string_view bytes);

 private:
  AssetFolder(std::filesystem::path path, uint64_t budget);

  void Admit(const std::string& sha256, uint64_t size);

  const std::filesystem::path path_;
  std::mutex mutex_;
  RecentlyUsed<uint64_t> sizes_;
};

}  // namespace kinema::store

#endif  // KINEMA_SERVER_STORE_ASSET_FOLDER_H_
