#ifndef KINEMA_CLIENT_SDK_INTERNAL_RETRY_H_
#define KINEMA_CLIENT_SDK_INTERNAL_RETRY_H_

#include <chrono>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "client/sdk/client.h"

namespace kinema::sdk {

// Unlike any other, of any client.
std::string NewId();
// Numbered for this thread, so that other callers cannot crowd out its receipt.
std::string NewRequestId();

template <typename Request>
void MakeRetriable(Request& request, const CallOptions& options) {
  if (options.retry_for > std::chrono::milliseconds(0) &&
      request.request_id().empty())
    request.set_request_id(NewRequestId());
}

// How long to go on trying for a server that is away.
class Patience {
 public:
  explicit Patience(const CallOptions& options) : options_(options) {}

  // Returns whether `failure` is worth another try. A stop ends the wait.
  bool WaitToRetry(const absl::Status& failure);
  // The server is back.
  void Renew() { end_.reset(); }

 private:
  const CallOptions& options_;
  std::optional<std::chrono::steady_clock::time_point> end_;
  std::chrono::milliseconds pause_{};
};

template <typename Attempt>
absl::Status Retrying(const CallOptions& options, const Attempt& attempt) {
  for (Patience patience(options);;) {
    absl::Status status = attempt();
    if (!patience.WaitToRetry(status)) return status;
  }
}

}  // namespace kinema::sdk

#endif  // KINEMA_CLIENT_SDK_INTERNAL_RETRY_H_
