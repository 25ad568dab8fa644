// The frames that `render` and `export` work through.

#ifndef KINEMA_CLIENT_CLI_REEL_H_
#define KINEMA_CLIENT_CLI_REEL_H_

#include <chrono>
#include <cstddef>
#include <functional>
#include <mutex>

#include "absl/status/status.h"
#include "client/cli/invocation.h"
#include "client/footage/footage.h"

namespace kinema::cli {

struct Reel {
  footage::Footage footage;
  footage::Moments moments;
  double fps = 0;
  // With the nodes that were chosen.
  v1::FrameOptions options;
};

// Of the invocation's file or session. A session is never changed: moments that
// it has not reached come from a fork.
absl::Status WithReel(const Invocation& call, bool is_sequence,
                      const std::function<absl::Status(Reel&)>& work);

// A bar on a terminal, and elsewhere a line now and then. Any thread may use
// it.
class FrameProgress {
 public:
  explicit FrameProgress(size_t frames) : frames_(frames) {}
  FrameProgress(const FrameProgress&) = delete;
  FrameProgress& operator=(const FrameProgress&) = delete;
  ~FrameProgress();

  // The time left is reckoned from the first call.
  void Show(double frames_done);

 private:
  using Clock = std::chrono::steady_clock;

  size_t frames_;
  std::mutex mutex_;
  Clock::time_point began_, shown_;
};

}  // namespace kinema::cli

#endif  // KINEMA_CLIENT_CLI_REEL_H_
