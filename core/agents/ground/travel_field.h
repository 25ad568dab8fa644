#ifndef KINEMA_CORE_AGENTS_GROUND_TRAVEL_FIELD_H_
#define KINEMA_CORE_AGENTS_GROUND_TRAVEL_FIELD_H_

#include <span>
#include <vector>

#include "core/agents/area.h"
#include "core/agents/ground/walk_map.h"

namespace kinema::agents {

// ReachOf gives no more.
inline constexpr float kMostRadiiOfReach = 3;

bool IsAtHeightOf(const Area& goal, float feet, const Stature& stature);
// How near to a goal counts as in it. A solid can only be stood beside, and a
// point only be stood over.
float ReachOf(const Area& goal, const Stature& stature);
// What such a goal's reach grows by for one who is delayed, since not all can
// stand there at once.
float SlackAfter(float delay, const Area& goal, const Stature& stature);
bool HasReached(const Area& goal, Vec3 feet, const Stature& stature,
                float slack);

// For each spot, the length of the walk to a goal. Sethian, "A Fast Marching
// Level Set Method for Monotonically Advancing Fronts", 1996.
class TravelField {
 public:
  // Each metre counts for its spot's `slowness`, if there are any, and for more
  // beside a wall.
  TravelField(const WalkMap& map, const Area& goal,
              std::span<const float> slowness = {});

  // Infinite where there is no way.
  float operator[](SpotId spot) const { return lengths_[spot]; }
  // Zero in the goal.
  Flat DirectionAt(const WalkMap& map, SpotId spot) const;
  // From `spot` toward the goal, for at most `count` spots.
  void Trace(const WalkMap& map, SpotId spot, size_t count,
             std::vector<SpotId>& path) const;

 private:
  std::vector<float> lengths_;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_GROUND_TRAVEL_FIELD_H_
