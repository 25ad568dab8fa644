#ifndef KINEMA_SERVER_RPC_SERVICE_H_
#define KINEMA_SERVER_RPC_SERVICE_H_

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <type_traits>

#include "absl/status/status.h"
#include "server/rpc/access.h"
#include "server/rpc/metrics.h"
#include "server/session/call.h"
#include "server/stream/watcher.h"

namespace kinema::cluster {
class Router;
}  // namespace kinema::cluster

namespace kinema::session {
class Executor;
class Host;
}  // namespace kinema::session

namespace kinema::store {
class AssetStore;
}  // namespace kinema::store

namespace kinema::rpc {

inline constexpr std::string_view kServiceName = "kinema.v1.KinemaService";

// The calls of KinemaService, from encoded requests to encoded responses. Both
// gRPC and gRPC-Web come through here. Thread-safe, and never blocks.
class Service {
 public:
  // What Gate::Admit gave.
  using Caller = absl::StatusOr<Grant>;

  // `router` is null outside a cluster.
  Service(session::Host& host, store::AssetStore& assets,
          session::Executor& executor, Gate gate, bool tls,
          cluster::Router* router = nullptr);
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;

  // For GetServer. The port is known only once it is open.
  void SetWebAddress(std::string address);

  const Gate& gate() const { return gate_; }
  const Metrics& metrics() const { return metrics_; }
  bool is_clustered() const { return router_ != nullptr; }
  // Whether calls for sessions are worth sending here.
  bool IsReady() const;

  // A method goes by its bare name, such as `StepSession`. Each turn of
  // DriveSession is a unary call.
  bool IsStream(std::string_view method) const;
  // Returns the call, by which to cancel it. `send` may have been called
  // already.
  session::CallPtr Unary(std::string_view method, std::string request,
                         const Caller& caller,
                         std::function<void(session::Reply)> send);
  void Stream(std::string_view method, std::string request,
              const Caller& caller, const stream::WatcherPtr& watcher);

 private:
  enum class Needs : uint8_t { kView, kControl, kControlOfAll };
  // Slow is too slow for a transport's thread.
  enum class Pace : uint8_t { kQuick, kSlow };

  // Sees to the client, or returns the error to give it.
  template <typename Client>
  using Handler = std::function<absl::Status(const std::string&, const Grant&,
                                             const Client&)>;
  template <typename Client>
  struct Method {
    Needs needs = Needs::kControlOfAll;
    Pace pace = Pace::kQuick;
    Handler<Client> handle;
    Metrics::Meter meter;
  };
  template <typename Client>
  using Methods = std::map<std::string, Method<Client>, std::less<>>;

  void AddServerMethods(store::AssetStore& assets);
  void AddSessionMethods();
  template <typename Client>
  void Add(Methods<Client>& methods, const std::string& name, Needs needs,
           Pace pace, std::type_identity_t<Handler<Client>> handle);
  // `started` is told whether the call was passed on or refused.
  template <typename Client>
  void Dispatch(const typename Methods<Client>::value_type& entry,
                std::string request, const Caller& caller, const Client& client,
                const std::function<void(const absl::Status&)>& started);

  session::Host& host_;
  session::Executor& executor_;
  cluster::Router* const router_;
  const Gate gate_;
  const bool tls_;
  Metrics metrics_;
  Methods<session::CallPtr> unary_;
  Methods<stream::WatcherPtr> streams_;
  std::mutex mutex_;
  std::string web_address_;
};

}  // namespace kinema::rpc

#endif  // KINEMA_SERVER_RPC_SERVICE_H_
