// Those who walk together. Moussaïd et al., "The Walking Behaviour of
// Pedestrian Social Groups and Its Impact on Crowd Dynamics", 2010.

#ifndef KINEMA_CORE_AGENTS_CROWD_GROUPS_H_
#define KINEMA_CORE_AGENTS_CROWD_GROUPS_H_

#include <vector>

#include "core/agents/crowd/walking.h"
#include "core/agents/neighbors/spotter.h"

namespace kinema::agents {

// Of those who start side by side.
void FormFirstGroups(const Moment& moment, Walking& walking);

// Scratch.
class Grouping {
 public:
  // Has each group share its first member's goal and their mean pace, and sets
  // the pulls.
  void Keep(const Moment& moment, Walking& walking);

 private:
  struct Sum {
    uint32_t count = 0, first = 0;
    Flat position;
    float speed = 0;
  };

  void AddUp(const Walking& walking);
  void Part(const Moment& moment, Walking& walking);
  void Form(const Moment& moment, Walking& walking);

  std::vector<Sum> sums_;
  std::vector<uint32_t> seeking_, found_;
  Spotter spotter_;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_CROWD_GROUPS_H_
