#ifndef KINEMA_SERVER_SCENE_LIMITS_H_
#define KINEMA_SERVER_SCENE_LIMITS_H_

#include <cstdint>
#include <limits>

#include "server/text/limits.h"

namespace kinema::scene {

struct Limits {
  text::Limits text;
  uint64_t nodes = 1'000'000;
  // Of one kind in one node: particles, copies, cells, agents and the like.
  uint64_t elements = 1'000'000'000;
  // The memory that a world may claim, and what the server has left for it.
  uint64_t world_bytes = 2'000'000'000;
  uint64_t spare_bytes = std::numeric_limits<uint64_t>::max();
};

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_LIMITS_H_
