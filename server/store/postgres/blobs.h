// Blobs that the sessions of many servers share. Letting go of one only adds a
// reprieve, so those sessions never wait for each other's commits.

#ifndef KINEMA_SERVER_STORE_POSTGRES_BLOBS_H_
#define KINEMA_SERVER_STORE_POSTGRES_BLOBS_H_

#include <chrono>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/store/postgres/connection.h"
#include "server/store/postgres/open.h"
#include "server/store/store.h"

namespace kinema::store::postgres {

// These run within a transaction.
absl::Status Upload(Connection& db, const Blob& blob);
// The session lets go of all others.
absl::Status Hold(Connection& db, SessionId id, const std::vector<Blob>& blobs);

absl::StatusOr<std::string> ReadParts(Connection& db,
                                      const std::string& sha256);
// After damage. Those who hold it go on doing so.
absl::Status EraseParts(Connection& db, const std::string& sha256);

absl::Status Reprieve(Connection& db, const std::vector<std::string>& hashes);
// Drops some of the blobs whose time has come, and returns whether to go on.
absl::StatusOr<bool> Sweep(Connection& db, const Options& options,
                           const std::vector<std::string>& pinned);

}  // namespace kinema::store::postgres

#endif  // KINEMA_SERVER_STORE_POSTGRES_BLOBS_H_
