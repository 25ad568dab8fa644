#ifndef KINEMA_SERVER_CLUSTER_MEMBERSHIP_H_
#define KINEMA_SERVER_CLUSTER_MEMBERSHIP_H_

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "server/cluster/locator.h"
#include "server/cluster/peers.h"
#include "server/session/host.h"
#include "server/store/registry.h"

namespace kinema::cluster {

// Keeps this server's term alive, ends those of silent servers, and takes up
// the sessions that they were playing. Thread-safe.
class Membership {
 public:
  Membership(store::Registry& registry, session::Host& host, Locator& locator,
             Peers& peers, std::chrono::milliseconds lease);

  absl::Status Join(const std::string& address);
  // Takes no more sessions, but keeps those that it is still storing.
  void Retire();
  void Leave();

  // In order of term, as last seen.
  std::vector<store::Member> Living() const;
  // For a stream that another server relays. A frozen one would hold up its
  // world.
  void EndWithTerm(int64_t term, const stream::WatcherPtr& watcher);

 private:
  absl::Status BeginTerm();
  void Renew();
  void Tend();
  void AdoptShare();
  absl::Status Survey();

  store::Registry& registry_;
  session::Host& host_;
  Locator& locator_;
  Peers& peers_;
  const std::chrono::milliseconds interval_;
  // For the renewing thread, once that runs.
  std::string address_;
  bool has_term_ = false;
  bool troubled_ = false;
  // For the tending thread.
  std::map<store::SessionId, int> rounds_orphaned_;
  uint64_t refused_wakes_ = 0;
  int rounds_to_rest_ = 0;
  mutable std::mutex mutex_;
  std::vector<store::Member> living_;
  std::vector<std::pair<int64_t, std::weak_ptr<stream::Watcher>>> relayed_;
  // Two, since tending can wait for a frozen server's locks.
  std::jthread renewing_, tending_;
};

}  // namespace kinema::cluster

#endif  // KINEMA_SERVER_CLUSTER_MEMBERSHIP_H_
