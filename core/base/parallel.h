// Parallel loops whose results do not depend on the number of threads.

#ifndef KINEMA_CORE_BASE_PARALLEL_H_
#define KINEMA_CORE_BASE_PARALLEL_H_

#include <cstddef>
#include <memory>

#include "absl/functional/function_ref.h"

namespace kinema {

constexpr size_t ChunkCount(size_t count, size_t chunk_size) {
  return (count + chunk_size - 1) / chunk_size;
}

// Calls `body(begin, end)` for each chunk of [0, count), on the threads of the
// pool that the caller runs in. Chunks start at the multiples of `chunk_size`
// whatever the threads, so a reduction that keeps one result for each chunk and
// combines them in order gives the same bits every time.
void ParallelFor(size_t count, size_t chunk_size,
                 absl::FunctionRef<void(size_t, size_t)> body);

// The threads that parallel loops may use. Without one they use every core.
// While it lives, it also bounds the process's oneTBB workers.
class ThreadPool {
 public:
  // `threads` counts the caller; 0 means one for each core.
  explicit ThreadPool(int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  // Calls `work` on this thread, with the pool's workers helping in its loops.
  // Any number of threads may do so at once, and none waits for another.
  void Run(absl::FunctionRef<void()> work);

  int threads() const;

 private:
  class Arenas;
  std::unique_ptr<Arenas> arenas_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_BASE_PARALLEL_H_
