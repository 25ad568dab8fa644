#include "core/agents/neighbors/spotter.h"

namespace kinema::agents {

bool Spotter::Find(const Party& seekers, const Party& targets, int count,
                   float range, Crew& crew) {
  if (seekers.members.empty() || targets.members.empty() || range <= 0)
    return false;
  const bool flat = targets.herd.agents.height > 0;
  seekers_.Build(seekers.herd.troop->positions, seekers.members, range / 4,
                 flat);
  targets_.Build(targets.herd.troop->positions, targets.members, range / 4,
                 flat);
  lists_.Find(seekers_, targets_,
              {count, range, &seekers.herd == &targets.herd}, crew);
  return true;
}

}  // namespace kinema::agents
