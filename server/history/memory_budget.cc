#include "server/history/memory_budget.h"

#include <algorithm>
#include <utility>

#include "core/base/status.h"

namespace kinema::history {

MemoryBudget::Claim::Claim(Claim&& other) noexcept
    : budget_(other.budget_), bytes_(std::exchange(other.bytes_, 0)) {}

MemoryBudget::Claim& MemoryBudget::Claim::operator=(Claim&& other) noexcept {
  std::swap(budget_, other.budget_);
  std::swap(bytes_, other.bytes_);
  return *this;
}

void MemoryBudget::Claim::Set(uint64_t bytes) {
  if (bytes != bytes_) budget_->used_ += bytes - std::exchange(bytes_, bytes);
}

absl::Status MemoryBudget::Claim::Resize(uint64_t bytes) {
  const uint64_t before = bytes_;
  Set(bytes);
  const uint64_t used = budget_->used_;
  if (bytes <= before || used <= budget_->limit_ / 4 * 3)
    return absl::OkStatus();
  budget_->on_pressure_();
  if (used <= budget_->limit_) return absl::OkStatus();
  Set(before);
  return TooLarge(
      "a world of {:.3g} GB would take the server past its limit of {:.3g} GB "
      "of memory (--max-memory)",
      static_cast<double>(bytes) / 1e9,
      static_cast<double>(budget_->limit_) / 1e9);
}

uint64_t MemoryBudget::spare() const {
  return limit_ - std::min(limit_, used());
}

}  // namespace kinema::history
