#include "core/geometry/bounding_tree.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace kinema {

void BoundingTree::Build(std::span<const Bounds> boxes) {
  nodes_.clear();
  if (boxes.empty()) return;
  nodes_.reserve(2 * boxes.size() - 1);
  order_.resize(boxes.size());
  std::iota(order_.begin(), order_.end(), 0);
  Split(boxes, order_);
}

void BoundingTree::Split(std::span<const Bounds> boxes,
                         std::span<uint32_t> members) {
  Bounds bounds, corners;
  for (const uint32_t member : members) {
    bounds.Grow(boxes[member]);
    corners.Grow(boxes[member].min);
  }
  const auto after =
      static_cast<uint32_t>(nodes_.size() + 2 * members.size() - 1);
  nodes_.push_back({bounds, after, members.front()});
  if (members.size() == 1) return;

  // Ties go by index, so the halves do not depend on the standard library.
  const int axis = LargestAxis(corners.size());
  const size_t half = members.size() / 2;
  std::ranges::nth_element(
      members, members.begin() + static_cast<ptrdiff_t>(half), {},
      [&](uint32_t i) { return std::pair(boxes[i].min[axis], i); });
  Split(boxes, members.first(half));
  Split(boxes, members.subspan(half));
}

}  // namespace kinema
