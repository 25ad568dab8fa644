#ifndef KINEMA_SERVER_SESSION_FACILITIES_H_
#define KINEMA_SERVER_SESSION_FACILITIES_H_

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>

#include "server/history/workshop.h"
#include "server/session/executor.h"
#include "server/session/limits.h"
#include "server/store/registry.h"
#include "server/store/store.h"

namespace kinema::session {

class Journal;
class Session;

// Totals since the server started.
struct Counters {
  std::atomic<uint64_t> steps = 0;
  std::atomic<uint64_t> step_nanoseconds = 0;
  std::atomic<uint64_t> commits = 0;
  std::atomic<uint64_t> commit_nanoseconds = 0;
  std::atomic<uint64_t> failed_commits = 0;
  std::atomic<uint64_t> wakes = 0;
  std::atomic<uint64_t> wakes_without_room = 0;
  std::atomic<uint64_t> warnings = 0;
  // Sessions that a stop has left in need of a replay.
  std::atomic<uint64_t> unsettled = 0;
};

// What a server's sessions share. It outlives all their work.
struct Facilities {
  SessionLimits limits;
  Executor& executor;
  history::Workshop& workshop;
  Counters& counters;
  // Null without a data folder.
  store::Store* store = nullptr;
  Journal* journal = nullptr;
  // Null unless other servers share the store.
  store::Registry* registry = nullptr;
  // False from the moment that the session's deletion begins, unless that
  // fails.
  std::function<bool(store::SessionId)> is_held;
  // Asks for a session to be deleted.
  std::function<void(const std::string&, store::SessionId)> on_expiry;
  // Told when a session has done its last work, and whether that leaves it for
  // another server to take.
  std::function<void(const Session&, bool released)> on_end;
};

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_FACILITIES_H_
