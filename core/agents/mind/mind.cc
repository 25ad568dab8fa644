#include "core/agents/mind/mind.h"

#include <algorithm>
#include <cmath>

#include "core/agents/agents.h"
#include "core/base/random.h"

namespace kinema::agents {

static_assert(sizeof(Notion) == 32 && sizeof(Doing) == 32,
              "padding would put stray bytes in the hash");

Thoughts Mind::Blank(uint32_t agents) const {
  return {std::vector<Doing>(agents), std::vector<float>(agents * urges.size()),
          std::vector<Notion>(agents * beliefs.size()),
          std::vector<Shunning>(agents * beliefs.size())};
}

void Mind::Wake(const NodeView& view, uint32_t agent,
                Thoughts& thoughts) const {
  thoughts.doings[agent] = {.facts = first_facts,
                            .mood = TemperOf(view, agent).usual_mood()};
  Random random = LotOf(view.model, view.node, Lot::kUrges, agent);
  for (size_t i = 0; i < urges.size(); ++i) {
    thoughts.urges[agent * urges.size() + i] = urges[i].start.value_or(
        random.Uniform() * view.state.properties.Get(urges[i].threshold));
  }
  std::ranges::fill(std::span(thoughts.notions)
                        .subspan(agent * beliefs.size(), beliefs.size()),
                    Notion());
  std::ranges::fill(std::span(thoughts.shunnings)
                        .subspan(agent * beliefs.size(), beliefs.size()),
                    Shunning());
}

Temper Mind::TemperOf(const NodeView& view, uint32_t agent) const {
  Random random = LotOf(view.model, view.node, Lot::kTraits, agent);
  std::array<float, 5> own = {};
  for (size_t i = 0; i < traits.size(); ++i)
    own[i] = std::clamp(view.state.properties.Get(traits[i]) +
                            trait_variation * random.Signed(),
                        -1.0F, 1.0F);
  if (traits.size() == own.size())
    return {own[0], own[1], own[2], own[3], own[4]};
  return {0, -own[0], own[1], -own[0], own[2]};
}

// They follow one another in the table: the mood, the urges, the facts.
bool Mind::Keeps(int property) const {
  return property >= mood.property &&
         std::cmp_less_equal(property - mood.property,
                             urges.size() + facts.size());
}

float Mind::Read(const Thoughts& thoughts, int property, int agent) const {
  if (property == mood.property) return thoughts.doings[agent].mood;
  const size_t index = property - mood.property - 1;
  if (index < urges.size()) return thoughts.urges[agent * urges.size() + index];
  return static_cast<float>(
      thoughts.doings[agent].facts >> (index - urges.size()) & 1);
}

void Mind::Write(int property, int agent, float value,
                 Thoughts& thoughts) const {
  Doing& doing = thoughts.doings[agent];
  const size_t index = property - mood.property - 1;
  if (property == mood.property) {
    doing.mood = value;
  } else if (index < urges.size()) {
    thoughts.urges[agent * urges.size() + index] = value;
    doing.urge = -1;
  } else {
    const uint32_t bit = 1U << (index - urges.size());
    doing.facts = Facts{bit, value >= 0.5F ? bit : 0}.AppliedTo(doing.facts);
  }
}

bool Mind::IsSound(const Thoughts& thoughts) const {
  for (size_t i = 0; i < thoughts.notions.size(); ++i) {
    const Notion& notion = thoughts.notions[i];
    if (notion.source >= beliefs[i % beliefs.size()].about.size() ||
        !IsFinite(notion.position + notion.velocity))
      return false;
  }
  return std::ranges::all_of(thoughts.doings, [&](const Doing& doing) {
    return doing.action < std::ssize(actions) &&
           doing.urge < std::ssize(urges) && IsFinite(doing.spot) &&
           std::abs(doing.mood) <= 1;
  });
}

std::optional<Color> Mind::ColorOf(const Thoughts& thoughts,
                                   uint32_t agent) const {
  const int doing = thoughts.doings[agent].action;
  return doing < 0 ? std::nullopt : actions[doing].color;
}

void Mind::AddSignals(const Thoughts& thoughts,
                      std::span<const uint32_t> agents,
                      std::vector<Signal>& signals) const {
  const auto add = [&](std::string_view name, bool mean, const auto& of) {
    double sum = 0;
    for (const uint32_t agent : agents) sum += of(agent);
    signals.push_back({name, mean && !agents.empty()
                                 ? sum / static_cast<double>(agents.size())
                                 : sum});
  };
  add("mood", true,
      [&](uint32_t agent) { return thoughts.doings[agent].mood; });
  for (size_t i = 0; i < urges.size(); ++i)
    add(urges[i].signal, true, [&](uint32_t agent) {
      return thoughts.urges[agent * urges.size() + i];
    });
  for (size_t i = 0; i < actions.size(); ++i)
    add(actions[i].signal, false, [&](uint32_t agent) {
      return std::cmp_equal(thoughts.doings[agent].action, i) ? 1 : 0;
    });
  for (size_t i = 0; i < beliefs.size(); ++i)
    add(beliefs[i].signal, false, [&](uint32_t agent) {
      return thoughts.notions[agent * beliefs.size() + i].certainty > 0 ? 1 : 0;
    });
}

}  // namespace kinema::agents
