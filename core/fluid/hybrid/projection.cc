#include "core/fluid/hybrid/projection.h"

#include <algorithm>
#include <cmath>

namespace kinema::fluid {
namespace {

// A wall can hide a centre from most of the particles around it. Taken for air,
// it would swallow liquid without end, so it counts with its open neighbours.
float ShareOf(const HybridWork& work, ptrdiff_t i) {
  const Field &fills = work.grid.fills, &room = work.obstacles.room();
  if (fills[i] == 0 || room[i] == 0) return 0;
  float filled = 0, roomy = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const ptrdiff_t stride = work.grid.layout.stride(axis);
    for (const ptrdiff_t side : {ptrdiff_t{0}, stride}) {
      const float open = work.obstacles.openings()[axis][i + side];
      filled += open * fills[i + 2 * side - stride];
      roomy += open * room[i + 2 * side - stride];
    }
  }
  // A cell that is closed all round has no row.
  if (roomy == 0) return 0;
  const float own = fills[i] / room[i];
  return room[i] == 1 ? own : std::max(own, 0.8F * filled / roomy);
}

void SetWallVelocities(const HybridWork& work) {
  for (const auto& [face, axis, velocity, contact] :
       work.obstacles.barriers()) {
    if (!work.IsWet(axis, face) || work.obstacles.openings()[axis][face] > 0)
      continue;
    work.grid.velocities[axis][face] =
        work.around.VelocityOf(contact)[axis] / work.pool.spacing;
  }
}

}  // namespace

void LiquidProjection::FillMatrix(const HybridWork& work) {
  // The surface is taken to be at least this share of a cell from a centre.
  constexpr float kLeastDepth = 0.1F;
  const LiquidGrid& grid = work.grid;
  const GridLayout& layout = grid.layout;
  PoissonMatrix& matrix = solver_.Reset(layout);
  Clear(layout, mobilities_);
  const Rows cells(layout, kCenters);
  cells.ForEach(work.crew, [&](ptrdiff_t i, Cell) {
    for (int axis = 0; axis < 3; ++axis) {
      const ptrdiff_t j = i - layout.stride(axis);
      const float more = std::max(grid.shares[i], grid.shares[j]);
      const float less = std::min(grid.shares[i], grid.shares[j]);
      if (more <= 0.5F || work.obstacles.openings()[axis][i] == 0) continue;
      float& mobility = mobilities_[axis][i];
      mobility =
          (grid.fills[i] + grid.fills[j]) / (grid.masses[i] + grid.masses[j]);
      if (less > 0.5F) {
        matrix.links[axis][i] = mobility;
      } else {
        mobility /= std::max((more - 0.5F) / (more - less), kLeastDepth);
      }
    }
  });
  cells.ForEach(work.crew, [&](ptrdiff_t i, Cell) {
    if (!work.IsLiquid(i)) return;
    for (int axis = 0; axis < 3; ++axis) {
      const ptrdiff_t stride = layout.stride(axis);
      if (!work.IsLiquid(i - stride)) matrix.anchors[i] += mobilities_[axis][i];
      if (!work.IsLiquid(i + stride))
        matrix.anchors[i] += mobilities_[axis][i + stride];
    }
  });
  bearings_.Anchor(matrix.anchors);
  solver_.Prepare(false, work.crew);
}

void LiquidProjection::Prepare(const HybridWork& work) {
  LiquidGrid& grid = work.grid;
  Clear(grid.layout, grid.shares);
  Clear(grid.layout, grid.pressures);
  Rows(grid.layout, kCenters).ForEach(work.crew, [&](ptrdiff_t i, Cell) {
    grid.shares[i] = ShareOf(work, i);
  });
  bearings_.Find(work);
  FillMatrix(work);
}

void LiquidProjection::SubtractGradient(const HybridWork& work,
                                        FaceField& from) const {
  const GridLayout& layout = work.grid.layout;
  Rows(layout, kCenters).ForEach(work.crew, [&](ptrdiff_t i, Cell) {
    for (int axis = 0; axis < 3; ++axis) {
      from[axis][i] -= mobilities_[axis][i] *
                       (solution_[i] - solution_[i - layout.stride(axis)]);
    }
  });
}

