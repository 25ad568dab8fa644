#ifndef KINEMA_CORE_AGENTS_GROUND_PATH_FINDER_H_
#define KINEMA_CORE_AGENTS_GROUND_PATH_FINDER_H_

#include <span>
#include <vector>

#include "core/agents/ground/walk_map.h"

namespace kinema::agents {

// The last spot of a path that can be walked to in a straight line from its
// first.
SpotId FirstCorner(const WalkMap& map, std::span<const SpotId> path);

// A* between two spots. It keeps its memory.
class PathFinder {
 public:
  // They are joined.
  void Find(const WalkMap& map, SpotId from, SpotId to,
            std::vector<SpotId>& path);

 private:
  struct Visit {
    float length = kInfinity;
    SpotId before = kNoSpot;
  };

  std::vector<Visit> visits_;
  std::vector<SpotId> visited_;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_GROUND_PATH_FINDER_H_
