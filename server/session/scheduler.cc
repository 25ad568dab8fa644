#include "server/session/scheduler.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <system_error>
#include <utility>

#include "server/stream/guarded.h"
#include "spdlog/spdlog.h"

namespace kinema::session {
namespace {

constexpr Clock::duration kSlice = std::chrono::milliseconds(4);
constexpr Clock::duration kOverrun = std::chrono::milliseconds(12);
// A strand waits for slices up to this many times as long as its own.
constexpr int kPatience = 4;
constexpr int kMaxOverruns = 64;
// A client in lock-step is back within this.
constexpr Clock::duration kBrisk = std::chrono::microseconds(250);

}  // namespace

class Scheduler::Strand {
 public:
  enum class State : uint8_t { kIdle, kTimed, kReady, kRunning, kEnded };

  Slice slice;
  State state = State::kIdle;
  bool woken_while_running = false;
  Clock::duration charged{};
  Clock::duration last_slice{};
  Clock::time_point last_start;
  // Valid while it is timed.
  Queue<Clock::time_point>::iterator timer;
};

Scheduler::Scheduler(int threads)
    : Scheduler(std::make_unique<ThreadPool>(threads)) {}

Scheduler::Scheduler() : Scheduler(nullptr) {}

Scheduler::Scheduler(std::unique_ptr<ThreadPool> pool)
    : pool_(std::move(pool)) {
  const std::scoped_lock lock(mutex_);
  threads_.emplace_back([this] { RunSlices(); });
}

Scheduler::~Scheduler() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  lookout_.notify_all();
  reserves_.notify_all();
  for (std::thread& thread : threads_) thread.join();
  // A slice usually owns whatever owns its strand.
  for (const std::shared_ptr<Strand>& strand : strands_)
    strand->slice = nullptr;
}

Executor::Waker Scheduler::AddStrand(Slice slice) {
  auto strand = std::make_shared<Strand>();
  strand->slice = std::move(slice);
  const std::scoped_lock lock(mutex_);
  strands_.insert(strand);
  return [this, strand] { Wake(strand); };
}

void Scheduler::Wake(const std::shared_ptr<Strand>& strand) {
  std::unique_lock lock(mutex_);
  if (strand->state == Strand::State::kRunning) {
    strand->woken_while_running = true;
  } else if (strand->state == Strand::State::kIdle ||
             strand->state == Strand::State::kTimed) {
    MakeReady(strand);
    if (lingering_.exchange(false)) return;
    lock.unlock();
    lookout_.notify_one();
  }
}

void Scheduler::MakeReady(const std::shared_ptr<Strand>& strand) {
  strand->charged = std::max(strand->charged, level_ - kSlice);
  ready_.emplace(strand->charged, strand);
  if (std::exchange(strand->state, Strand::State::kReady) ==
      Strand::State::kTimed) {
    timers_.erase(strand->timer);
  }
}

Clock::time_point Scheduler::Vacancy(Clock::duration last_slice) const {
  if (std::ssize(slice_starts_) < threads()) return Clock::time_point::min();
  return *std::prev(slice_starts_.end(), threads()) +
         std::max(kOverrun, kPatience * last_slice);
}

Scheduler::Queue<Clock::duration>::iterator Scheduler::FirstRunnable(
    Clock::time_point now) {
  if (Vacancy({}) > now) return ready_.end();
  return std::ranges::find_if(ready_, [&](const auto& entry) {
    return Vacancy(entry.second->last_slice) <= now;
  });
}

void Scheduler::CallForLookout() {
  if (has_lookout_) return;
  if (threads_.size() > slice_starts_.size()) {
    reserves_.notify_one();
  } else if (std::ssize(threads_) < threads() + kMaxOverruns) {
    try {
      threads_.emplace_back([this] { RunSlices(); });
    } catch (const std::system_error& error) {
      spdlog::warn("cannot start a thread: {}", error.what());
    }
  }
}

void Scheduler::KeepWatch(std::unique_lock<std::mutex>& lock) {
  Clock::time_point until =
      timers_.empty() ? kWhenWoken : timers_.begin()->first;
  for (const auto& [charged, strand] : ready_) {
    until = std::min(until, Vacancy(strand->last_slice));
    if (until <= Vacancy({})) break;
  }
  has_lookout_ = true;
  lookout_until_ = until;
  if (until == kWhenWoken) {
    lookout_.wait(lock);
  } else {
    lookout_.wait_until(lock, until);
  }
  has_lookout_ = false;
}

void Scheduler::Linger(std::unique_lock<std::mutex>& lock) {
  if (has_lingerer_ || !ready_.empty()) return;
  has_lingerer_ = lingering_ = true;
  lock.unlock();
  for (const auto until = Clock::now() + kBrisk;
       lingering_ && Clock::now() < until;)
    std::this_thread::yield();
  lock.lock();
  has_lingerer_ = lingering_ = false;
}

void Scheduler::Run(Queue<Clock::duration>::iterator entry,
                    std::unique_lock<std::mutex>& lock) {
  const Clock::time_point start = Clock::now();
  const auto running = slice_starts_.insert(start);
  const std::shared_ptr<Strand> strand = std::move(entry->second);
  ready_.erase(entry);
  level_ = std::max(level_, strand->charged);
  strand->state = Strand::State::kRunning;
  strand->woken_while_running = false;
  // Whatever is left behind must not wait for this slice to end.
  if (has_lookout_ && !ready_.empty()) lookout_.notify_one();
  CallForLookout();
  lock.unlock();

  std::optional<Clock::time_point> next;
  const absl::Status status = Guarded([&] {
    const auto run = [&] { next = strand->slice(start + kSlice); };
    if (pool_) {
      pool_->Run(run);
    } else {
      run();
    }
    return absl::OkStatus();
  });
  if (!status.ok()) spdlog::error("a task failed: {}", status.ToString());
  if (!next) strand->slice = nullptr;

  const Clock::time_point end = Clock::now();
  lock.lock();
  slice_starts_.erase(running);
  strand->last_slice = end - start;
  strand->charged += strand->last_slice;
  strand->state = Strand::State::kIdle;
  if (!next) {
    strand->state = Strand::State::kEnded;
    strands_.erase(strand);
    // Or an endless run of one-off tasks would always go first.
    level_ += std::min(strand->last_slice, kOverrun) / (std::ssize(ready_) + 1);
  } else if (strand->woken_while_running || *next <= end) {
    MakeReady(strand);
  } else if (*next != kWhenWoken) {
    strand->timer = timers_.emplace(*next, strand);
    strand->state = Strand::State::kTimed;
    if (*next < lookout_until_) lookout_.notify_one();
  }
  if (start - std::exchange(strand->last_start, start) < kBrisk && pool_)
    Linger(lock);
}

void Scheduler::RunSlices() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    const Clock::time_point now = Clock::now();
    while (!timers_.empty() && timers_.begin()->first <= now)
      MakeReady(std::shared_ptr(timers_.begin()->second));
    if (const auto entry = FirstRunnable(now); entry != ready_.end()) {
      Run(entry, lock);
    } else if (has_lookout_) {
      if (!ready_.empty()) lookout_.notify_one();
      reserves_.wait(lock);
    } else {
      KeepWatch(lock);
    }
  }
}

}  // namespace kinema::session
