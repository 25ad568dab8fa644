#ifndef KINEMA_SERVER_STORE_POSTGRES_ROSTER_H_
#define KINEMA_SERVER_STORE_POSTGRES_ROSTER_H_

#include <memory>

#include "server/store/postgres/link.h"
#include "server/store/registry.h"

namespace kinema::store::postgres {

std::unique_ptr<Registry> MakeRegistry(std::shared_ptr<Link> link);

}  // namespace kinema::store::postgres

#endif  // KINEMA_SERVER_STORE_POSTGRES_ROSTER_H_
