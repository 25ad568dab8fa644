#ifndef KINEMA_SERVER_RPC_METRICS_H_
#define KINEMA_SERVER_RPC_METRICS_H_

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/status.h"

namespace kinema::cluster {
class Router;
}  // namespace kinema::cluster

namespace kinema::session {
class Host;
}  // namespace kinema::session

namespace kinema::rpc {

// What a server tells Prometheus. No label holds a user's text. Thread-safe.
class Metrics {
 public:
  // Takes the outcome of a call, and how long it lasted.
  using Meter = std::function<void(absl::StatusCode, std::chrono::nanoseconds)>;

  // `router` is null outside a cluster.
  Metrics(const session::Host& host, const cluster::Router* router);
  ~Metrics();

  Meter MeterOf(const std::string& method);

  // In Prometheus's text format.
  std::string Render() const;

 private:
  struct Calls;

  const session::Host& host_;
  const cluster::Router* const router_;
  const std::unique_ptr<Calls> calls_;
};

}  // namespace kinema::rpc

#endif  // KINEMA_SERVER_RPC_METRICS_H_
