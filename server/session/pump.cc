#include "server/session/pump.h"

#include <utility>

#include "core/base/status.h"
#include "server/stream/guarded.h"

namespace kinema::session {

std::weak_ptr<Pump> Pump::Start(std::unique_ptr<Source> source,
                                stream::WatcherPtr watcher,
                                Clock::duration stall_timeout,
                                Executor& executor) {
  const std::shared_ptr<Pump> pump(
      new Pump(std::move(source), std::move(watcher), stall_timeout, executor));
  pump->wake_ = executor.AddStrand(
      [pump](Clock::time_point until) -> std::optional<Clock::time_point> {
        const auto next = Guarded([&] { return pump->Run(until); });
        if (next.ok() && *next) return *next;
        pump->watcher_->End(next.status());
        return std::nullopt;
      });
  pump->Abort(pump->watcher_->Attach(pump));
  return pump;
}

void Pump::Abort(const absl::Status& status) {
  {
    const std::scoped_lock lock(mutex_);
    aborted_.Update(status);
  }
  wake_();
}

void Pump::OnWritten(stream::Watcher* /*watcher*/) {
  {
    const std::scoped_lock lock(mutex_);
    writing_ = false;
  }
  wake_();
}

void Pump::OnLeft(stream::Watcher* /*watcher*/) {
  Abort(absl::CancelledError("the call was cancelled"));
}

absl::StatusOr<std::optional<Clock::time_point>> Pump::Run(
    Clock::time_point until) {
  for (bool first = true;; first = false) {
    std::unique_lock lock(mutex_);
    KINEMA_RETURN_IF_ERROR(aborted_);
    const bool writes = next_ && !std::exchange(writing_, true);
    lock.unlock();
    const Clock::time_point now = executor_.Now();
    if (writes) {
      write_start_ = now;
      watcher_->Write(*std::exchange(next_, std::nullopt));
    }
    if (next_ && now < write_start_ + stall_timeout_)
      return write_start_ + stall_timeout_;
    if (next_) {
      return absl::DeadlineExceededError(
          fmt::format("the caller read nothing for {:g} s and was dropped "
                      "(--stall-timeout)",
                      std::chrono::duration<double>(stall_timeout_).count()));
    }
    if (source_->done()) return std::nullopt;
    if (now >= until && !first) return now;
    KINEMA_ASSIGN_OR_RETURN(next_, source_->Advance());
  }
}

}  // namespace kinema::session
