#ifndef KINEMA_SERVER_RPC_PORT_H_
#define KINEMA_SERVER_RPC_PORT_H_

#include <cstdint>
#include <optional>

#include "server/rpc/address.h"
#include "server/rpc/tls.h"

namespace kinema::rpc {

// How a transport is to listen.
struct Port {
  Address address;
  std::optional<Tls> tls;
  uint64_t max_request_bytes = 0;
};

}  // namespace kinema::rpc

#endif  // KINEMA_SERVER_RPC_PORT_H_
