// Finds or starts the server for a command.

#ifndef KINEMA_CLIENT_CLI_SERVER_LINK_H_
#define KINEMA_CLIENT_CLI_SERVER_LINK_H_

#include <cstdint>
#include <functional>
#include <string>

#include "absl/status/status.h"
#include "client/cli/invocation.h"
#include "client/sdk/client.h"

namespace kinema::cli {

// The server to use when the invocation names none.
enum class Fallback : uint8_t { kUsualPort, kPrivate, kPrivateWithViewer };

struct ServerLink {
  // Its calls end at an interruption.
  sdk::Client client;
  std::string address;
  sdk::Credentials credentials;
  bool is_private = false;
};

// A private server lasts until `work` returns.
absl::Status WithServer(
    const Invocation& call, Fallback fallback,
    const std::function<absl::Status(const ServerLink&)>& work);

// The `HOST:PORT` at which a browser finds the server.
absl::StatusOr<std::string> ViewerAddress(const Invocation& call,
                                          const ServerLink& server);

}  // namespace kinema::cli

#endif  // KINEMA_CLIENT_CLI_SERVER_LINK_H_
