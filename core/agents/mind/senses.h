// Sight, hearing and touch, and the beliefs that they leave.

#ifndef KINEMA_CORE_AGENTS_MIND_SENSES_H_
#define KINEMA_CORE_AGENTS_MIND_SENSES_H_

#include <span>
#include <vector>

#include "core/agents/herd.h"
#include "core/agents/neighbors/spotter.h"

namespace kinema::agents {

// Carries a notion on along its velocity, and lets it fade.
void Extrapolate(float memory_seconds, float h, Notion& notion);

// Scratch for one herd.
class Senses {
 public:
  explicit Senses(const Herd& herd) : herd_(herd), mind_(*herd.agents.mind) {}

  // Brings the notions of some agents up to date.
  void Sense(const Moment& moment, std::span<const uint32_t> agents,
             Thoughts& thoughts);

 private:
  struct Thing {
    Vec3 position, velocity;
    // Its nearest point, to look at, and how far that is from the body.
    Vec3 nearest;
    float gap = 0;
    float sound_range = 0;
    bool solid = false;
    // Whose colliders do not hide it.
    int node = kRoot;
  };
  struct Percept {
    Notion notion;
    float gap = kInfinity;
  };

  // Returns whether the agent perceives it.
  bool Offer(const Moment& moment, uint32_t agent, const Thing& thing,
             bool known, uint16_t source);
  void SenseNode(const Moment& moment, std::span<const uint32_t> agents,
                 const Landmark& mark, bool known, uint16_t source);
  void SenseAgents(const Moment& moment, std::span<const uint32_t> agents,
                   const Herd& others, bool known, uint16_t source);
  void Revise(const Mind::Belief& belief, uint32_t agent, Notion& notion) const;

  const Herd& herd_;
  const Mind& mind_;
  Spotter spotter_;
  std::vector<Percept> percepts_;
  std::vector<uint32_t> heeding_, audible_;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_MIND_SENSES_H_
