// How a box of cubic cells lies in a flat array.

#ifndef KINEMA_CORE_GEOMETRY_GRID_LAYOUT_H_
#define KINEMA_CORE_GEOMETRY_GRID_LAYOUT_H_

#include <array>
#include <cstddef>

#include "core/base/lanes.h"
#include "core/base/math.h"

namespace kinema {

using Cell = std::array<int, 3>;

// A layer of ghost cells surrounds it. An axis with one cell is flat: it has no
// ghosts and a stride of 0, so the same stencils serve two dimensions. A value
// on a face is kept with the cell above that face.
class GridLayout {
 public:
  GridLayout() = default;
  explicit GridLayout(Cell cells) : cells_(cells) {
    for (int axis = 0; axis < 3; ++axis) {
      strides_[axis] = is_flat(axis) ? 0 : padded_count_;
      padded_count_ *= padded(axis);
    }
  }

  const Cell& cells() const { return cells_; }
  int cells(int axis) const { return cells_[axis]; }
  bool is_flat(int axis) const { return cells_[axis] == 1; }
  int padded(int axis) const { return is_flat(axis) ? 1 : cells_[axis] + 2; }
  ptrdiff_t stride(int axis) const { return strides_[axis]; }
  size_t cell_count() const {
    return static_cast<size_t>(cells_[0]) * cells_[1] * cells_[2];
  }
  Vec3 extent() const { return ToVec3(cells_); }
  // Of an array, with room for a vector that starts at its last cell.
  size_t size() const { return padded_count_ + kMaxLanes; }

  // From -1 to the count along each axis.
  ptrdiff_t Index(Cell cell) const {
    return (cell[0] + 1) * strides_[0] + (cell[1] + 1) * strides_[1] +
           (cell[2] + 1) * strides_[2];
  }

  static Vec3 ToVec3(Cell cell) {
    return {static_cast<float>(cell[0]), static_cast<float>(cell[1]),
            static_cast<float>(cell[2])};
  }
  // In cells from the box's least corner.
  static Vec3 CenterOf(Cell cell) { return ToVec3(cell) + Vec3::All(0.5F); }
  // The same of the cell at an index.
  Vec3 CenterAt(ptrdiff_t index) const {
    Cell cell = {};
    for (int axis = 0; axis < 3; ++axis) {
      if (!is_flat(axis))
        cell[axis] =
            static_cast<int>(index / strides_[axis] % padded(axis)) - 1;
    }
    return CenterOf(cell);
  }
  // Where the value of cell 0 lies, for the faces across an axis.
  static Vec3 FaceOffset(int axis) {
    return Vec3::All(0.5F) - Vec3::Axis(axis) * 0.5F;
  }

  friend bool operator==(const GridLayout&, const GridLayout&) = default;

 private:
  Cell cells_ = {1, 1, 1};
  std::array<ptrdiff_t, 3> strides_ = {};
  ptrdiff_t padded_count_ = 1;
};

}  // namespace kinema

#endif  // KINEMA_CORE_GEOMETRY_GRID_LAYOUT_H_
