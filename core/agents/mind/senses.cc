#include "core/agents/mind/senses.h"

#include <algorithm>
#include <cmath>

namespace kinema::agents {
namespace {

constexpr uint32_t kHearingDraw = 6;

float SoundOfNode(const Moment& moment, int node) {
  const auto* sound = moment.model.node(node).Find<Sound>();
  return sound != nullptr
             ? moment.state.nodes[node].properties.Get(sound->range)
             : 0;
}

float SoundOfAction(const Herd& herd, uint32_t agent) {
  if (!herd.agents.mind) return 0;
  const int action = herd.state->pieces.Get<Thoughts>().doings[agent].action;
  return action < 0 ? 0 : herd.agents.mind->actions[action].sound_range;
}

}  // namespace

void Extrapolate(float memory_seconds, float h, Notion& notion) {
  // Nothing is taken to keep its course for longer than this.
  constexpr float kSteadySeconds = 5, kForgotten = 0.05F;
  if (notion.certainty == 0) return;
  notion.position += notion.velocity * h;
  if (notion.senses != 0) return;
  notion.velocity *= std::exp(-h / std::min(memory_seconds, kSteadySeconds));
  notion.certainty *= std::exp(-h / memory_seconds);
  if (notion.certainty < kForgotten) notion = {};
}

bool Senses::Offer(const Moment& moment, uint32_t agent, const Thing& thing,
                   bool known, uint16_t source) {
  // A sound is placed to within this share of its distance.
  constexpr float kVagueness = 0.15F, kHeardCertainty = 0.6F;
  Percept& percept = percepts_[agent];
  if (thing.gap >= percept.gap) return true;
  const Vec3 eye = herd_.EyeOf(agent), facing = herd_.troop->facings[agent];
  Vec3 way = thing.nearest - eye;
  if (herd_.agents.height > 0) way.y = 0;
  const float sight = herd_.Get(mind_.sight) *
                      mind_.TemperOf(herd_.View(moment), agent).curiosity();
  const bool touches = thing.gap <= (thing.solid ? herd_.RadiusOf(agent) : 0);
  const bool faces =
      thing.gap < sight &&
      Dot(Normalized(way, facing), facing) >=
          std::cos(Radians(herd_.Get(mind_.field_of_view_degrees)) / 2) - 1e-6F;
  Notion notion = {thing.position, thing.velocity, 1, 0, source};
  if ((touches || faces) &&
      IsInView(moment.interval.colliders, eye, thing.nearest, thing.node))
    notion.senses =
        (touches ? Notion::kTouched : 0) | (faces ? Notion::kSeen : 0);
  if (thing.sound_range > 0 &&
      thing.gap < thing.sound_range * herd_.Get(mind_.hearing))
    notion.senses |= Notion::kHeard;
  if (notion.senses == 0 && !known) return false;
  if (notion.senses == Notion::kHeard && !known) {
    Vec3 error = herd_.Draw(moment, agent, kHearingDraw).Direction() *
                 (kVagueness * thing.gap);
    if (herd_.agents.height > 0) error.y = 0;
    notion = {
        thing.position + error, {}, kHeardCertainty, Notion::kHeard, source};
  }
  percept = {notion, thing.gap};
  return true;
}

void Senses::SenseNode(const Moment& moment, std::span<const uint32_t> agents,
                       const Landmark& mark, bool known, uint16_t source) {
  if (!mark.is_present()) return;
  const Bounds& box = mark.area.bounds();
  const auto member = static_cast<uint32_t>(mark.place.member.index);
  const float sound =
      std::max(SoundOfNode(moment, mark.place.node),
               mark.herd != nullptr ? SoundOfAction(*mark.herd, member) : 0);
  moment.crew.ForEach(agents.size(), kAgentsInChunk, [&](size_t i) {
    if (mark.herd == &herd_ && agents[i] == member) return;
    const Vec3 feet = herd_.troop->positions[agents[i]];
    const float height = herd_.agents.height;
    // What lies on the ground is looked for a little above it.
    const float top = std::max(box.max.y, box.min.y + 0.3F * height);
    const Vec3 nearest = mark.area.Nearest(Flat::Of(feet))
                             .At(std::clamp(feet.y + height, box.min.y, top));
    const float gap =
        Distance(nearest, Flat::Of(feet).At(
                              std::clamp(nearest.y, feet.y, feet.y + height))) -
        herd_.RadiusOf(agents[i]) -
        (mark.herd != nullptr ? mark.herd->RadiusOf(member) : 0);
    Offer(moment, agents[i],
          {mark.area.center(), mark.velocity, nearest, gap, sound,
           mark.area.is_solid(), mark.place.node},
          known, source);
  });
}

void Senses::SenseAgents(const Moment& moment, std::span<const uint32_t> agents,
                         const Herd& others, bool known, uint16_t source) {
  // In metres, and how many of the nearest it tries to see.
  constexpr float kEverywhere = 1e4;
  constexpr int kTried = 12;
  const float common = SoundOfNode(moment, others.node);
  const auto offer = [&](uint32_t agent, uint32_t other) {
    const Vec3 position = others.troop->positions[other];
    const float gap = Distance(position, herd_.troop->positions[agent]) -
                      herd_.RadiusOf(agent) - others.RadiusOf(other);
    return !Offer(
        moment, agent,
        {position, others.troop->velocities[other], others.EyeOf(other), gap,
         std::max(common, SoundOfAction(others, other)), true},
        known, source);
  };
  const float bodies = 4 * (herd_.agents.radius + others.agents.radius);
  const float sight =
      herd_.Get(mind_.sight) * Temper{.openness = 1}.curiosity() + bodies;
  spotter_.ForEach({herd_, agents}, {others, others.members},
                   known ? 1 : kTried, known ? kEverywhere : sight, moment.crew,
                   offer);
  audible_.clear();
  float loudest = 0;
  for (const uint32_t other : others.members) {
    const float range = std::max(common, SoundOfAction(others, other));
    if (range > 0) audible_.push_back(other);
    loudest = std::max(loudest, range);
  }
  spotter_.ForEach({herd_, agents}, {others, audible_}, kTried,
                   loudest * herd_.Get(mind_.hearing) + bodies, moment.crew,
                   offer);
}

void Senses::Revise(const Mind::Belief& belief, uint32_t agent,
                    Notion& notion) const {
  const Percept& percept = percepts_[agent];
  const Vec3 position = herd_.troop->positions[agent];
  // A nearer one that it remembers well is not put out of mind by another that
  // it senses.
  const bool holds = !belief.known && notion.certainty > 0.5F &&
                     notion.source != percept.notion.source &&
                     Distance(notion.position, position) <
                         Distance(percept.notion.position, position);
  if (percept.gap < kInfinity && !holds) {
    notion = percept.notion;
    return;
  }
  notion.senses = 0;
  // It has come to where the thing should be, and nothing is there.
  Vec3 way = notion.position - position;
  if (std::abs(way.y) < herd_.agents.height) way.y = 0;
  if (belief.known || Length(way) < 2 * herd_.RadiusOf(agent)) notion = {};
}

void Senses::Sense(const Moment& moment, std::span<const uint32_t> agents,
                   Thoughts& thoughts) {
  if (agents.empty()) return;
  percepts_.resize(herd_.agents.capacity);
  for (size_t b = 0; b < mind_.beliefs.size(); ++b) {
    const Mind::Belief& belief = mind_.beliefs[b];
    for (const uint32_t agent : agents) percepts_[agent] = {};
    for (size_t source = 0; source < belief.about.size(); ++source) {
      const Landmark& mark = herd_.landmarks[belief.about[source]];
      heeding_.clear();
      for (const uint32_t agent : agents) {
        if (!thoughts.shunnings[agent * mind_.beliefs.size() + b].Has(source))
          heeding_.push_back(agent);
      }
      if (mark.is_all_agents()) {
        SenseAgents(moment, heeding_, *mark.herd, belief.known,
                    static_cast<uint16_t>(source));
      } else {
        SenseNode(moment, heeding_, mark, belief.known,
                  static_cast<uint16_t>(source));
      }
    }
    for (const uint32_t agent : agents)
      Revise(belief, agent, thoughts.notions[agent * mind_.beliefs.size() + b]);
  }
}

}  // namespace kinema::agents
