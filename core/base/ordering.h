// Puts things after whatever they need.

#ifndef KINEMA_CORE_BASE_ORDERING_H_
#define KINEMA_CORE_BASE_ORDERING_H_

#include <span>
#include <vector>

namespace kinema {

struct Ordering {
  // Every index, each after those that it needs, unless there is a cycle.
  std::vector<int> order;
  // Indices of which each needs the next, and the last the first.
  std::vector<int> cycle;
};

// `needs` lists, for each index, those that must come before it.
Ordering OrderByNeeds(std::span<const std::vector<int>> needs);

}  // namespace kinema

#endif  // KINEMA_CORE_BASE_ORDERING_H_
