#ifndef KINEMA_TESTS_SERVER_SESSION_MANUAL_EXECUTOR_H_
#define KINEMA_TESTS_SERVER_SESSION_MANUAL_EXECUTOR_H_

#include <list>

#include "server/session/executor.h"

namespace kinema::test {

// Runs strands on the test's thread, by a clock that only the test moves. Each
// slice is as short as can be: one step, one edit or one write.
class ManualExecutor final : public session::Executor {
 public:
  using Clock = session::Clock;

  Clock::time_point Now() override { return now_; }
  Waker AddStrand(Slice slice) override;

  // Gives each strand that is due a slice. Returns whether any was.
  bool RunRound();
  void RunRounds(int count);
  // Throws if the work does not end.
  void RunUntilIdle();
  void RunFor(Clock::duration time);

  void set_round_time(Clock::duration time) { round_time_ = time; }
  // Time in which nothing runs, as when the machine sleeps.
  void Skip(Clock::duration time) { now_ += time; }

  // As the end of a process does.
  void DropAll();

  int live_strands() const;

 private:
  struct Strand {
    Slice slice;
    Clock::time_point due = session::kWhenWoken;
  };

  std::list<Strand> strands_;
  Clock::time_point now_ = Clock::time_point(std::chrono::hours(1));
  Clock::duration round_time_{};
};

}  // namespace kinema::test

#endif  // KINEMA_TESTS_SERVER_SESSION_MANUAL_EXECUTOR_H_
