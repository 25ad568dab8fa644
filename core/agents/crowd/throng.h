#ifndef KINEMA_CORE_AGENTS_CROWD_THRONG_H_
#define KINEMA_CORE_AGENTS_CROWD_THRONG_H_

#include <array>
#include <deque>
#include <vector>

#include "core/agents/crowd/steering.h"
#include "core/agents/crowd/walking.h"

namespace kinema::agents {

// No agent goes farther, so none can pass a wall or an agent that it has not
// heeded.
inline constexpr float kMostRadiiInSubstep = 0.8F;

// The agents of all crowds, sorted by place, for one substep. It is Scratch.
class Throng {
 public:
  // Moves each by its wish.
  void Walk(const Moment& moment, const Terrain& terrain,
            std::deque<Walking>& crowds);

 private:
  struct Who {
    uint32_t crowd = 0, agent = 0;
  };

  struct Intent {
    Seen seen;
    Urging urging;
    // The root unless it is bound for a place.
    Place bound_for;
    bool yields = false, may_yield = false;
  };

  void List(std::deque<Walking>& crowds);
  void IntendAll(const Moment& moment, const Terrain& terrain, size_t begin,
                 size_t end, int member);
  void Intend(const Moment& moment, const Terrain& terrain, size_t i,
              const Approach& approach, int member);
  void HeedWalls(const Terrain& terrain, size_t i, bool routed, Flat& heading);
  void Sort(float range);
  void SteerAll(const Moment& moment, float largest);
  bool IsOpposed(size_t i) const;
  void Commit(const Moment& moment, const Terrain& terrain, size_t i);

  std::vector<Walking*> crowds_;
  // Crowd by crowd. State is read and written in this order, so that threads do
  // not share its cache lines.
  std::vector<Who> who_;
  std::vector<Vec3> positions_;
  std::vector<uint32_t> numbers_, places_;
  std::vector<Intent> intents_;
  std::vector<std::array<HeededWall, kHeededWalls>> walls_;
  NeighborGrid grid_;
  NearestLists nearest_;
  // In the grid's order.
  std::vector<Seen> seen_;
  std::vector<Urging> urgings_;
  std::vector<Steered> steered_;
  std::array<Routes::Workspace, Crew::kMostMembers> workspaces_;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_CROWD_THRONG_H_
