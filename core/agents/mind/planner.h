// Goal-oriented action planning. Orkin, "Three States and a Plan: The A.I. of
// F.E.A.R.", 2006.

#ifndef KINEMA_CORE_AGENTS_MIND_PLANNER_H_
#define KINEMA_CORE_AGENTS_MIND_PLANNER_H_

#include <optional>
#include <span>
#include <vector>

#include "core/agents/mind/mind.h"

namespace kinema::agents {

// One of these: to relieve an urge, to take an action, or to bring facts about.
struct Aim {
  int urge = -1, action = -1;
  Facts facts;
};

// An action as it stands for one agent.
struct Prospect {
  bool possible = false;
  // Where it is done, if not on the spot.
  std::optional<Vec3> place;
};

// It keeps its memory.
class Planner {
 public:
  struct Situation {
    uint32_t facts = 0;
    Vec3 position;
    float speed = 0;
    // By action.
    std::span<const Prospect> prospects;
  };

  // The first action of the plan that takes the least time, or -1 if there is
  // none.
  int FirstStep(std::span<const Mind::Action> actions,
                const Situation& situation, const Aim& aim);

 private:
  struct Step {
    float cost = 0;
    uint32_t order = 0, facts = 0;
    // The action that it began with, and the last that had a place.
    int first = -1, placed = -1;
    bool ends = false;
  };

  std::vector<Step> open_;
  std::vector<std::pair<uint32_t, int>> closed_;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_MIND_PLANNER_H_
