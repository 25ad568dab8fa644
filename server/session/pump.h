#ifndef KINEMA_SERVER_SESSION_PUMP_H_
#define KINEMA_SERVER_SESSION_PUMP_H_

#include <memory>
#include <mutex>
#include <optional>

#include "absl/status/statusor.h"
#include "absl/strings/cord.h"
#include "server/session/executor.h"
#include "server/stream/watcher.h"

namespace kinema::session {

// Writes a stream that has an end, on a strand of its own and no faster than
// its reader takes it. Thread-safe.
class Pump final : public stream::Watcher::Host {
 public:
  class Source {
   public:
    virtual ~Source() = default;
    // Does a little work, and returns the next response if that is ready.
    virtual absl::StatusOr<std::optional<absl::Cord>> Advance() = 0;
    virtual bool done() const = 0;
  };

  // It lasts until the stream has ended.
  static std::weak_ptr<Pump> Start(std::unique_ptr<Source> source,
                                   stream::WatcherPtr watcher,
                                   Clock::duration stall_timeout,
                                   Executor& executor);

  void Abort(const absl::Status& status);

 private:
  Pump(std::unique_ptr<Source> source, stream::WatcherPtr watcher,
       Clock::duration stall_timeout, Executor& executor)
      : source_(std::move(source)),
        watcher_(std::move(watcher)),
        stall_timeout_(stall_timeout),
        executor_(executor) {}

  void OnWritten(stream::Watcher* watcher) override;
  void OnLeft(stream::Watcher* watcher) override;
  // Returns when to run again, or nothing at the end of the stream.
  absl::StatusOr<std::optional<Clock::time_point>> Run(Clock::time_point until);

  const std::unique_ptr<Source> source_;
  const stream::WatcherPtr watcher_;
  const Clock::duration stall_timeout_;
  Executor& executor_;
  Executor::Waker wake_;
  // It is made while the one before is being written.
  std::optional<absl::Cord> next_;
  Clock::time_point write_start_;

  std::mutex mutex_;
  bool writing_ = false;
  absl::Status aborted_;
};

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_PUMP_H_
