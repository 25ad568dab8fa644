#ifndef KINEMA_CORE_AGENTS_CROWD_WALKING_H_
#define KINEMA_CORE_AGENTS_CROWD_WALKING_H_

#include <vector>

#include "core/agents/crowd/crowd.h"
#include "core/agents/crowd/routes.h"
#include "core/agents/herd.h"

namespace kinema::agents {

// One crowd while a step works on it.
struct Walking {
  Walking(Herd& own, const Crowd& settings)
      : herd(own), crowd(settings), routes(own, settings) {}

  Herd& herd;
  const Crowd& crowd;
  Routes routes;
  Walkers* walkers = nullptr;
  // By agent, the way to the middle of its group; empty without groups.
  std::vector<Flat> pulls;
  // By agent, a 1 for those who have just come to where they were bound.
  std::vector<uint8_t> is_there;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_CROWD_WALKING_H_
