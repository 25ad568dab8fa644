// The straight ways from agents to the areas that they are bound for, a vector
// of agents at a time.

#ifndef KINEMA_CORE_AGENTS_CROWD_APPROACH_H_
#define KINEMA_CORE_AGENTS_CROWD_APPROACH_H_

#include <span>

#include "core/agents/area.h"
#include "core/agents/flat.h"

namespace kinema::agents {

struct alignas(16) Approach {
  // The area's nearest point, and the direction of that. One who is inside has
  // its own place, and no direction.
  Flat nearest, way;
};

// Each approach's `nearest` comes in as the agent's place. One without an area
// is left as it is.
void FindApproaches(std::span<const Area* const> areas,
                    std::span<Approach> approaches);

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_CROWD_APPROACH_H_
