#ifndef KINEMA_SERVER_RPC_SERVICE_H_
#define KINEMA_SERVER_RPC_SERVICE_H_

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "server/session/call.h"

namespace kinema::session {
class Executor;
class Host;
}  // namespace kinema::session

namespace kinema::store {
class AssetStore;
}  // namespace kinema::store

namespace kinema::stream {
class Watcher;
}  // namespace kinema::stream

namespace kinema::rpc {

inline constexpr std::string_view kServiceName = "kinema.v1.KinemaService";

// The calls of KinemaService, from encoded requests to encoded responses. Both
// gRPC and gRPC-Web come through here. Thread-safe, and never blocks.
class Service {
 public:
  using WatcherPtr = std::shared_ptr<stream::Watcher>;

  Service(session::Host& host, store::AssetStore& assets,
          session::Executor& executor);
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;

  // For GetServer. The port is known only once it is open.
  void SetWebAddress(std::string address);

  // A method goes by its bare name, such as `StepSession`.
  bool IsStream(std::string_view method) const;
  void Unary(std::string_view method, std::string request,
             const session::CallPtr& call);
  void Stream(std::string_view method, std::string request,
              const WatcherPtr& watcher);

 private:
  template <typename Client>
  struct Method {
    // Whether it is too slow for a transport's thread.
    bool slow = false;
    // Sees to the client, or returns the error to give it.
    std::function<absl::Status(const std::string&, const Client&)> handle;
  };
  template <typename Client>
  using Methods = std::map<std::string, Method<Client>, std::less<>>;

  template <typename Client>
  void Dispatch(const Methods<Client>& methods, std::string_view name,
                std::string request, const Client& client);

  session::Executor& executor_;
  Methods<session::CallPtr> unary_;
  Methods<WatcherPtr> streams_;
  std::mutex mutex_;
  std::string web_address_;
};

}  // namespace kinema::rpc

#endif  // KINEMA_SERVER_RPC_SERVICE_H_