void LiquidProjection::Solve(const HybridWork& work) {
  const LiquidGrid& grid = work.grid;
  SetWallVelocities(work);
  Field& inflows = solver_.right_side();
  Rows(grid.layout, kCenters).ForEach(work.crew, [&](ptrdiff_t i, Cell) {
    inflows[i] =
        work.IsLiquid(i) ? -DivergenceAt(grid.layout, grid.velocities, i) : 0;
  });
  const PoissonSolver::Outcome outcome = solver_.Solve(
      {.absolute = 1e-5F / work.around.h(), .relative = 1e-4F}, work.crew,
      solution_, [&](const Field& pressures, Field& outflows) {
        bearings_.AddGiving(work, pressures, outflows);
      });
  work.pool.report.iterations += static_cast<float>(outcome.iterations);
}

// Walls cannot pull. Opens the faces at which they do, and says if there are
// any.
bool LiquidProjection::LetGo(const HybridWork& work) {
  const float h = work.around.h();
  // The weight of half a cell.
  const float least =
      -(0.5F * work.pool.gravity * h / work.pool.spacing + 1e-3F / h);
  bool any = false;
  for (const Barrier& barrier : work.obstacles.barriers()) {
    const ptrdiff_t high = barrier.face,
                    low = high - work.grid.layout.stride(barrier.axis);
    if (work.IsLiquid(low) == work.IsLiquid(high) ||
        solution_[low] + solution_[high] >= least)
      continue;
    work.obstacles.openings()[barrier.axis][high] = 1;
    work.grid.velocities[barrier.axis][high] =
        work.grid.brought[barrier.axis][high];
    any = true;
  }
  return any;
}

void LiquidProjection::Project(const HybridWork& work) {
  LiquidGrid& grid = work.grid;
  Solve(work);
  if (LetGo(work)) {
    bearings_.DropOpened(work);
    FillMatrix(work);
    Solve(work);
  }
  SubtractGradient(work, grid.velocities);
  bearings_.Press(work, solution_);
  SetWallVelocities(work);
  const float pascals = work.pool.density * work.pool.spacing *
                        grid.placement.spacing / work.around.h();
  Rows(grid.layout, kCenters).ForEach(work.crew, [&](ptrdiff_t i, Cell) {
    grid.pressures[i] += solution_[i] * pascals;
  });
}

void LiquidProjection::EvenOut(const HybridWork& work) {
  // Of an error, the share that one substep mends, and the most that counts.
  constexpr float kMended = 0.4F, kMostError = 0.5F;
  LiquidGrid& grid = work.grid;
  const GridLayout& layout = grid.layout;
  const FaceField& openings = work.obstacles.openings();
  Field& excess = solver_.right_side();
  double compression = 0, count = 0;
  Rows(layout, kCenters).InOrder([&](ptrdiff_t i, Cell) {
    excess[i] = 0;
    if (!work.IsLiquid(i)) return;
    // By the surface, a cell that is short of particles is as it should be.
    const float room = work.obstacles.room()[i];
    float least = grid.fills[i] > room / 2 ? -kMostError : 0;
    for (int axis = 0; axis < 3; ++axis) {
      const ptrdiff_t stride = layout.stride(axis);
      if ((openings[axis][i] > 0 && !work.IsLiquid(i - stride)) ||
          (openings[axis][i + stride] > 0 && !work.IsLiquid(i + stride))) {
        least = 0;
      }
    }
    const float error = grid.fills[i] - room;
    excess[i] = kMended * std::clamp(error, least, kMostError);
    compression += std::max(error, 0.0F);
    ++count;
  });
  float& reported = work.pool.report.density_error;
  reported =
      std::max(reported, static_cast<float>(compression / (count + 1e-9)));
  solver_.Solve({.absolute = 1e-3F, .relative = 0.02F}, work.crew, solution_);
  Clear(layout, grid.shifts);
  SubtractGradient(work, grid.shifts);
}

}  // namespace kinema::fluid
