#ifndef KINEMA_CORE_FLUID_LIQUID_CELL_SORT_H_
#define KINEMA_CORE_FLUID_LIQUID_CELL_SORT_H_

#include <cstdint>
#include <span>
#include <vector>

#include "core/fluid/liquid/pool.h"

namespace kinema::fluid {

// Puts a pool's particles in the order of their cells, which are two spacings
// wide: along X first, then Y, then Z. Empty space costs nothing.
class CellSort {
 public:
  static constexpr float kCellWidth = 2;
  // So many empty cells on every side keep neighbours from wrapping round.
  static constexpr int kMargin = 2;

  // The pool is finite and not empty. Ties keep their order.
  void Sort(Pool& pool, Crew& crew);

  // For each particle. A cell's neighbours are 1 and these strides away.
  std::span<const uint64_t> keys() const { return keys_; }
  uint64_t row_stride() const { return row_stride_; }
  uint64_t layer_stride() const { return layer_stride_; }

 private:
  void RadixPass(int shift);

  std::vector<uint64_t> keys_, spare_keys_;
  std::vector<uint32_t> order_, spare_order_;
  BulkArray<Quad> spare_rows_;
  uint64_t row_stride_ = 0, layer_stride_ = 0;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_LIQUID_CELL_SORT_H_
