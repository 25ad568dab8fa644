#include "core/agents/mind/planner.h"

#include <algorithm>
#include <tuple>

namespace kinema::agents {
namespace {

bool Fulfils(const Aim& aim, const Mind::Action& action, int number,
             uint32_t facts) {
  if (aim.urge >= 0) return action.relieves[aim.urge] > 0;
  return aim.action >= 0 ? number == aim.action : aim.facts.HoldIn(facts);
}

// Those that the aim depends on, at whatever remove. The others would only
// multiply the search.
uint32_t FactsThatMatter(std::span<const Mind::Action> actions,
                         const Aim& aim) {
  uint32_t matter = aim.facts.which;
  for (uint32_t before = ~matter; before != matter;) {
    before = matter;
    for (int i = 0; i < std::ssize(actions); ++i) {
      if ((actions[i].gives.which & matter) != 0 ||
          (aim.facts.which == 0 && Fulfils(aim, actions[i], i, 0)))
        matter |= actions[i].needs.which;
    }
  }
  return matter;
}

}  // namespace

int Planner::FirstStep(std::span<const Mind::Action> actions,
                       const Situation& situation, const Aim& aim) {
  constexpr size_t kMostSituations = 2000;
  const auto later = [](const Step& a, const Step& b) {
    return std::tie(a.cost, a.order) > std::tie(b.cost, b.order);
  };
  const uint32_t matter = FactsThatMatter(actions, aim);
  uint32_t order = 0;
  open_ = {{.facts = situation.facts & matter}};
  closed_.clear();
  while (!open_.empty() && closed_.size() < kMostSituations) {
    std::ranges::pop_heap(open_, later);
    const Step step = open_.back();
    open_.pop_back();
    if (step.ends) return step.first;
    const std::pair key = {step.facts, step.placed};
    const auto slot = std::ranges::lower_bound(closed_, key);
    if (slot != closed_.end() && *slot == key) continue;
    closed_.insert(slot, key);
    const Vec3 from = step.placed < 0 ? situation.position
                                      : *situation.prospects[step.placed].place;
    for (int i = 0; i < std::ssize(actions); ++i) {
      const Mind::Action& action = actions[i];
      const auto& [possible, place] = situation.prospects[i];
      const uint32_t facts = action.gives.AppliedTo(step.facts) & matter;
      const bool ends = Fulfils(aim, action, i, facts);
      if (!possible || !action.needs.HoldIn(step.facts) ||
          (facts == step.facts && !ends))
        continue;
      const float walk = place ? Distance(from, *place) /
                                     (situation.speed * action.pace + 1e-6F)
                               : 0;
      open_.push_back({step.cost + walk + action.seconds + action.cost, ++order,
                       facts, step.first < 0 ? i : step.first,
                       place ? i : step.placed, ends});
      std::ranges::push_heap(open_, later);
    }
  }
  return -1;
}

}  // namespace kinema::agents
