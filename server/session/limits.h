#ifndef KINEMA_SERVER_SESSION_LIMITS_H_
#define KINEMA_SERVER_SESSION_LIMITS_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "server/query/limits.h"
#include "server/scene/limits.h"
#include "server/stream/limits.h"

namespace kinema::session {

struct SessionLimits {
  // Calls that wait for their turn.
  size_t max_waiting_calls = 1024;
  stream::StreamLimits stream;
  // Each may hold a copy of the world.
  size_t max_query_calls = 256;
  size_t max_readers = 64;
  query::QueryLimits query;

  // For the checkpoints of a session on disk, and of one in memory.
  uint64_t history_bytes = uint64_t{1} << 30;
  uint64_t memory_history_bytes = uint64_t{128} << 20;
  uint64_t edit_log_bytes = uint64_t{32} << 20;
  // The least stepping between checkpoints.
  std::chrono::nanoseconds checkpoint_interval = std::chrono::seconds(1);
  // After this long unused, a session on disk leaves memory.
  std::chrono::nanoseconds idle_time = std::chrono::minutes(5);
};

struct HostLimits {
  size_t max_sessions = 100'000;
  // What all worlds and their histories may claim.
  uint64_t memory_bytes = std::numeric_limits<uint64_t>::max();
  scene::Limits scene;
  SessionLimits session;
};

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_LIMITS_H_
