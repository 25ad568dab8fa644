#ifndef KINEMA_SERVER_HISTORY_MEMORY_BUDGET_H_
#define KINEMA_SERVER_HISTORY_MEMORY_BUDGET_H_

#include <atomic>
#include <cstdint>
#include <functional>

#include "absl/status/status.h"

namespace kinema::history {

// The memory that all of a server's worlds have claimed. Thread-safe.
class MemoryBudget {
 public:
  // A share, which is given back with the object. Not thread-safe.
  class Claim {
   public:
    explicit Claim(MemoryBudget& budget) : budget_(&budget) {}
    Claim(Claim&& other) noexcept;
    Claim& operator=(Claim&& other) noexcept;
    ~Claim() { Set(0); }

    // Refuses to grow past the limit.
    absl::Status Resize(uint64_t bytes);
    // For memory that has already been taken.
    void Set(uint64_t bytes);

    uint64_t bytes() const { return bytes_; }

   private:
    MemoryBudget* budget_;
    uint64_t bytes_ = 0;
  };

  // `on_pressure` is told, on any thread, of each claim that finds little left.
  MemoryBudget(uint64_t limit, std::function<void()> on_pressure)
      : limit_(limit), on_pressure_(std::move(on_pressure)) {}

  uint64_t limit() const { return limit_; }
  uint64_t used() const { return used_; }
  uint64_t spare() const;

 private:
  const uint64_t limit_;
  const std::function<void()> on_pressure_;
  std::atomic<uint64_t> used_ = 0;
};

}  // namespace kinema::history

#endif  // KINEMA_SERVER_HISTORY_MEMORY_BUDGET_H_
