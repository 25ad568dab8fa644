#ifndef KINEMA_SERVER_SESSION_JOURNAL_H_
#define KINEMA_SERVER_SESSION_JOURNAL_H_

#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "server/session/executor.h"
#include "server/session/facilities.h"
#include "server/store/store.h"

namespace kinema::session {

// Commits to a store on a strand of its own. What arrives during one commit
// shares the next, so sessions wait for the disk together. Thread-safe.
class Journal {
 public:
  struct Entry {
    store::Change change;
    std::function<void(const absl::Status&)> done;
  };

  // Entries that are committed together, once the last owner has let go.
  class Group {
   public:
    explicit Group(Journal& journal) : journal_(journal) {}
    Group(const Group&) = delete;
    Group& operator=(const Group&) = delete;
    ~Group() { journal_.Submit(std::move(entries_)); }

    void Add(Entry entry);

   private:
    Journal& journal_;
    std::mutex mutex_;
    std::vector<Entry> entries_;
  };

  // The executor, whose thread it blocks, must end first.
  Journal(store::Store& store, Executor& executor, Counters& counters);

  // All of them or none.
  void Submit(std::vector<Entry> entries);
  // On the calling thread.
  absl::Status CommitNow(const store::Change& change);

 private:
  Clock::time_point Run();
  absl::Status Commit(std::span<const std::vector<Entry>> submissions);
  absl::Status Commit(std::span<const store::Change* const> changes);

  store::Store& store_;
  Executor& executor_;
  Counters& counters_;
  Clock::time_point next_collection_;
  // Commits get their turn between its rounds.
  bool shrinking_ = false;
  const Executor::Waker wake_;
  std::mutex mutex_;
  std::vector<std::vector<Entry>> waiting_;
};

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_JOURNAL_H_
