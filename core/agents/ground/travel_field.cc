#include "core/agents/ground/travel_field.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <utility>

namespace kinema::agents {
namespace {

std::vector<SpotId> SpotsIn(const WalkMap& map, const Area& goal) {
  const Stature& stature = map.plan().stature;
  const float reach = ReachOf(goal, stature),
              slack = 0.75F * map.plan().spacing;
  std::vector<SpotId> spots;
  // A goal may lie between the spots.
  for (const float within : {reach, reach + slack}) {
    map.ForEachSpot(goal.bounds().Padded(within), [&](SpotId id) {
      const Vec3 feet = map[id].position;
      if (IsAtHeightOf(goal, feet.y, stature) &&
          goal.DistanceTo(Flat::Of(feet)) <= within)
        spots.push_back(id);
    });
    if (!spots.empty()) break;
  }
  return spots;
}

// Keeps routes off corners, and well back from drops.
float ShynessAt(float clearance, float radius) {
  return clearance < radius
             ? 4
             : 1 + 0.5F * std::max(0.0F, 1 - (clearance - radius) / radius);
}

}  // namespace

bool IsAtHeightOf(const Area& goal, float feet, const Stature& stature) {
  return feet + stature.height >= goal.bounds().min.y &&
         feet - 2 * stature.step <= goal.bounds().max.y;
}

float ReachOf(const Area& goal, const Stature& stature) {
  if (goal.is_solid()) return kMostRadiiOfReach * stature.radius;
  const Vec3 size = goal.bounds().size();
  return std::max(stature.radius - std::min(size.x, size.z) / 2, 0.0F);
}

float SlackAfter(float delay, const Area& goal, const Stature& stature) {
  return delay > 1 && ReachOf(goal, stature) > 0
             ? std::min(2 * (delay - 1), 6.0F) * stature.radius
             : 0;
}

bool HasReached(const Area& goal, Vec3 feet, const Stature& stature,
                float slack) {
  const float reach = ReachOf(goal, stature) + slack;
  const Bounds near = goal.bounds().Padded(reach);
  return feet.x >= near.min.x && feet.x <= near.max.x &&
         IsAtHeightOf(goal, feet.y, stature) &&
         goal.DistanceTo(Flat::Of(feet)) <= reach;
}

TravelField::TravelField(const WalkMap& map, const Area& goal,
                         std::span<const float> slowness)
    : lengths_(map.size(), kInfinity) {
  using Entry = std::pair<float, SpotId>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> front;
  for (const SpotId id : SpotsIn(map, goal)) {
    lengths_[id] = 0;
    front.emplace(0, id);
  }
  std::vector<uint8_t> settled(map.size());
  const auto known = [&](SpotId id) {
    return id != kNoSpot && settled[id] != 0 ? lengths_[id] : kInfinity;
  };
  while (!front.empty()) {
    const SpotId nearest = front.top().second;
    front.pop();
    if (std::exchange(settled[nearest], 1) != 0) continue;
    for (const SpotId id : map[nearest].links) {
      if (id == kNoSpot || settled[id] != 0) continue;
      const auto& [position, clearance, links] = map[id];
      const float cost = map.plan().spacing *
                         ShynessAt(clearance, map.plan().stature.radius) *
                         (slowness.empty() ? 1 : slowness[id]);
      const float a = std::min(known(links[0]), known(links[1])),
                  b = std::min(known(links[2]), known(links[3]));
      const float length =
          std::abs(a - b) < cost
              ? (a + b + std::sqrt(2 * cost * cost - (a - b) * (a - b))) / 2
              : std::min(a, b) + cost;
      if (length >= lengths_[id]) continue;
      lengths_[id] = length;
      front.emplace(length, id);
    }
  }
}

// Upwind, so that on a ridge between two ways it takes one.
Flat TravelField::DirectionAt(const WalkMap& map, SpotId spot) const {
  const auto drop = [&](size_t link) {
    const SpotId other = map[spot].links[link];
    return other == kNoSpot ? 0
                            : std::max(lengths_[spot] - lengths_[other], 0.0F);
  };
  const auto slope = [&](size_t lower) {
    return drop(lower) > drop(lower + 1) ? -drop(lower) : drop(lower + 1);
  };
  return Direction(Flat{slope(0), slope(2)});
}

void TravelField::Trace(const WalkMap& map, SpotId spot, size_t count,
                        std::vector<SpotId>& path) const {
  path = {spot};
  // What rounding to whole cells has left over, so that the path keeps to the
  // gradient.
  Flat owed;
  while (path.size() < count) {
    const Flat way = DirectionAt(map, spot);
    if (way == Flat()) break;
    owed += way * (1 / (std::abs(way.x) + std::abs(way.z)));
    const float x = way.x > 0 ? 1 : -1, z = way.z > 0 ? 1 : -1;
    if (way.z == 0 || (way.x != 0 && owed.x * x >= owed.z * z)) {
      spot = map[spot].links[x > 0 ? 1 : 0];
      owed.x -= x;
    } else {
      spot = map[spot].links[z > 0 ? 3 : 2];
      owed.z -= z;
    }
    path.push_back(spot);
  }
}

}  // namespace kinema::agents
