#include "core/base/parallel.h"

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

#include "oneapi/tbb/global_control.h"
#include "oneapi/tbb/info.h"
#include "oneapi/tbb/parallel_for.h"
#include "oneapi/tbb/task_arena.h"

namespace kinema {

void ParallelFor(size_t count, size_t chunk_size,
                 absl::FunctionRef<void(size_t, size_t)> body) {
  if (count <= chunk_size) {
    if (count > 0) body(0, count);
    return;
  }
  tbb::parallel_for(size_t{0}, ChunkCount(count, chunk_size),
                    [&](size_t chunk) {
                      const size_t begin = chunk * chunk_size;
                      body(begin, std::min(count, begin + chunk_size));
                    });
}

// Each caller borrows an arena of its own, so that it never waits for a slot or
// picks up another world's work. oneTBB moves the workers between the arenas.
class ThreadPool::Arenas {
 public:
  explicit Arenas(int threads)
      : threads_(threads),
        limit_(tbb::global_control::max_allowed_parallelism, threads) {}

  std::unique_ptr<tbb::task_arena> Borrow() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return std::make_unique<tbb::task_arena>(threads_);
    std::unique_ptr<tbb::task_arena> arena = std::move(idle_.back());
    idle_.pop_back();
    return arena;
  }

  void Return(std::unique_ptr<tbb::task_arena> arena) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(arena));
  }

  int threads() const { return threads_; }

 private:
  int threads_;
  tbb::global_control limit_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<tbb::task_arena>> idle_;
};

ThreadPool::ThreadPool(int threads)
    : arenas_(std::make_unique<Arenas>(
          threads > 0 ? threads : tbb::info::default_concurrency())) {}

ThreadPool::~ThreadPool() = default;

void ThreadPool::Run(absl::FunctionRef<void()> work) {
  std::unique_ptr<tbb::task_arena> arena = arenas_->Borrow();
  arena->execute([&] { work(); });
  arenas_->Return(std::move(arena));
}

int ThreadPool::threads() const { return arenas_->threads(); }

}  // namespace kinema
