#include "core/agents/neighbors/neighbor_grid.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace kinema::agents {

void NeighborGrid::Sort(int bits) {
  constexpr int kWidestDigit = 11;
  if (entries_.size() < 128) {
    std::ranges::stable_sort(entries_, {}, &Entry::key);
    return;
  }
  const int passes = std::max((bits + kWidestDigit - 1) / kWidestDigit, 1);
  const int digit = (bits + passes - 1) / passes;
  const uint64_t mask = (uint64_t{1} << digit) - 1;
  spare_.resize(entries_.size());
  for (int shift = 0; shift < bits; shift += digit) {
    std::array<uint32_t, 1 << kWidestDigit> starts = {};
    for (const Entry& entry : entries_) ++starts[entry.key >> shift & mask];
    std::exclusive_scan(starts.begin(), starts.begin() + mask + 1,
                        starts.begin(), 0U);
    for (const Entry& entry : entries_)
      spare_[starts[entry.key >> shift & mask]++] = entry;
    entries_.swap(spare_);
  }
}

void NeighborGrid::Build(std::span<const Vec3> points,
                         std::span<const uint32_t> members, float width,
                         bool flat) {
  width_ = width;
  density_ = 1.0 / width;
  flat_ = flat;
  Vec3 low = Vec3::All(kInfinity), high = -low;
  for (const uint32_t member : members) {
    low = Min(low, points[member]);
    high = Max(high, points[member]);
  }
  const auto cell = [&](float coordinate) {
    return static_cast<uint32_t>(CellsAlong(coordinate));
  };
  const auto layer = [&](float y) { return flat ? 0 : cell(y); };
  const uint32_t first_column = ColumnOf(low.x), first_row = cell(low.z),
                 first_layer = layer(low.y);
  const size_t count = members.size();
  const auto bits = [&](uint32_t span) {
    return count == 0 ? 0 : static_cast<int>(std::bit_width(span));
  };
  const int column_bits = bits(ColumnOf(high.x) - first_column),
            row_bits = bits(cell(high.z) - first_row);
  entries_.resize(count);
  for (size_t i = 0; i < count; ++i) {
    const Vec3 point = points[members[i]];
    const uint64_t strip = uint64_t{layer(point.y) - first_layer} << row_bits |
                           (cell(point.z) - first_row);
    entries_[i] = {strip << column_bits | (ColumnOf(point.x) - first_column),
                   members[i]};
  }
  Sort(column_bits + row_bits + bits(layer(high.y) - first_layer));

  members_.resize(count);
  columns_.resize(count);
  for (std::vector<float>& axis : coordinates_) axis.resize(count + kMaxLanes);
  strips_.clear();
  for (uint32_t i = 0; i < count; ++i) {
    const auto [key, member] = entries_[i];
    const Vec3 point = points[member];
    members_[i] = member;
    columns_[i] = first_column + static_cast<uint32_t>(
                                     key & ((uint64_t{1} << column_bits) - 1));
    for (int axis = 0; axis < 3; ++axis) coordinates_[axis][i] = point[axis];
    if (i == 0 || key >> column_bits != entries_[i - 1].key >> column_bits)
      strips_.push_back(
          {uint64_t{layer(point.y)} << kCellBits | cell(point.z), i});
    strips_.back().end = i + 1;
  }
}

}  // namespace kinema::agents
