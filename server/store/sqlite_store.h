#ifndef KINEMA_SERVER_STORE_SQLITE_STORE_H_
#define KINEMA_SERVER_STORE_SQLITE_STORE_H_

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "server/store/store.h"

namespace kinema::store {

struct StoreOptions {
  std::filesystem::path folder;
  // Whether a commit waits for the disk, and so outlasts a loss of power too.
  bool sync = true;
  // 0 for as much as the disk has.
  uint64_t max_bytes = 0;
  // For uploads that no session holds. Past the budget, the oldest go first.
  std::chrono::seconds keep_uploads = std::chrono::hours(24);
  uint64_t upload_bytes = uint64_t{16} << 30;
};

absl::StatusOr<std::unique_ptr<Store>> OpenSqliteStore(
    const StoreOptions& options);

}  // namespace kinema::store

#endif  // KINEMA_SERVER_STORE_SQLITE_STORE_H_
