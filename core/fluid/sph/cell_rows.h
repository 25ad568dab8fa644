#ifndef KINEMA_CORE_FLUID_SPH_CELL_ROWS_H_
#define KINEMA_CORE_FLUID_SPH_CELL_ROWS_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "core/fluid/liquid/cell_sort.h"

namespace kinema::fluid {

// The particles within `kReach` cells of each of a rising series of cells, as a
// run for each row.
template <int kReach>
class CellRows {
 public:
  static constexpr size_t kSide = 2 * kReach + 1;
  using Runs = std::array<std::pair<size_t, size_t>, kSide * kSide>;
  static_assert(kReach <= CellSort::kMargin);

  CellRows(const CellSort& cells, uint64_t first_key) : keys_(cells.keys()) {
    for (size_t row = 0; row < runs_.size(); ++row) {
      offsets_[row] = (row / kSide - kReach) * cells.layer_stride() +
                      (row % kSide - kReach) * cells.row_stride() - kReach;
      const size_t start =
          std::ranges::lower_bound(keys_, first_key + offsets_[row]) -
          keys_.begin();
      runs_[row] = {start, start};
    }
  }

  const Runs& Around(uint64_t key) {
    for (size_t row = 0; row < runs_.size(); ++row) {
      auto& [begin, end] = runs_[row];
      begin = Seek(begin, key + offsets_[row]);
      end = Seek(std::max(begin, end), key + offsets_[row] + kSide);
    }
    return runs_;
  }

 private:
  // The next cell seldom starts more than 16 on, and a search of those has no
  // branches.
  size_t Seek(size_t from, uint64_t key) const {
    constexpr size_t kWindow = 16;
    if (from + kWindow > keys_.size() || keys_[from + kWindow - 1] < key) {
      return std::ranges::lower_bound(keys_.subspan(from), key) - keys_.begin();
    }
    for (size_t half = kWindow / 2; half > 0; half /= 2)
      from += half * static_cast<size_t>(keys_[from + half - 1] < key);
    return from;
  }

  std::span<const uint64_t> keys_;
  std::array<uint64_t, kSide * kSide> offsets_;
  Runs runs_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_SPH_CELL_ROWS_H_
