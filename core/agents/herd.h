// One node's agents while a step works on them.

#ifndef KINEMA_CORE_AGENTS_HERD_H_
#define KINEMA_CORE_AGENTS_HERD_H_

#include <span>
#include <vector>

#include "core/agents/agents.h"
#include "core/agents/area.h"
#include "core/base/crew.h"
#include "core/world/events.h"

namespace kinema::agents {

inline constexpr size_t kAgentsInChunk = 256;

// One substep.
struct Moment {
  // Each agent is due once in a period, at a time of its own.
  bool IsDue(uint32_t agent, double period) const;

  const Model& model;
  State& state;
  const Interval& interval;
  Crew& crew;
  std::vector<Event>& events;
  // At its start.
  double time = 0;
  float h = 0;
  // Different for each.
  uint64_t tick = 0;
};

// What an agent wants, which is all that its steering knows of it.
struct Wish {
  enum class Kind : uint8_t { kNothing, kPlace, kPoint, kDirection };

  Kind kind = Kind::kNothing;
  // Whether it comes before keeping with the flock.
  bool urgent = false;
  // Whether it makes for another agent's body.
  bool closes_in = false;
  // Among the node's references.
  int place = 0;
  // The point, or the direction of unit length.
  Vec3 vector;
  float speed = 0;
  // Multiplies the room that it leaves to others.
  float room = 1;
};

struct Herd;

// What one of a node's references names, as it is now.
struct Landmark {
  Place place;
  Area area;
  Vec3 velocity;
  // If it is a node with agents, or one of those.
  Herd* herd = nullptr;

  bool is_all_agents() const {
    return herd != nullptr && place.member.owner == Owner::kNode;
  }
  bool is_present() const;
};

struct Herd {
  Herd(const Model& model, int index)
      : node(index),
        source(model.node(index)),
        agents(*source.Find<Agents>()) {}

  // Takes hold of the State for one step.
  void Attach(State& whole);
  // Lists who is there, and finds the landmarks.
  void Survey(const Moment& moment, std::span<Herd> herds);

  // Whatever overruled it ends, since its number will be another's.
  void Remove(uint32_t agent) const;

  template <typename T>
  T Get(Slot<T> slot, uint32_t agent = 0) const {
    return state->properties.Get(slot, static_cast<int>(agent));
  }
  NodeView View(const Moment& moment) const {
    return {moment.model, source, *state, moment.state.step};
  }
  float RadiusOf(uint32_t agent) const {
    return agents.radius * troop->sizes[agent];
  }
  float SpeedOf(uint32_t agent) const {
    return Get(agents.speed) * troop->paces[agent];
  }
  float TopSpeedOf(uint32_t agent) const {
    return std::max(Get(agents.top_speed), Get(agents.speed)) *
           troop->paces[agent];
  }
  Vec3 EyeOf(uint32_t agent) const {
    return troop->positions[agent] + Vec3{0, 0.9F * agents.height, 0};
  }
  Vec3 MiddleOf(uint32_t agent) const {
    return troop->positions[agent] + Vec3{0, 0.4F * agents.height, 0};
  }
  Random Draw(const Moment& moment, uint32_t agent, uint32_t purpose) const {
    return {moment.model.settings().seed, source.id, moment.tick,
            uint64_t{purpose} << 32 | agent};
  }
  LastingPlace PlaceOf(uint32_t agent) const {
    return LastingPlace::Of(source.id, {Owner::kCopy, static_cast<int>(agent)});
  }

  // Calls `visit(agent)` on the crew's threads.
  template <typename Visit>
  void ForEach(const Moment& moment, const Visit& visit) const {
    moment.crew.ForEach(members.size(), kAgentsInChunk,
                        [&](size_t i) { visit(members[i]); });
  }

  int node;
  const Node& source;
  const Agents& agents;
  NodeState* state = nullptr;
  Troop* troop = nullptr;
  // Those who were present as the substep began.
  std::vector<uint32_t> members;
  // By reference.
  std::vector<Landmark> landmarks;
  // By agent.
  std::vector<Wish> wishes;
};

// Whether no collider is between two points, other than those of `but`.
bool IsInView(const Colliders& colliders, Vec3 from, Vec3 to, int but = kRoot);

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_HERD_H_
