#ifndef KINEMA_SERVER_SESSION_EXECUTOR_H_
#define KINEMA_SERVER_SESSION_EXECUTOR_H_

#include <chrono>
#include <functional>
#include <optional>
#include <utility>

namespace kinema::session {

using Clock = std::chrono::steady_clock;

inline constexpr Clock::time_point kWhenWoken = Clock::time_point::max();

// Where sessions get their threads and their time. Work comes in strands, each
// of which runs in slices and never on two threads at once. Thread-safe.
class Executor {
 public:
  // Does a strand's work until about `until`. Returns when to run next, which
  // may be kWhenWoken, or nothing to end the strand. An exception ends it too.
  using Slice =
      std::function<std::optional<Clock::time_point>(Clock::time_point until)>;

  // Has a strand run soon, and once more if it is running.
  using Waker = std::function<void()>;

  virtual ~Executor() = default;

  virtual Clock::time_point Now() = 0;

  // The strand first runs when it is woken.
  virtual Waker AddStrand(Slice slice) = 0;

  // Runs `task` once.
  void Post(std::function<void()> task) {
    AddStrand([task = std::move(task)](Clock::time_point /*until*/) {
      task();
      return std::nullopt;
    })();
  }
};

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_EXECUTOR_H_
