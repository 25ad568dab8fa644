#ifndef KINEMA_SERVER_STORE_POSTGRES_CHANGES_H_
#define KINEMA_SERVER_STORE_POSTGRES_CHANGES_H_

#include <span>

#include "absl/status/status.h"
#include "server/store/postgres/connection.h"
#include "server/store/postgres/link.h"
#include "server/store/store.h"

namespace kinema::store::postgres {

// Within a transaction. Making the same changes again does no more. ABORTED if
// one is not under its session's fence.
absl::Status Apply(Connection& db, Lease& lease,
                   std::span<const Change* const> changes);

}  // namespace kinema::store::postgres

#endif  // KINEMA_SERVER_STORE_POSTGRES_CHANGES_H_
