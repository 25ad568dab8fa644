#ifndef KINEMA_SERVER_CLUSTER_ROUTER_H_
#define KINEMA_SERVER_CLUSTER_ROUTER_H_

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "server/cluster/clerks.h"
#include "server/cluster/locator.h"
#include "server/cluster/membership.h"
#include "server/cluster/parcel.h"
#include "server/cluster/peers.h"

namespace kinema::cluster {

// Gets each call to the server that holds its session, in one hop at most.
// Thread-safe, and only Join and Leave block.
class Router {
 public:
  Router(store::Registry& registry, session::Host& host,
         std::chrono::milliseconds lease, std::optional<PeerTls> tls);

  absl::Status Join(const std::string& address) {
    return membership_.Join(address);
  }
  // Ends the calls that it has passed on, and refuses all others.
  void Stop();
  // After Stop, and once the sessions are stored.
  void Leave();

  bool IsReady() const { return !stopped_ && registry_.IsCurrent(); }
  void Describe(v1::GetServerResponse& server) const;
  std::vector<store::Member> Living() const { return membership_.Living(); }
  uint64_t relayed_calls() const { return peers_.calls_begun(); }

  void Route(Parcel whole, const session::CallPtr& call);
  void Route(Parcel whole, const stream::WatcherPtr& watcher);

 private:
  // The numbers of a request's fields, or 0.
  struct Fields {
    int session = 0;
    // Only of a call that makes a session.
    int request_id = 0;
  };
  using ParcelPtr = std::shared_ptr<Parcel>;
  using Found = std::function<void(const Locator::Holder&)>;

  absl::Status CheckReady() const;
  store::Key KeyOf(const Parcel& parcel) const;
  // Without `trust`, what it remembers of other servers is not used.
  void Find(const store::Key& key, bool trust, Found found);
  // The server that all agree on for the chunks of a file. It asks the
  // database.
  Locator::Holder Gatherer(std::string_view sha256) const;
  void List(const ParcelPtr& parcel, const session::CallPtr& call);
  void Deliver(const ParcelPtr& parcel, const Locator::Holder& holder,
               const session::CallPtr& call, int attempts_left);
  // Returns whether that is the end of it here.
  static bool Settle(Parcel& parcel, const Locator::Holder& holder);

  store::Registry& registry_;
  session::Host& host_;
  std::map<std::string, Fields, std::less<>> fields_;
  std::atomic<bool> stopped_ = false;
  Locator locator_;
  Peers peers_;
  Clerks clerks_;
  Membership membership_;
};

}  // namespace kinema::cluster

#endif  // KINEMA_SERVER_CLUSTER_ROUTER_H_
