#ifndef KINEMA_SERVER_STORE_POSTGRES_OPEN_H_
#define KINEMA_SERVER_STORE_POSTGRES_OPEN_H_

#include <chrono>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "server/store/registry.h"
#include "server/store/store.h"

namespace kinema::store::postgres {

struct Options {
  // As libpq takes it.
  std::string url;
  std::chrono::milliseconds lease = std::chrono::seconds(10);
  // For uploads that no session holds.
  std::chrono::seconds keep_uploads = std::chrono::hours(24);
  // For other blobs. Another server may have pinned one, and says so only with
  // its next Collect.
  std::chrono::seconds keep_unheld = std::chrono::minutes(5);
};

struct SharedStore {
  std::unique_ptr<Store> store;
  std::unique_ptr<Registry> registry;
};

// Makes the schema `kinema` if the database lacks it.
absl::StatusOr<SharedStore> Open(const Options& options);

}  // namespace kinema::store::postgres

#endif  // KINEMA_SERVER_STORE_POSTGRES_OPEN_H_
