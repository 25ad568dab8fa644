#include "core/fluid/grid/multigrid.h"

#include <algorithm>

namespace kinema::fluid {
namespace {

// Calls `visit(index, cell)` for the fine cells within a coarse one.
template <typename Visit>
void ForChildren(const GridLayout& fine, Cell coarse, const Visit& visit) {
  const auto end = [&](int axis) {
    return std::min(2 * coarse[axis] + 2, fine.cells(axis));
  };
  for (int z = 2 * coarse[2]; z < end(2); ++z) {
    for (int y = 2 * coarse[1]; y < end(1); ++y) {
      for (int x = 2 * coarse[0]; x < end(0); ++x)
        visit(fine.Index({x, y, z}), Cell{x, y, z});
    }
  }
}

// Calls `visit(fine row, coarse row)` with their first indices. One thread has
// all the fine rows of a coarse one.
template <typename Visit>
void ForRowPairs(const GridLayout& fine, const GridLayout& coarse, Crew& crew,
                 const Visit& visit) {
  const size_t rows = static_cast<size_t>(coarse.cells(1)) * coarse.cells(2);
  crew.ForEach(rows, kCellsInChunk / (4 * fine.cells(0)) + 1, [&](size_t row) {
    const auto y = static_cast<int>(row % coarse.cells(1));
    const auto z = static_cast<int>(row / coarse.cells(1));
    ForChildren(fine, {0, y, z}, [&](ptrdiff_t first, Cell child) {
      if (child[0] == 0) visit(first, coarse.Index({0, y, z}));
    });
  });
}

}  // namespace

void Multigrid::Reset(const GridLayout& layout) {
  level_count_ = 0;
  for (Cell cells = layout.cells();;) {
    if (levels_.size() == level_count_) levels_.emplace_back();
    Level& level = levels_[level_count_++];
    const GridLayout& own = level.matrix.layout = GridLayout(cells);
    Clear(own, level.matrix.links);
    for (Field* field :
         {&level.matrix.anchors, &level.b, &level.x, &level.spare})
      Clear(own, *field);
    if (std::ranges::max(cells) <= 2) return;
    for (int& count : cells) count = (count + 1) / 2;
  }
}

void Multigrid::Coarsen(bool anchors_are_masses, Crew& crew) {
  // Constant pieces make a smooth error look nearly twice as stiff as it is.
  constexpr float kSoftening = 0.55F;
  for (size_t depth = 1; depth < level_count_; ++depth) {
    const PoissonMatrix& fine = levels_[depth - 1].matrix;
    PoissonMatrix& coarse = levels_[depth].matrix;
    Rows(coarse.layout, kCenters).ForEach(crew, [&](ptrdiff_t i, Cell cell) {
      float anchor = 0;
      Vec3 links;
      ForChildren(fine.layout, cell, [&](ptrdiff_t j, Cell child) {
        anchor += fine.anchors[j];
        for (int axis = 0; axis < 3; ++axis) {
          if (child[axis] % 2 == 0) links[axis] += fine.links[axis][j];
        }
      });
      coarse.anchors[i] = anchor * (anchors_are_masses ? 1 : kSoftening);
      for (int axis = 0; axis < 3; ++axis)
        coarse.links[axis][i] = links[axis] * kSoftening;
    });
  }
}

void Multigrid::CycleFrom(size_t depth, Crew& crew) {
  // Two Jacobi steps make the Chebyshev polynomial that best damps all that the
  // next level cannot see.
  constexpr float kShortStep = 0.57F, kLongStep = 1.73F;
  auto& [matrix, b, x, spare] = levels_[depth];
  const GridLayout& layout = matrix.layout;
  const auto run = [&, &matrix = matrix, &b = b](StencilPass pass,
                                                 const Field& from, Field& to,
                                                 float weight) {
    Stretch(layout).ForChunks(crew, [&](size_t, size_t begin, size_t end) {
      RunStencil(matrix, {pass, from.data(), b.data(), to.data(), weight},
                 begin, end);
    });
  };
  run(StencilPass::kFirstRelax, x, spare, kLongStep);
  run(StencilPass::kRelax, spare, x, kShortStep);
  if (depth + 1 < level_count_) {
    Level& next = levels_[depth + 1];
    const int length = layout.cells(0), pairs = length / 2;
    run(StencilPass::kResidual, x, spare, 0);
    std::ranges::fill(next.b, 0.0F);
    ForRowPairs(
        layout, next.matrix.layout, crew,
        [&, residuals = spare.data()](ptrdiff_t fine, ptrdiff_t coarse) {
          const float* from = residuals + fine;
          float* to = next.b.data() + coarse;
          for (ptrdiff_t i = 0; i < pairs; ++i)
            to[i] += from[2 * i] + from[2 * i + 1];
          if (length % 2 == 1) to[pairs] += from[length - 1];
        });
    CycleFrom(depth + 1, crew);
    ForRowPairs(layout, next.matrix.layout, crew,
                [&, values = x.data()](ptrdiff_t fine, ptrdiff_t coarse) {
                  const float* from = next.x.data() + coarse;
                  float* to = values + fine;
                  for (ptrdiff_t i = 0; i < pairs; ++i) {
                    to[2 * i] += from[i];
                    to[2 * i + 1] += from[i];
                  }
                  if (length % 2 == 1) to[length - 1] += from[pairs];
                });
  }
  run(StencilPass::kRelax, x, spare, kShortStep);
  run(StencilPass::kRelax, spare, x, kLongStep);
}

}  // namespace kinema::fluid
