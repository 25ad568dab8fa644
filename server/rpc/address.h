// The places where a server can listen.

#ifndef KINEMA_SERVER_RPC_ADDRESS_H_
#define KINEMA_SERVER_RPC_ADDRESS_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace kinema::rpc {

struct Address {
  // `HOST:PORT`, `[IPV6]:PORT` or `unix:PATH`.
  static absl::StatusOr<Address> Parse(std::string_view text);

  // As Parse takes it.
  std::string ToString() const;
  bool is_unix() const { return !path.empty(); }
  // Whether only this machine can reach it.
  bool IsLocal() const;

  // Without brackets.
  std::string host;
  // 0 lets the system choose.
  uint16_t port = 0;
  std::string path;
};

bool IsIpAddress(const std::string& host);

// Says in plain words why `address` cannot be listened on. gRPC would give no
// reason, and would take a Unix socket away from a running server.
absl::Status CheckVacant(const Address& address);

absl::Status CannotListen(const Address& address, const std::string& reason);

}  // namespace kinema::rpc

#endif  // KINEMA_SERVER_RPC_ADDRESS_H_
