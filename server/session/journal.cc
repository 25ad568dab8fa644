#include "server/session/journal.h"

#include <utility>

#include "core/base/status.h"
#include "server/stream/guarded.h"
#include "spdlog/spdlog.h"

namespace kinema::session {
namespace {

constexpr std::chrono::seconds kCollectionInterval(30);

}  // namespace

void Journal::Group::Add(Entry entry) {
  const std::scoped_lock lock(mutex_);
  entries_.push_back(std::move(entry));
}

Journal::Journal(store::Store& store, Executor& executor, Counters& counters)
    : store_(store),
      executor_(executor),
      counters_(counters),
      wake_(executor.AddStrand(
          [this](Clock::time_point /*until*/) { return Run(); })) {
  wake_();
}

void Journal::Submit(std::vector<Entry> entries) {
  if (entries.empty()) return;
  {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(std::move(entries));
  }
  wake_();
}

absl::Status Journal::Commit(std::span<const store::Change* const> changes) {
  const Clock::time_point start = Clock::now();
  absl::Status status = Guarded([&] { return store_.Commit(changes); });
  counters_.commit_nanoseconds +=
      std::chrono::nanoseconds(Clock::now() - start).count();
  ++(status.ok() ? counters_.commits : counters_.failed_commits);
  return status;
}

absl::Status Journal::CommitNow(const store::Change& change) {
  const store::Change* const one = &change;
  return Commit(std::span(&one, 1));
}

absl::Status Journal::Commit(std::span<const std::vector<Entry>> submissions) {
  std::vector<const store::Change*> changes;
  for (const std::vector<Entry>& entries : submissions) {
    for (const Entry& entry : entries) changes.push_back(&entry.change);
  }
  return Commit(changes);
}

Clock::time_point Journal::Run() {
  std::unique_lock lock(mutex_);
  const std::vector<std::vector<Entry>> submissions =
      std::exchange(waiting_, {});
  lock.unlock();
  const absl::Status all =
      submissions.empty() ? absl::OkStatus() : Commit(submissions);
  for (const std::vector<Entry>& entries : submissions) {
    // One that is too large for the disk must not take the others with it.
    const absl::Status own = all.ok() || submissions.size() == 1
                                 ? all
                                 : Commit(std::span(&entries, 1));
    for (const Entry& entry : entries) entry.done(own);
  }
  const Clock::time_point now = executor_.Now();
  if (shrinking_ || now >= next_collection_) {
    const absl::StatusOr<bool> more = Guarded([&]() -> absl::StatusOr<bool> {
      if (now >= next_collection_) {
        next_collection_ = now + kCollectionInterval;
        KINEMA_RETURN_IF_ERROR(store_.Collect());
      }
      return store_.Shrink();
    });
    if (!more.ok())
      spdlog::warn("cannot tidy up: {}", std::string(more.status().message()));
    shrinking_ = more.value_or(false);
  }
  return shrinking_ ? now : next_collection_;
}

}  // namespace kinema::session
