#ifndef KINEMA_SERVER_SESSION_HOST_H_
#define KINEMA_SERVER_SESSION_HOST_H_

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "kinema/v1/service.pb.h"
#include "server/history/memory_budget.h"
#include "server/history/workshop.h"
#include "server/scene/asset_library.h"
#include "server/session/batch.h"
#include "server/session/call.h"
#include "server/session/facilities.h"
#include "server/session/journal.h"
#include "server/session/session.h"

namespace kinema::session {

// All are null for a host that keeps nothing on disk.
struct Disk {
  store::Store* store = nullptr;
  // Where commits wait for it.
  Executor* executor = nullptr;
  // Null unless other servers share the store.
  store::Registry* registry = nullptr;
};

struct Census {
  uint64_t paused = 0, stepping = 0, playing = 0, dormant = 0;
  uint64_t watchers = 0;
  uint64_t claimed_bytes = 0, memory_limit = 0, stored_bytes = 0;
};

// A server's sessions, by name. Thread-safe.
class Host {
 public:
  // Stop the host, and then end the executors before the host, the library and
  // the store.
  Host(const HostLimits& limits, Executor& executor,
       scene::AssetLibrary& library, Disk disk = {});

  // Takes up the sessions that the store holds. Those that were playing or were
  // cut off by a crash come back in the background, and the rest on demand.
  absl::Status Recover();

  // These are in births.cc, and may keep the calling thread long. A call that
  // is cancelled meanwhile leaves no session behind.
  absl::StatusOr<v1::ValidateSceneResponse> Validate(
      const v1::ValidateSceneRequest& request);
  absl::StatusOr<v1::CreateSessionResponse> Create(
      const v1::CreateSessionRequest& request, const Call& call);
  // Each sees to the call, or returns the error to give it.
  absl::Status Fork(const v1::ForkSessionRequest& request, const CallPtr& call);
  absl::Status Load(const v1::LoadSessionRequest& request, const CallPtr& call);

  absl::StatusOr<std::shared_ptr<Session>> Find(const std::string& name) const;
  // False from the moment that its deletion begins.
  bool Holds(store::SessionId id) const;
  // Empty if it is not here.
  std::string NameOf(store::SessionId id) const;
  // With `only`, it lists no other session.
  absl::StatusOr<v1::ListSessionsResponse> List(
      const v1::ListSessionsRequest& request, store::SessionId only = 0) const;
  // It waits for the store.
  absl::Status Delete(const std::string& name, store::SessionId only = 0);
  Batcher& batcher() { return batcher_; }

  // These are for a cluster. Whether the session is here, and will stay a
  // moment.
  bool Detain(const std::string& name);
  // Takes up a session that this server has claimed.
  absl::Status Adopt(const store::Listing& listing);
  // Drops the sessions with a lesser fence, and takes no more such.
  void DropBefore(int64_t fence);

  bool is_durable() const { return journal_ != nullptr; }
  const Counters& counters() const { return counters_; }
  Census TakeCensus() const;

  // Ends every session, and refuses all further calls, with UNAVAILABLE.
  void Stop();
  // Waits for their checkpoints, and returns whether the store took them all.
  bool AwaitEnd();

 private:
  // A session that is asked for.
  struct Birth {
    std::string name;
    // For want of a name.
    std::string wish;
    std::string request_id;
    v1::SessionOptions options;
    std::string warning;
  };
  struct Entry {
    std::shared_ptr<Session> session;
    std::string request_id;
  };
  struct Presence {
    std::string name;
    // How many calls are deleting it.
    int deletions = 0;
  };
  using Entries = std::map<std::string, Entry>;

  // Checks and completes it, and returns the session that it has already made.
  absl::StatusOr<std::optional<v1::Session>> Prepare(Birth& birth);
  // Replays on a strand of its own, and answers with the new session.
  void Raise(Birth birth, history::Replay replay, const CallPtr& call);
  absl::StatusOr<v1::Session> Admit(const Birth& birth,
                                    history::History history,
                                    history::Cursor cursor, const Call& call);
  // Gives it its name, here and in the store.
  absl::StatusOr<v1::Session> Register(const Birth& birth, store::Change change,
                                       stored::Head head,
                                       history::Course course,
                                       const Call& call);
  void MakeRoom();
  // One that is free in the cluster.
  absl::StatusOr<std::string> ChooseName(const Birth& birth);
  void OnEnd(const Session& session, bool released);

  // These need `mutex_`.
  absl::StatusOr<std::optional<v1::Session>> CheckVacancy(
      const Birth& birth, std::unique_lock<std::mutex>& lock);
  v1::Session Enter(const store::Listing& listing, stored::Head head,
                    std::optional<history::Course> course);
  Entries::iterator Forget(Entries::iterator entry);
  absl::Status NotFound(const std::string& name) const;

  const HostLimits limits_;
  scene::AssetLibrary& library_;
  Counters counters_;
  history::MemoryBudget memory_;
  history::Workshop workshop_;
  const std::unique_ptr<Journal> journal_;
  Facilities facilities_;
  Batcher batcher_;
  std::atomic<Clock::time_point> next_pressing_;

  mutable std::mutex mutex_;
  // Told of each birth and end.
  std::condition_variable changed_;
  Entries sessions_;
  std::map<store::SessionId, Presence> by_id_;
  std::map<std::string, std::string> names_by_request_;
  // The request id of each that is being stored, by its name.
  std::map<std::string, std::string> unborn_;
  // Those whose work has not ended, deleted or not.
  size_t working_ = 0;
  int64_t least_fence_ = 0;
  bool stopped_ = false;
};

absl::Status Stopping();

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_HOST_H_
