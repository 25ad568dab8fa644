#include "core/agents/crowd/groups.h"

#include <algorithm>

namespace kinema::agents {
namespace {

constexpr uint32_t kFirstGroupsDraw = 2, kPartDraw = 3, kFormDraw = 4;
// In radii: within which agents join up, and from the middle beyond which one
// is lost.
constexpr float kJoiningRange = 15, kLosingRange = 40;

}  // namespace

void FormFirstGroups(const Moment& moment, Walking& walking) {
  const Crowd& crowd = walking.crowd;
  if (!crowd.groups) return;
  const std::vector<Vec3>& positions = walking.herd.troop->positions;
  Random random = walking.herd.Draw(moment, 0, kFirstGroupsDraw);
  uint32_t grouped = 0;
  for (uint32_t first = 0, end = 1; first < crowd.count; first = end++) {
    if (static_cast<float>(grouped) >=
        crowd.groups->share * static_cast<float>(first + 1))
      continue;
    const auto size =
        static_cast<uint32_t>(2 + random.Bits() % (crowd.groups->size - 1));
    while (end < std::min(first + size, crowd.count) &&
           Distance(positions[end], positions[first]) <
               kLosingRange * crowd.radius) {
      ++end;
    }
    for (uint32_t i = first; i < end && end > first + 1; ++i, ++grouped)
      walking.walkers->each[i].group = first;
  }
}

void Grouping::AddUp(const Walking& walking) {
  const Herd& herd = walking.herd;
  sums_.assign(walking.crowd.capacity, {});
  for (const uint32_t agent : herd.members) {
    const uint32_t group = walking.walkers->each[agent].group;
    if (group == kNoGroup) continue;
    Sum& sum = sums_[group];
    if (sum.count++ == 0) sum.first = agent;
    const float share = 1 / static_cast<float>(sum.count);
    sum.position +=
        (Flat::Of(herd.troop->positions[agent]) - sum.position) * share;
    sum.speed += (herd.SpeedOf(agent) - sum.speed) * share;
  }
}

void Grouping::Part(const Moment& moment, Walking& walking) {
  const Herd& herd = walking.herd;
  const float chance = herd.Get(walking.crowd.groups->part_rate) * moment.h;
  for (const uint32_t agent : herd.members) {
    uint32_t& group = walking.walkers->each[agent].group;
    if (group == kNoGroup) continue;
    if (sums_[group].count < 2 ||
        herd.Draw(moment, agent, kPartDraw).Uniform() < chance ||
        Length(sums_[group].position - Flat::Of(herd.troop->positions[agent])) >
            kLosingRange * walking.crowd.radius) {
      --sums_[std::exchange(group, kNoGroup)].count;
    }
  }
}

void Grouping::Form(const Moment& moment, Walking& walking) {
  constexpr int kAsked = 4;
  const Herd& herd = walking.herd;
  const Crowd::Groups& groups = *walking.crowd.groups;
  std::vector<Walker>& each = walking.walkers->each;
  const float chance = herd.Get(groups.form_rate) * moment.h;
  seeking_.clear();
  for (const uint32_t agent : herd.members) {
    if (each[agent].group == kNoGroup &&
        herd.Draw(moment, agent, kFormDraw).Uniform() < chance)
      seeking_.push_back(agent);
  }
  if (seeking_.empty()) return;
  const auto has_room = [&](uint32_t other) {
    return each[other].group == kNoGroup ||
           sums_[each[other].group].count < groups.size;
  };
  found_.assign(each.size(), kNoGroup);
  spotter_.ForEach({herd, seeking_}, {herd, herd.members}, kAsked,
                   kJoiningRange * walking.crowd.radius, moment.crew,
                   [&](uint32_t agent, uint32_t other) {
                     if (has_room(other) &&
                         each[other].leg == each[agent].leg &&
                         each[other].goal == each[agent].goal &&
                         IsInView(moment.interval.colliders, herd.EyeOf(agent),
                                  herd.EyeOf(other))) {
                       found_[agent] = other;
                     }
                     return found_[agent] == kNoGroup;
                   });
  uint32_t unused = 0;
  for (const uint32_t agent : seeking_) {
    const uint32_t other = found_[agent];
    if (other == kNoGroup || each[agent].group != kNoGroup || !has_room(other))
      continue;
    if (each[other].group == kNoGroup) {
      while (sums_[unused].count > 0) ++unused;
      sums_[each[other].group = unused].count = 1;
    }
    ++sums_[each[agent].group = each[other].group].count;
  }
}

void Grouping::Keep(const Moment& moment, Walking& walking) {
  if (!walking.crowd.groups) return;
  Herd& herd = walking.herd;
  std::vector<Walker>& each = walking.walkers->each;
  AddUp(walking);
  Part(moment, walking);
  Form(moment, walking);
  AddUp(walking);
  walking.pulls.assign(each.size(), {});
  for (const uint32_t agent : herd.members) {
    Walker& walker = each[agent];
    if (walker.group == kNoGroup) continue;
    const Sum& sum = sums_[walker.group];
    const Walker& first = each[sum.first];
    if (walker.arrived == 0 && walker.leg == first.leg &&
        walker.last_goal == first.last_goal && first.goal != Walker::kNoGoal &&
        walker.goal != Walker::kNoGoal) {
      walker.goal = first.goal;
      herd.wishes[agent] = herd.wishes[sum.first].kind == Wish::Kind::kPlace
                               ? herd.wishes[sum.first]
                               : herd.wishes[agent];
    }
    herd.wishes[agent].speed = sum.speed;
    walking.pulls[agent] =
        sum.position - Flat::Of(herd.troop->positions[agent]);
  }
}

}  // namespace kinema::agents
