// Arrays over a grid, and loops over its cells.

#ifndef KINEMA_CORE_FLUID_GRID_FIELD_H_
#define KINEMA_CORE_FLUID_GRID_FIELD_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "core/base/bulk_array.h"
#include "core/base/crew.h"
#include "core/geometry/grid_layout.h"

namespace kinema::fluid {

// Of GridLayout::size().
using Field = BulkArray<float>;
// One for the faces across each axis.
using FaceField = std::array<Field, 3>;

inline constexpr size_t kCellsInChunk = 4096;
// In place of an axis, for what lies at the centres of cells.
inline constexpr int kCenters = -1;

inline void Clear(const GridLayout& layout, Field& field, float value = 0) {
  ReserveFor(layout.size(), field);
  field.assign(layout.size(), value);
}
inline void Clear(const GridLayout& layout, FaceField& field, float value = 0) {
  for (Field& faces : field) Clear(layout, faces, value);
}

// The rows along X of the cells, or of the faces across an axis. A flat axis
// has no faces.
class Rows {
 public:
  Rows(const GridLayout& layout, int axis)
      : layout_(layout), counts_(layout.cells()) {
    if (axis != kCenters) counts_[axis] += layout.is_flat(axis) ? -1 : 1;
    in_chunk_ = std::max<size_t>(kCellsInChunk / std::max(counts_[0], 1), 1);
  }

  // Calls `visit(index, cell)` for each.
  template <typename Visit>
  void ForEach(Crew& crew, const Visit& visit) const {
    crew.For(count(), in_chunk_,
             [&](size_t begin, size_t end, int) { Run(begin, end, visit); });
  }

  // The greatest `visit(index, cell)`, and at least 0.
  template <typename Visit>
  float Greatest(Crew& crew, const Visit& visit) const {
    std::array<float, Crew::kMostMembers> greatest = {};
    crew.For(count(), in_chunk_, [&](size_t begin, size_t end, int member) {
      float most = greatest[member];
      Run(begin, end, [&](ptrdiff_t i, Cell cell) {
        most = std::max(most, visit(i, cell));
      });
      greatest[member] = most;
    });
    return std::ranges::max(greatest);
  }

  // On this thread.
  template <typename Visit>
  void InOrder(const Visit& visit) const {
    Run(0, count(), visit);
  }

 private:
  size_t count() const { return static_cast<size_t>(counts_[1]) * counts_[2]; }

  template <typename Visit>
  void Run(size_t begin, size_t end, const Visit& visit) const {
    for (size_t row = begin; row < end; ++row) {
      const auto y = static_cast<int>(row % counts_[1]);
      const auto z = static_cast<int>(row / counts_[1]);
      const ptrdiff_t first = layout_.Index({0, y, z});
      for (int x = 0, length = counts_[0]; x < length; ++x)
        visit(first + x, Cell{x, y, z});
    }
  }

  const GridLayout& layout_;
  Cell counts_;
  size_t in_chunk_;
};

// The indices from the first cell to the last, or to the last face across an
// axis, with the ghosts between them, in whole vectors.
struct Stretch {
  explicit Stretch(const GridLayout& layout, int axis = kCenters)
      : first(layout.Index({0, 0, 0})) {
    const auto [x, y, z] = layout.cells();
    count = RoundUpToLanes(layout.Index({x - 1, y - 1, z - 1}) + 1 - first +
                           (axis == kCenters ? 0 : layout.stride(axis)));
  }

  size_t chunk_count() const {
    return (count + kCellsInChunk - 1) / kCellsInChunk;
  }

  // Calls `visit(chunk, begin, end)`.
  template <typename Visit>
  void ForChunks(Crew& crew, const Visit& visit) const {
    crew.For(count, kCellsInChunk, [&](size_t begin, size_t end, int) {
      visit(begin / kCellsInChunk, first + begin, first + end);
    });
  }

  size_t first, count;
};

inline Vec3 VelocityAtCenter(const GridLayout& layout, const FaceField& faces,
                             ptrdiff_t i) {
  const auto mean = [&](int axis) {
    return (faces[axis][i] + faces[axis][i + layout.stride(axis)]) / 2;
  };
  return {mean(0), mean(1), mean(2)};
}

// Times the width of a cell.
inline float DivergenceAt(const GridLayout& layout, const FaceField& faces,
                          ptrdiff_t i) {
  const auto gain = [&](int axis) {
    return faces[axis][i + layout.stride(axis)] - faces[axis][i];
  };
  return gain(0) + gain(1) + gain(2);
}

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_GRID_FIELD_H_
