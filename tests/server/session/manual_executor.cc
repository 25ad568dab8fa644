#include "tests/server/session/manual_executor.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace kinema::test {

session::Executor::Waker ManualExecutor::AddStrand(Slice slice) {
  Strand& strand = strands_.emplace_back(Strand{std::move(slice)});
  return [this, &strand] { strand.due = now_; };
}

bool ManualExecutor::RunRound() {
  bool ran = false;
  for (Strand& strand : strands_) {
    if (!strand.slice || strand.due > now_) continue;
    ran = true;
    strand.due = session::kWhenWoken;
    if (const auto next = strand.slice(now_)) {
      strand.due = std::min(strand.due, *next);
    } else {
      strand.slice = nullptr;
    }
  }
  if (ran) now_ += round_time_;
  return ran;
}

void ManualExecutor::RunRounds(int count) {
  for (int i = 0; i < count; ++i) RunRound();
}

void ManualExecutor::RunUntilIdle() {
  for (int rounds = 0; RunRound(); ++rounds) {
    if (rounds > 100'000) throw std::runtime_error("the work does not end");
  }
}

void ManualExecutor::RunFor(Clock::duration time) {
  const Clock::time_point end = now_ + time;
  while (now_ <= end) {
    if (RunRound()) continue;
    if (now_ == end) return;
    Clock::time_point next = end;
    for (const Strand& strand : strands_) {
      if (strand.slice) next = std::min(next, strand.due);
    }
    now_ = next;
  }
}

void ManualExecutor::DropAll() {
  for (Strand& strand : strands_) strand.slice = nullptr;
}

int ManualExecutor::live_strands() const {
  return static_cast<int>(std::ranges::count_if(
      strands_, [](const Strand& strand) { return strand.slice != nullptr; }));
}

}  // namespace kinema::test
