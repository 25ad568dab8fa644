// How one that flies keeps off colliders. Reynolds, "Not Bumping Into Things",
// 1988.

#ifndef KINEMA_CORE_AGENTS_FLOCK_OBSTACLES_H_
#define KINEMA_CORE_AGENTS_FLOCK_OBSTACLES_H_

#include <optional>

#include "core/agents/flock/flock.h"
#include "core/world/colliders.h"

namespace kinema::agents {

struct Lookout {
  Vec3 position, facing;
  // The room that it wants, and how far ahead it looks.
  float clearance = 0, range = 0;
};

// The way to accelerate, as a share of all that it can.
Vec3 AvoidObstacles(Avoidance method, const Colliders& colliders,
                    const Lookout& lookout);

// The first touch of a ball on its way, with colliders where the step leaves
// them.
std::optional<Contact> FirstTouch(const Colliders& colliders, Vec3 from,
                                  Vec3 to, float radius);
// To the nearest surface within `range`. It is negative inside a solid
// primitive or under a plane.
std::optional<Proximity> NearestSurface(const Colliders& colliders, Vec3 point,
                                        float range);

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_FLOCK_OBSTACLES_H_
