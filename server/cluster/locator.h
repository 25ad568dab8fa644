#ifndef KINEMA_SERVER_CLUSTER_LOCATOR_H_
#define KINEMA_SERVER_CLUSTER_LOCATOR_H_

#include <array>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/session/host.h"
#include "server/store/recently_used.h"
#include "server/store/registry.h"

namespace kinema::cluster {

// Finds the server of a session, and takes the session if it has none.
// Thread-safe.
class Locator {
 public:
  // Term 0 stands for this server. NOT_FOUND if there is no such session.
  using Holder = absl::StatusOr<store::Member>;

  Locator(store::Registry& registry, session::Host& host)
      : registry_(registry), host_(host) {}

  // From memory, without blocking. Another server may have lost it since.
  std::optional<store::Member> Recall(const store::Key& key);
  // From the database.
  Holder Look(const store::Key& key);
  void Forget(const store::Key& key);
  // It recalls no other servers than these.
  void Retain(std::vector<store::Member> living);

 private:
  store::Registry& registry_;
  session::Host& host_;
  // A second claim would fence off the first.
  std::array<std::mutex, 64> claiming_;
  std::mutex mutex_;
  std::vector<store::Member> living_;
  store::RecentlyUsed<store::Member> known_{
      100'000 * store::RecentlyUsed<store::Member>::kOverheadBytes};
};

}  // namespace kinema::cluster

#endif  // KINEMA_SERVER_CLUSTER_LOCATOR_H_
