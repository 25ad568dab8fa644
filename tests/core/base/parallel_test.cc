#include "core/base/parallel.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <vector>

#include "core/base/arena.h"
#include "gtest/gtest.h"

namespace kinema {
namespace {

TEST(ParallelFor, CoversEachFixedChunkOnceOnAnyNumberOfThreads) {
  for (const int threads : {1, 4}) {
    std::vector<std::atomic<size_t>> sizes(ChunkCount(1003, 10));
    ThreadPool(threads).Run([&] {
      ParallelFor(1003, 10, [&](size_t begin, size_t end) {
        EXPECT_EQ(begin % 10, 0);
        sizes[begin / 10] += end - begin;
      });
      ParallelFor(0, 10, [](size_t, size_t) { ADD_FAILURE(); });
    });
    ASSERT_EQ(sizes.size(), 101);
    for (size_t i = 0; i < 101; ++i) EXPECT_EQ(sizes[i], i < 100 ? 10 : 3);
  }
}

// The determinism tests would prove nothing if a pool ran on fewer threads.
TEST(ThreadPool, RunsAsManyThreadsAsAskedEvenBeyondTheCores) {
  constexpr int kThreads = 4;
  std::mutex mutex;
  std::condition_variable arrival;
  int arrived = 0;
  ThreadPool(kThreads).Run([&] {
    ParallelFor(kThreads, 1, [&](size_t, size_t) {
      std::unique_lock lock(mutex);
      ++arrived;
      arrival.notify_all();
      EXPECT_TRUE(arrival.wait_for(lock, std::chrono::minutes(1),
                                   [&] { return arrived == kThreads; }));
    });
  });
}

TEST(Arena, GivesAlignedArraysAndTheSameMemoryAfterAReset) {
  Arena arena;
  const auto small = arena.Allocate<char>(3);
  const auto large = arena.Allocate<float>(1 << 20);
  EXPECT_EQ(reinterpret_cast<uintptr_t>(large.data()) % 64, 0);
  EXPECT_NE(static_cast<void*>(small.data()), large.data());
  arena.Reset();
  EXPECT_EQ(arena.Allocate<char>(3).data(), small.data());
  EXPECT_EQ(arena.Allocate<float>(1 << 20).data(), large.data());
}

}  // namespace
}  // namespace kinema
