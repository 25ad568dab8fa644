#include "core/agents/ground/path_finder.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <queue>
#include <tuple>

namespace kinema::agents {

SpotId FirstCorner(const WalkMap& map, std::span<const SpotId> path) {
  // The next but one is always near enough to head for.
  size_t seen = std::min<size_t>(2, path.size() - 1), hidden = path.size();
  while (seen + 1 < hidden) {
    const size_t tried = hidden == path.size() ? std::min(2 * seen, hidden - 1)
                                               : (seen + hidden) / 2;
    (map.IsStraight(path[0], path[tried]) ? seen : hidden) = tried;
  }
  return path[seen];
}

void PathFinder::Find(const WalkMap& map, SpotId from, SpotId to,
                      std::vector<SpotId>& path) {
  constexpr float kDiagonal = std::numbers::sqrt2_v<float>;
  visits_.resize(map.size());
  using Entry = std::tuple<float, SpotId, float>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  const float spacing = map.plan().spacing;
  const auto offer = [&](SpotId id, SpotId before, float length) {
    if (map[id].clearance < 1.2F * map.plan().stature.radius)
      length += spacing / 2;
    if (length >= visits_[id].length) return;
    visits_[id] = {length, before};
    visited_.push_back(id);
    const Vec3 left = Abs(map[to].position - map[id].position);
    // A little over the least, which settles ties toward the goal.
    open.emplace(length + 1.01F * (std::max(left.x, left.z) +
                                   (kDiagonal - 1) * std::min(left.x, left.z)),
                 id, length);
  };
  offer(from, kNoSpot, 0);
  while (!open.empty()) {
    const auto [estimate, id, length] = open.top();
    open.pop();
    if (id == to) break;
    if (length > visits_[id].length) continue;
    for (size_t link = 0; link < 4; ++link) {
      const SpotId next = map[id].links[link];
      if (next == kNoSpot) continue;
      offer(next, id, length + spacing);
      for (size_t turn = 2; turn < 4 && link < 2; ++turn) {
        if (map[next].links[turn] != kNoSpot && map[id].links[turn] != kNoSpot)
          offer(map[next].links[turn], id, length + kDiagonal * spacing);
      }
    }
  }
  path.clear();
  for (SpotId id = to; id != kNoSpot; id = visits_[id].before)
    path.push_back(id);
  std::ranges::reverse(path);
  for (const SpotId id : visited_) visits_[id] = {};
  visited_.clear();
}

}  // namespace kinema::agents
