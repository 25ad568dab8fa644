// Pursuit, evasion and capture. Reynolds, "Steering Behaviors for Autonomous
// Characters", 1999.

#ifndef KINEMA_CORE_AGENTS_CHASE_H_
#define KINEMA_CORE_AGENTS_CHASE_H_

#include <vector>

#include "core/agents/herd.h"
#include "core/agents/neighbors/spotter.h"

namespace kinema::agents {

// The time until one at `speed` can meet what is at `offset` and keeps its
// velocity, or `most`.
float InterceptTime(Vec3 offset, Vec3 velocity, float speed, float most);
// The way to go from where a threat at `offset` is about to be.
Vec3 EvasionFrom(Vec3 offset, Vec3 velocity, float most_seconds);

// Scratch for one herd.
class Chase {
 public:
  // Overrules the wishes of those who have prey or a threat in range.
  void Want(const Moment& moment, Herd& herd);
  // After all have moved.
  void Capture(const Moment& moment, Herd& herd);

 private:
  struct Sighting {
    float distance = kInfinity;
    Vec3 position, velocity;
    // Null for what is no agent.
    Herd* herd = nullptr;
    uint32_t agent = 0;
  };

  void FindNearest(const Moment& moment, const Herd& herd,
                   std::span<const int> references, float range,
                   bool prefers_open, std::vector<Sighting>& nearest);

  Spotter spotter_;
  std::vector<Sighting> quarries_, threats_;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_CHASE_H_
