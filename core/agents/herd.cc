#include "core/agents/herd.h"

#include <algorithm>
#include <cmath>

#include "core/geometry/mesh.h"
#include "core/world/colliders.h"

namespace kinema::agents {

bool Moment::IsDue(uint32_t agent, double period) const {
  const double offset = (agent * 2654435769U) * 0x1p-32;
  return std::floor((time + h) / period + offset) >
         std::floor(time / period + offset);
}

bool Landmark::is_present() const {
  return herd == nullptr || is_all_agents() ||
         herd->troop->present[place.member.index] != 0;
}

void Herd::Attach(State& whole) {
  state = &whole.nodes[node];
  troop = &state->pieces.Mutable<Troop>();
  wishes.resize(agents.capacity);
}

void Herd::Survey(const Moment& moment, std::span<Herd> herds) {
  members.resize(agents.capacity);
  size_t count = 0;
  for (uint32_t i = 0; const uint8_t present : troop->present) {
    members[count] = i++;
    count += present != 0 ? 1 : 0;
  }
  members.resize(count);
  landmarks.resize(source.references.size());
  for (size_t i = 0; i < landmarks.size(); ++i) {
    if (source.references[i].use != Reference::Use::kNaming) continue;
    const Place place = moment.model.place(node, static_cast<int>(i));
    Landmark& landmark =
        landmarks[i] = {place, Area::Of(moment.model, moment.state, place)};
    const auto herd =
        std::ranges::lower_bound(herds, place.node, {}, &Herd::node);
    if (herd != herds.end() && herd->node == place.node) {
      landmark.herd = &*herd;
      if (!landmark.is_all_agents())
        landmark.velocity = herd->troop->velocities[place.member.index];
    } else if (moment.interval.seconds > 0) {
      landmark.velocity = (moment.state.nodes[place.node].world.origin -
                           moment.interval.start_poses[place.node].origin) /
                          moment.interval.seconds;
    }
  }
}

void Herd::Remove(uint32_t agent) const {
  troop->present[agent] = 0;
  const auto reset = [&](int property) {
    state->properties.Reset(
        source.properties.Whole(property, static_cast<int>(agent)));
  };
  reset(agents.target.property);
  reset(agents.own_speed.property);
  if (agents.mind) reset(agents.mind->action.property);
}

bool IsInView(const Colliders& colliders, Vec3 from, Vec3 to, int but) {
  bool clear = true;
  colliders.ForEachNear(
      BoundsOf(std::array{from, to}), [&](const Collider& collider) {
        clear = clear &&
                (collider.node == but || !collider.Sweep({from, to, 0, 1}));
      });
  return clear;
}

}  // namespace kinema::agents
