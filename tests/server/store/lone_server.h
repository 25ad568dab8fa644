#ifndef KINEMA_TESTS_SERVER_STORE_LONE_SERVER_H_
#define KINEMA_TESTS_SERVER_STORE_LONE_SERVER_H_

#include <memory>

#include "server/store/postgres/open.h"

namespace kinema::test {

// A shared store that holds every session itself, and so can stand in for
// SQLite.
std::unique_ptr<store::Store> OpenAsLoneServer(
    store::postgres::Options options);

}  // namespace kinema::test

#endif  // KINEMA_TESTS_SERVER_STORE_LONE_SERVER_H_
