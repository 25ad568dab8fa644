// Who holds which session, where several servers share a store.
//
// A server lives in a term, which it renews and which any other ends once it
// has lapsed. Each taking of a session gives it a new fence, and the store
// refuses a change under any other: Gray and Cheriton, "Leases", 1989; Burrows,
// "The Chubby lock service", 2006. Terms and fences come from one counter, so a
// fence is of the present term exactly if it is the greater.

#ifndef KINEMA_SERVER_STORE_REGISTRY_H_
#define KINEMA_SERVER_STORE_REGISTRY_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/store/store.h"

namespace kinema::store {

struct Member {
  // 0 for nobody.
  int64_t term = 0;
  std::string address;
};

// A session, by whichever of these is set.
struct Key {
  std::string name;
  SessionId id = 0;
  // Of the call that made it.
  std::string request_id;
};

struct Place {
  // Its head is there only in a Page.
  Listing session;
  Member holder;
};

// Thread-safe, and all but the first two calls block. When the database stays
// away for a whole lease, a call of this or of its store is UNAVAILABLE and may
// or may not have been done. The term is then given up, so that every session
// is read afresh.
class Registry {
 public:
  virtual ~Registry() = default;

  virtual Member self() const = 0;
  // Whether it is certain that no other server has any of this one's sessions.
  virtual bool IsCurrent() const = 0;

  // Ends this server's term, if it has one, and begins another, which is
  // current from its first renewal.
  virtual absl::Status Join(const std::string& address) = 0;
  // ABORTED if the term is over.
  virtual absl::Status Renew() = 0;
  virtual absl::Status Leave() = 0;
  // Ends the terms that have lapsed, and returns the rest in order.
  virtual absl::StatusOr<std::vector<Member>> Survey() = 0;

  virtual absl::StatusOr<std::optional<Place>> Locate(const Key& key) = 0;
  // In order of name.
  virtual absl::StatusOr<std::vector<Place>> Page(const std::string& after,
                                                  int count) = 0;
  // Some of the restless sessions that nobody holds.
  virtual absl::StatusOr<std::vector<SessionId>> Orphans(int count) = 0;
  // Nothing if it is gone, or another server holds it.
  virtual absl::StatusOr<std::optional<Listing>> Claim(SessionId id) = 0;
  // For a session that is about to be created.
  virtual absl::StatusOr<int64_t> NewFence() = 0;

  // The first `proposal` that any server made under that name.
  virtual absl::StatusOr<std::string> Agree(const std::string& name,
                                            const std::string& proposal) = 0;
};

// What calls are refused with while a server is not current.
inline absl::Status Lapsed() {
  return absl::UnavailableError("the server has lost touch with its store");
}

}  // namespace kinema::store

#endif  // KINEMA_SERVER_STORE_REGISTRY_H_
