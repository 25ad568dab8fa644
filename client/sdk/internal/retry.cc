#include "client/sdk/internal/retry.h"

#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <random>

#include "fmt/core.h"

namespace kinema::sdk {

std::string NewId() {
  thread_local std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}", random(), random(), random());
}

std::string NewRequestId() {
  thread_local const std::string caller = NewId();
  thread_local uint64_t count = 0;
  // A forked process has a copy of both.
  return fmt::format("@{}-{}/{}", caller, getpid(), ++count);
}

bool Patience::WaitToRetry(const absl::Status& failure) {
  constexpr std::chrono::milliseconds kFirstPause(20), kLongestPause(500);
  if (!absl::IsUnavailable(failure)) return false;
  const auto now = std::chrono::steady_clock::now();
  pause_ = end_ ? std::min(2 * pause_, kLongestPause) : kFirstPause;
  if (!end_)
    end_ = now + options_.retry_for.value_or(std::chrono::milliseconds(0));
  if (now >= *end_) return false;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, options_.stop, pause_,
                                         [] { return false; });
  return true;
}

}  // namespace kinema::sdk
