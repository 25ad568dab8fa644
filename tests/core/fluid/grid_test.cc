// The grid's kernels against slow twins and exact answers.

#include <cmath>

#include "core/base/random.h"
#include "core/fluid/grid/advection.h"
#include "core/fluid/grid/poisson.h"
#include "gtest/gtest.h"

namespace kinema::fluid {
namespace {

double PlainProduct(const PoissonMatrix& matrix, const Field& x, ptrdiff_t i) {
  double sum = double{matrix.anchors[i]} * x[i];
  for (int axis = 0; axis < 3; ++axis) {
    const ptrdiff_t stride = matrix.layout.stride(axis);
    sum += matrix.links[axis][i] * (double{x[i]} - x[i - stride]) +
           matrix.links[axis][i + stride] * (double{x[i]} - x[i + stride]);
  }
  return sum;
}

// A box with a wall across half of it, whose top is open or sealed. Returns the
// iterations for a right side that a known solution gives.
int ExpectSolved(Cell cells, bool open) {
  const GridLayout layout(cells);
  const Rows all(layout, kCenters);
  PoissonSolver solver;
  PoissonMatrix& matrix = solver.Reset(layout);
  Random random(1, 0, 0, 0);
  Field known, found;
  Clear(layout, known);
  all.InOrder([&](ptrdiff_t i, Cell cell) {
    for (int axis = 0; axis < 3; ++axis)
      matrix.links[axis][i] = cell[axis] > 0 ? 1 : 0;
    if (cell[0] == cells[0] / 3 && cell[1] < cells[1] / 2)
      matrix.links[0][i] = 0;
    if (open && cell[1] + 1 == cells[1]) matrix.anchors[i] = 1;
    known[i] = 0.1F * random.Signed() + std::cos(3.0F * cell[0] / cells[0]);
  });
  all.InOrder([&](ptrdiff_t i, Cell) {
    solver.right_side()[i] = static_cast<float>(PlainProduct(matrix, known, i));
  });
  PoissonSolver::Outcome outcome;
  Crew::Assemble(2, [&](Crew& crew) {
    solver.Prepare(false, crew);
    outcome = solver.Solve({.relative = 1e-5F}, crew, found);
  });
  const ptrdiff_t first = layout.Index({0, 0, 0});
  const float offset = open ? 0 : found[first] - known[first];
  float worst = 0;
  all.InOrder([&](ptrdiff_t i, Cell) {
    worst = std::max(worst, std::abs(found[i] - offset - known[i]));
  });
  EXPECT_LT(worst, 2e-3) << cells[0] << " " << cells[1] << " " << cells[2]
                         << " " << open;
  return outcome.iterations;
}

TEST(Poisson, FindsAKnownSolutionInFewIterations) {
  for (const bool open : {true, false}) {
    for (const Cell cells : {Cell{7, 9, 5}, Cell{21, 24, 19}, Cell{1, 13, 30},
                             Cell{15, 16, 1}, Cell{130, 127, 1}}) {
      EXPECT_LE(ExpectSolved(cells, open), cells[0] > 100 ? 22 : 14)
          << cells[0];
    }
  }
}

// The mean error of a bump that a uniform flow has carried across a quarter of
// the grid.
double AdvectionError(int side) {
  const GridLayout layout({side, side, 1});
  const Rows all(layout, kCenters);
  const auto bump = [&](Cell cell, Vec3 middle) {
    const Vec3 at =
        GridLayout::CenterOf(cell) / static_cast<float>(side) - middle;
    return std::exp(-60 * (at.x * at.x + at.y * at.y));
  };
  FaceField velocities, openings;
  Clear(layout, velocities);
  Clear(layout, velocities[0], 0.8F);
  Clear(layout, velocities[1], -0.4F);
  Clear(layout, openings, 1);
  Field values;
  Clear(layout, values);
  all.InOrder([&](ptrdiff_t i, Cell cell) {
    values[i] = bump(cell, {0.4F, 0.55F, 0});
  });
  Advection advection;
  Crew::Assemble(1, [&](Crew& crew) {
    for (int step = 0; step < side / 4; ++step)
      advection.Carry({layout, velocities, openings, 1}, kCenters, crew,
                      values);
  });
  double sum = 0;
  all.InOrder([&](ptrdiff_t i, Cell cell) {
    sum += std::abs(values[i] - bump(cell, {0.6F, 0.45F, 0}));
    EXPECT_TRUE(values[i] >= 0 && values[i] <= 1);
  });
  return sum / (side * side);
}

TEST(Advection, IsOfSecondOrderAndMakesNoNewExtremes) {
  EXPECT_GT(AdvectionError(32) / AdvectionError(64), 3.5);
}

}  // namespace
}  // namespace kinema::fluid
