#ifndef KINEMA_CORE_AGENTS_NEIGHBORS_SPOTTER_H_
#define KINEMA_CORE_AGENTS_NEIGHBORS_SPOTTER_H_

#include <span>

#include "core/agents/herd.h"
#include "core/agents/neighbors/neighbor_grid.h"

namespace kinema::agents {

// Finds for some agents the nearest of some others. It keeps its memory.
class Spotter {
 public:
  struct Party {
    const Herd& herd;
    std::span<const uint32_t> members;
  };

  // Calls `visit(seeker, target)` with each seeker's nearest first, for as long
  // as that returns true.
  template <typename Visit>
  void ForEach(const Party& seekers, const Party& targets, int count,
               float range, Crew& crew, const Visit& visit) {
    if (!Find(seekers, targets, count, range, crew)) return;
    crew.ForEach(seekers_.size(), kAgentsInChunk, [&](size_t i) {
      for (int rank = 0; rank < count; ++rank) {
        const uint32_t found = lists_.Ranked(rank)[i];
        if (found == lists_.none() ||
            !visit(seekers_.members()[i], targets_.members()[found]))
          break;
      }
    });
  }

 private:
  bool Find(const Party& seekers, const Party& targets, int count, float range,
            Crew& crew);

  NeighborGrid seekers_, targets_;
  NearestLists lists_;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_NEIGHBORS_SPOTTER_H_
