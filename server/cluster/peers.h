#ifndef KINEMA_SERVER_CLUSTER_PEERS_H_
#define KINEMA_SERVER_CLUSTER_PEERS_H_

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/cord.h"
#include "server/session/call.h"
#include "server/store/registry.h"
#include "server/stream/watcher.h"

namespace grpc {
class Channel;
class ClientContext;
}  // namespace grpc

namespace kinema::cluster {

// In PEM, but for the name.
struct PeerTls {
  std::string authority, certificate, key;
  // Default each server's address.
  std::string name;
};

// Calls to the other servers, as bytes. Losing one is UNAVAILABLE. Thread-safe,
// and only Stop blocks.
class Peers {
 public:
  struct Request {
    store::Member to;
    std::string_view method;
    absl::Cord bytes;
    std::string token;
    std::optional<std::chrono::milliseconds> timeout;
  };

  Peers(const store::Registry& registry, std::optional<PeerTls> tls)
      : registry_(registry), tls_(std::move(tls)) {}

  // Returns what cancels it.
  std::function<void()> Call(const Request& request,
                             std::function<void(session::Reply)> done);
  // It reads no faster than the watcher does.
  void Stream(const Request& request, const stream::WatcherPtr& watcher);

  uint64_t calls_begun() const { return calls_begun_; }
  // Of those that have been called.
  int64_t NewestTerm();
  // Ends the calls to all others that had joined by `newest`. One that is
  // frozen would never answer them.
  void Retain(const std::vector<store::Member>& living, int64_t newest);
  // Ends all calls, and refuses more.
  void Stop();
  void AwaitEnd();

 private:
  class Relay;
  using Context = std::shared_ptr<grpc::ClientContext>;

  // Null once stopped. Otherwise Close must follow.
  std::shared_ptr<grpc::Channel> Open(const Request& request,
                                      const Context& context);
  void Close(const Context& context);
  std::shared_ptr<grpc::Channel> Dial(const std::string& address) const;

  const store::Registry& registry_;
  const std::optional<PeerTls> tls_;
  std::mutex mutex_;
  std::condition_variable closed_;
  // By term.
  std::map<int64_t, std::shared_ptr<grpc::Channel>> channels_;
  std::map<Context, int64_t> calls_;
  bool stopped_ = false;
  std::atomic<uint64_t> calls_begun_ = 0;
};

}  // namespace kinema::cluster

#endif  // KINEMA_SERVER_CLUSTER_PEERS_H_
