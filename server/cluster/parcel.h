#ifndef KINEMA_SERVER_CLUSTER_PARCEL_H_
#define KINEMA_SERVER_CLUSTER_PARCEL_H_

#include <functional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "server/session/call.h"
#include "server/store/store.h"

namespace kinema::cluster {

// Marks a call that is not to be passed on again, with its sender's term.
inline constexpr const char* kRelayedHeader = "kinema-relayed";

// A call that has been admitted, on its way to the server that is to serve it.
struct Parcel {
  std::string_view method;
  std::string request;
  // The one session that the caller's token is for, or 0.
  store::SessionId only = 0;
  // Of the server that has passed it on, or 0.
  int64_t relay_term = 0;
  // Makes one that allows what the caller's does.
  std::function<std::string()> token;

  // Serves the request here.
  std::function<void(std::string request)> serve;
  // The same for a part of a batch, or returns the error to give it.
  std::function<absl::Status(const std::string& request,
                             const session::CallPtr& part)>
      serve_part;
  // Otherwise told whether it was passed on or is to be refused.
  std::function<void(const absl::Status&)> started;

  bool relayed() const { return relay_term != 0; }
};

inline absl::Status TokenOutlived() {
  return absl::PermissionDeniedError("the token's session has been deleted");
}

// The answer to a relayed call for another server's session. Nothing was done,
// so the sender looks again.
inline absl::Status Misdirected() {
  return absl::UnavailableError(
      "the session is on another server; if this lasts, check each one's "
      "--advertise");
}

}  // namespace kinema::cluster

#endif  // KINEMA_SERVER_CLUSTER_PARCEL_H_
