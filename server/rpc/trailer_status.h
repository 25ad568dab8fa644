#ifndef KINEMA_SERVER_RPC_TRAILER_STATUS_H_
#define KINEMA_SERVER_RPC_TRAILER_STATUS_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace kinema::rpc {

// A status cut down to fit the 8 KB of trailers that gRPC clients accept. Past
// that they would lose all of it, and report a broken stream.
struct TrailerStatus {
  // Shortens texts, and leaves out the last errors and missing assets. A client
  // hears of those assets when it calls again with the first.
  static TrailerStatus Of(const absl::Status& status);

  int code = 0;
  std::string message;
  // A serialised `google.rpc.Status`, or empty.
  std::string details;
};

// As the `grpc-message` trailer carries it.
std::string PercentEncoded(std::string_view message);

}  // namespace kinema::rpc

#endif  // KINEMA_SERVER_RPC_TRAILER_STATUS_H_
