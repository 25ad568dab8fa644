// These wait for what must happen, so a fault shows as a test that never ends.

#include "server/session/scheduler.h"

#include <atomic>
#include <latch>
#include <memory>
#include <optional>
#include <stdexcept>
#include <thread>
#include <vector>

#include "gtest/gtest.h"

namespace kinema::session {
namespace {

using Next = std::optional<Clock::time_point>;

TEST(Scheduler, RunsOtherWorkPastSlicesThatDoNotEnd) {
  std::latch stuck(3), release(1), done(3);
  std::atomic<int> order = 0;
  Scheduler scheduler(1);
  for (int i = 0; i < 3; ++i) {
    scheduler.Post([&] {
      stuck.count_down();
      release.wait();
      EXPECT_GT(order++, 0);
      done.count_down();
    });
  }
  stuck.wait();
  scheduler.Post([&] {
    EXPECT_EQ(order++, 0);
    release.count_down();
  });
  done.wait();
}

TEST(Scheduler, GivesEveryBusyStrandItsTurns) {
  constexpr int kStrands = 8;
  constexpr int kTurns = 5;
  std::latch served(kStrands);
  std::vector<int> turns(kStrands);
  {
    Scheduler scheduler(2);
    for (int& count : turns) {
      scheduler.AddStrand([&](Clock::time_point until) -> Next {
        std::this_thread::sleep_until(until);
        if (++count == kTurns) served.count_down();
        return until;
      })();
    }
    served.wait();
  }
  for (const int count : turns) EXPECT_GE(count, kTurns);
}

TEST(Scheduler, AnEndlessRunOfTasksDoesNotStarveAStrand) {
  constexpr int kTurns = 10;
  std::latch served(1);
  int turns = 0;
  std::function<void()> task;
  {
    Scheduler scheduler(1);
    task = [&] {
      scheduler.Post(task);
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    };
    scheduler.Post(task);
    scheduler.AddStrand([&](Clock::time_point until) -> Next {
      std::this_thread::sleep_until(until);
      if (++turns < kTurns) return until;
      served.count_down();
      return std::nullopt;
    })();
    served.wait();
  }
  EXPECT_EQ(turns, kTurns);
}

TEST(Scheduler, LosesNoWakeAndNeverRunsAStrandTwiceAtOnce) {
  constexpr int kThreads = 4;
  constexpr int kWakes = 2000;
  std::atomic<int> sent = 0, inside = 0;
  std::latch saw_all(1);
  Scheduler scheduler(kThreads);
  const Executor::Waker wake = scheduler.AddStrand([&](auto) -> Next {
    EXPECT_EQ(inside++, 0);
    const bool last = sent == kThreads * kWakes;
    std::this_thread::yield();
    --inside;
    if (!last) return kWhenWoken;
    saw_all.count_down();
    return std::nullopt;
  });
  std::vector<std::jthread> senders(kThreads);
  for (std::jthread& sender : senders) {
    sender = std::jthread([&] {
      for (int i = 0; i < kWakes; ++i) {
        ++sent;
        wake();
      }
    });
  }
  saw_all.wait();
}

TEST(Scheduler, RunsATimedStrandNoEarlierThanAsked) {
  std::latch done(1);
  std::optional<Clock::time_point> due;
  Scheduler scheduler(1);
  scheduler.AddStrand(
      [](auto) { return Clock::now() + std::chrono::hours(1); })();
  scheduler.AddStrand([&](auto) -> Next {
    if (!due) return due = Clock::now() + std::chrono::milliseconds(5);
    EXPECT_GE(Clock::now(), *due);
    done.count_down();
    return std::nullopt;
  })();
  done.wait();
}

TEST(Scheduler, OutlivesAnExceptionAndLetsGoOfAllWork) {
  const auto held = std::make_shared<int>();
  std::latch thrown(1), done(1);
  {
    Scheduler scheduler(1);
    scheduler.AddStrand([held](auto) { return kWhenWoken; });
    scheduler.Post([&, held] {
      thrown.count_down();
      throw std::runtime_error("on purpose");
    });
    thrown.wait();
    scheduler.Post([&] { done.count_down(); });
    done.wait();
  }
  EXPECT_EQ(held.use_count(), 1);
}

}  // namespace
}  // namespace kinema::session
