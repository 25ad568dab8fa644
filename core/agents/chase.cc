#include "core/agents/chase.h"

#include <algorithm>
#include <cmath>

namespace kinema::agents {

float InterceptTime(Vec3 offset, Vec3 velocity, float speed, float most) {
  const float receding = Dot(offset, velocity), square = SquaredLength(offset);
  const float root =
      receding * receding + (speed * speed - SquaredLength(velocity)) * square;
  const float closing = root >= 0 ? std::sqrt(root) - receding : 0;
  // What cannot be caught is led by no more than it is far.
  return std::min(most, closing > 0 ? square / closing
                                    : std::sqrt(square) / (speed + 1e-9F));
}

Vec3 EvasionFrom(Vec3 offset, Vec3 velocity, float most_seconds) {
  // Short of the time that it takes to get here, so that fleeing never leads
  // toward it.
  const float seconds = std::min(
      most_seconds, 0.8F * Length(offset) / (Length(velocity) + 1e-9F));
  return Normalized(-(offset + velocity * seconds), {1, 0, 0});
}

void Chase::FindNearest(const Moment& moment, const Herd& herd,
                        std::span<const int> references, float range,
                        bool prefers_open, std::vector<Sighting>& nearest) {
  constexpr int kTried = 4;
  nearest.assign(herd.agents.capacity, {});
  const auto offer = [&](uint32_t agent, Sighting sighting) {
    sighting.distance =
        Distance(sighting.position, herd.troop->positions[agent]);
    if (sighting.distance >= std::min(range, nearest[agent].distance))
      return false;
    const bool hidden =
        prefers_open && sighting.herd != nullptr &&
        !IsInView(moment.interval.colliders, herd.MiddleOf(agent),
                  sighting.herd->MiddleOf(sighting.agent));
    if (hidden) sighting.distance += range;
    if (sighting.distance < nearest[agent].distance) nearest[agent] = sighting;
    return hidden;
  };
  for (const int reference : references) {
    const Landmark& mark = herd.landmarks[reference];
    if (mark.is_all_agents()) {
      const Troop& others = *mark.herd->troop;
      spotter_.ForEach(
          {herd, herd.members}, {*mark.herd, mark.herd->members},
          prefers_open ? kTried : 1, range, moment.crew,
          [&](uint32_t agent, uint32_t other) {
            return offer(agent, {0, others.positions[other],
                                 others.velocities[other], mark.herd, other});
          });
    } else if (mark.is_present()) {
      const auto other = static_cast<uint32_t>(mark.place.member.index);
      herd.ForEach(moment, [&](uint32_t agent) {
        if (mark.herd != &herd || agent != other)
          offer(agent,
                {0, mark.area.center(), mark.velocity, mark.herd, other});
      });
    }
  }
}

void Chase::Want(const Moment& moment, Herd& herd) {
  Troop& troop = *herd.troop;
  if (const std::optional<Hunting>& hunts = herd.agents.hunts) {
    FindNearest(moment, herd, hunts->prey, herd.Get(hunts->range), true,
                quarries_);
    herd.ForEach(moment, [&](uint32_t agent) {
      Sighting& prey = quarries_[agent];
      troop.rests[agent] = std::max(troop.rests[agent] - moment.h, 0.0F);
      if (troop.rests[agent] > 0) prey = {};
      if (prey.distance == kInfinity) return;
      const float speed = herd.TopSpeedOf(agent);
      const float lead =
          InterceptTime(prey.position - troop.positions[agent], prey.velocity,
                        speed, herd.Get(hunts->prediction));
      herd.wishes[agent] = {.kind = Wish::Kind::kPoint,
                            .urgent = true,
                            .closes_in = true,
                            .vector = prey.position + prey.velocity * lead,
                            .speed = speed};
    });
  }
  if (const std::optional<Fleeing>& flees = herd.agents.flees) {
    const std::optional<Mind>& mind = herd.agents.mind;
    const float range = herd.Get(flees->range);
    FindNearest(moment, herd, flees->threats,
                range * (mind ? Temper::kMostWariness : 1), false, threats_);
    const NodeView view = herd.View(moment);
    herd.ForEach(moment, [&](uint32_t agent) {
      const Sighting& threat = threats_[agent];
      if (threat.distance == kInfinity ||
          (mind &&
           threat.distance > range * mind->TemperOf(view, agent).wariness()))
        return;
      herd.wishes[agent] = {
          .kind = Wish::Kind::kDirection,
          .urgent = true,
          .vector = EvasionFrom(threat.position - troop.positions[agent],
                                threat.velocity, herd.Get(flees->prediction)),
          .speed = herd.TopSpeedOf(agent)};
    });
  }
}

void Chase::Capture(const Moment& moment, Herd& herd) {
  if (!herd.agents.hunts) return;
  const Hunting& hunts = *herd.agents.hunts;
  Troop& troop = *herd.troop;
  for (const uint32_t agent : herd.members) {
    Herd* const of = quarries_[agent].herd;
    const uint32_t prey = quarries_[agent].agent;
    if (of == nullptr || of->troop->present[prey] == 0 ||
        troop.present[agent] == 0)
      continue;
    // They may have passed each other within the substep.
    const Vec3 apart = of->troop->positions[prey] - troop.positions[agent];
    const Vec3 parting = of->troop->velocities[prey] - troop.velocities[agent];
    const float ago =
        std::clamp(Dot(apart, parting) / (SquaredLength(parting) + 1e-12F),
                   0.0F, moment.h);
    if (Length(apart - parting * ago) >
            herd.RadiusOf(agent) + of->RadiusOf(prey) + herd.Get(hunts.reach) ||
        !IsInView(moment.interval.colliders, herd.MiddleOf(agent),
                  of->MiddleOf(prey))) {
      continue;
    }
    if (hunts.removes) of->Remove(prey);
    ++of->troop->captured;
    ++troop.captures;
    troop.rests[agent] = herd.Get(hunts.rest_seconds);
    moment.events.push_back({moment.state.step, herd.PlaceOf(agent),
                             of->PlaceOf(prey), EventKind::kCapture,
                             of->troop->positions[prey],
                             Normalized(apart, {})});
  }
}

}  // namespace kinema::agents
