// kinema-server's command line, and the variables that stand in for it.

#ifndef KINEMA_SERVER_FLAGS_H_
#define KINEMA_SERVER_FLAGS_H_

#include <chrono>
#include <optional>
#include <string>

#include "server/rpc/server.h"

namespace kinema {

struct Flags {
  rpc::ServerOptions server;
  std::string log_level = "info";
  std::string log_format = "text";
  bool stop_on_eof = false;
  std::chrono::nanoseconds stop_timeout = std::chrono::seconds(60);
};

// Returns the exit status if there is nothing more to do.
std::optional<int> ParseFlags(int argc, char** argv, Flags& flags);

}  // namespace kinema

#endif  // KINEMA_SERVER_FLAGS_H_
