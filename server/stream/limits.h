#ifndef KINEMA_SERVER_STREAM_LIMITS_H_
#define KINEMA_SERVER_STREAM_LIMITS_H_

#include <chrono>
#include <cstddef>

#include "proto/wire/limits.h"

namespace kinema::stream {

struct StreamLimits {
  // Leaves room for the rest of a response.
  size_t max_frame_bytes = wire::kMaxResponseBytes - (1 << 20);
  int max_watchers = 4096;
  // How far a world may run ahead of an `every` watcher: this many frames, or
  // as many as hold this much State.
  size_t backlog_frames = 16;
  size_t backlog_bytes = size_t{64} << 20;
  // How long one write may then keep the world waiting.
  std::chrono::nanoseconds stall_timeout = std::chrono::seconds(30);
};

}  // namespace kinema::stream

#endif  // KINEMA_SERVER_STREAM_LIMITS_H_
