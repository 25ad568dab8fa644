#include "core/base/ordering.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace kinema {

// Depth first, on a stack of its own, since a scene chooses the depth.
Ordering OrderByNeeds(std::span<const std::vector<int>> needs) {
  enum class Mark : uint8_t { kNew, kOnPath, kOrdered };
  std::vector<Mark> marks(needs.size(), Mark::kNew);
  std::vector<size_t> needs_seen(needs.size());
  std::vector<int> order, path;
  for (int start = 0; std::cmp_less(start, needs.size()); ++start) {
    if (marks[start] == Mark::kNew) path.push_back(start);
    while (!path.empty()) {
      const int at = path.back();
      marks[at] = Mark::kOnPath;
      if (needs_seen[at] == needs[at].size()) {
        marks[at] = Mark::kOrdered;
        order.push_back(at);
        path.pop_back();
        continue;
      }
      const int next = needs[at][needs_seen[at]++];
      if (marks[next] == Mark::kOnPath) {
        return {.cycle = {std::ranges::find(path, next), path.end()}};
      }
      if (marks[next] == Mark::kNew) path.push_back(next);
    }
  }
  return {.order = std::move(order)};
}

}  // namespace kinema
