#ifndef KINEMA_SERVER_STORE_POSTGRES_RECORDS_H_
#define KINEMA_SERVER_STORE_POSTGRES_RECORDS_H_

#include <memory>

#include "server/store/postgres/link.h"
#include "server/store/postgres/open.h"
#include "server/store/store.h"

namespace kinema::store::postgres {

std::unique_ptr<Store> MakeStore(std::shared_ptr<Link> link, Options options);

}  // namespace kinema::store::postgres

#endif  // KINEMA_SERVER_STORE_POSTGRES_RECORDS_H_
