#ifndef KINEMA_CORE_FLUID_GRID_MULTIGRID_H_
#define KINEMA_CORE_FLUID_GRID_MULTIGRID_H_

#include <cstddef>
#include <vector>

#include "core/fluid/grid/stencil_kernels.h"

namespace kinema::fluid {

// A symmetric V-cycle. Coarse cells sum the links of the fine ones, so a wall
// of any thinness is still a wall on every level. Shao, Huang and Michels, "A
// Fast Unsmoothed Aggregation Algebraic Multigrid Framework for the Large-Scale
// Simulation of Incompressible Flow", 2022.
class Multigrid {
 public:
  struct Level {
    PoissonMatrix matrix;
    Field b, x, spare;
  };

  // Leaves all of the finest level zero.
  void Reset(const GridLayout& layout);
  Level& finest() { return levels_[0]; }

  // Once the finest matrix is filled in. Anchors stand either for a boundary or
  // for a mass in each cell, and those coarsen differently.
  void Coarsen(bool anchors_are_masses, Crew& crew);

  // Sets the finest x to about the inverse of its matrix times its b.
  void Cycle(Crew& crew) { CycleFrom(0, crew); }

 private:
  void CycleFrom(size_t depth, Crew& crew);

  std::vector<Level> levels_;
  size_t level_count_ = 0;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_GRID_MULTIGRID_H_
