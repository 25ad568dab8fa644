#include "core/geometry/weld.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace kinema {

std::vector<uint32_t> Weld(std::span<const Vec3> positions) {
  std::vector<uint32_t> order(positions.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](uint32_t i) {
    return std::tuple(positions[i].x, positions[i].y, positions[i].z);
  });
  std::vector<uint32_t> welded(positions.size());
  for (size_t i = 0; i < order.size(); ++i) {
    const bool repeats =
        i > 0 && positions[order[i]] == positions[order[i - 1]];
    welded[order[i]] = repeats ? welded[order[i - 1]] : order[i];
  }
  return welded;
}

}  // namespace kinema
