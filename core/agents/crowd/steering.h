// From the way that each agent wants to go to the velocity that it takes, a
// vector of agents at a time.

#ifndef KINEMA_CORE_AGENTS_CROWD_STEERING_H_
#define KINEMA_CORE_AGENTS_CROWD_STEERING_H_

#include <array>
#include <span>

#include "core/agents/flat.h"
#include "core/agents/neighbors/neighbor_grid.h"

namespace kinema::agents {

inline constexpr int kHeededAgents = 10, kHeededWalls = 4;

// What others see of an agent, in rows of four floats.
struct alignas(32) Seen {
  Flat position, velocity;
  // Of unit length, or zero for one who stands.
  Flat heading;
  float radius = 0, level = 0;
};

struct alignas(32) Urging {
  float speed = 0, room = 1, horizon = 1;
  // A Steering.
  float model = 0;
  float acceleration = 0, most_speed = 0;
  // How far above or below others are on another floor.
  float height = 0;
  float unused = 0;
};

struct alignas(16) HeededWall {
  // Away from it.
  Flat normal = {1, 0};
  // Between it and the body.
  float gap = 1e6;
  float speed = 0;
};

struct alignas(16) Steered {
  Flat velocity;
  // In 1/m².
  float density = 0;
  float unused = 0;
};

// Arrays are in the grid's order. `seen` ends with one who is far from all.
struct SteeringWork {
  const NearestLists& nearest;
  float range = 0, h = 0;
  std::span<const Seen> seen;
  std::span<const Urging> urgings;
  // These go by the grid's members instead, and are empty if there are none.
  std::span<const std::array<HeededWall, kHeededWalls>> walls;
  std::span<const uint32_t> members;
  std::span<Steered> steered;
};

inline constexpr size_t kMostSteeredAtOnce = 256;

void Steer(const SteeringWork& work, size_t begin, size_t end);

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_CROWD_STEERING_H_
