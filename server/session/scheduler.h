// Shares a few threads between many strands, in slices of time.

#ifndef KINEMA_SERVER_SESSION_SCHEDULER_H_
#define KINEMA_SERVER_SESSION_SCHEDULER_H_

#include <atomic>
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "core/base/parallel.h"
#include "server/session/executor.h"

namespace kinema::session {

// Of the strands that are ready, the one that has had least time runs next, so
// a short call overtakes long ones. A slice can overrun, in one long step or
// load. Strands whose slices are much shorter do not wait for it, but get a
// thread beyond `threads`.
class Scheduler final : public Executor {
 public:
  // 0 means a thread for each core. Parallel loops share the same number.
  explicit Scheduler(int threads);
  // With one thread, for work that blocks and has no parallel loops.
  Scheduler();
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  // Waits for the slices in progress, and drops all other work.
  ~Scheduler() override;

  Clock::time_point Now() override { return Clock::now(); }
  Waker AddStrand(Slice slice) override;

  int threads() const { return pool_ ? pool_->threads() : 1; }

 private:
  class Strand;
  template <typename Key>
  using Queue = std::multimap<Key, std::shared_ptr<Strand>>;

  explicit Scheduler(std::unique_ptr<ThreadPool> pool);

  void Wake(const std::shared_ptr<Strand>& strand);
  void RunSlices();
  // These need `mutex_`.
  void Run(Queue<Clock::duration>::iterator entry,
           std::unique_lock<std::mutex>& lock);
  void KeepWatch(std::unique_lock<std::mutex>& lock);
  // Stays awake a moment for the next call, which is sooner than being woken.
  void Linger(std::unique_lock<std::mutex>& lock);
  void MakeReady(const std::shared_ptr<Strand>& strand);
  void CallForLookout();
  // When a strand whose last slice took this long may start another.
  Clock::time_point Vacancy(Clock::duration last_slice) const;
  Queue<Clock::duration>::iterator FirstRunnable(Clock::time_point now);

  const std::unique_ptr<ThreadPool> pool_;
  std::mutex mutex_;
  std::set<std::shared_ptr<Strand>> strands_;
  // By the time that each has been charged.
  Queue<Clock::duration> ready_;
  Queue<Clock::time_point> timers_;
  // The charge of the last strand to start. Idleness earns no more than that.
  Clock::duration level_{};
  std::multiset<Clock::time_point> slice_starts_;

  // One idle thread, the lookout, waits for work and timers, and the rest wait
  // to take its place: Schmidt et al., "Leader/Followers", 2000.
  std::vector<std::thread> threads_;
  std::condition_variable lookout_;
  std::condition_variable reserves_;
  bool has_lookout_ = false;
  // When it will look again by itself.
  Clock::time_point lookout_until_;
  bool has_lingerer_ = false;
  // Until it has been given work.
  std::atomic<bool> lingering_ = false;
  bool stopping_ = false;
};

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_SCHEDULER_H_
