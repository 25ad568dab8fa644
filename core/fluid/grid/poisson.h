#ifndef KINEMA_CORE_FLUID_GRID_POISSON_H_
#define KINEMA_CORE_FLUID_GRID_POISSON_H_

#include <cstdint>
#include <functional>
#include <vector>

#include "core/fluid/grid/multigrid.h"

namespace kinema::fluid {

// Conjugate gradients, preconditioned by multigrid. McAdams, Sifakis and Teran,
// "A Parallel Multigrid Poisson Solver for Fluids Simulation on Large Grids",
// 2010.
class PoissonSolver {
 public:
  // Adds a further symmetric term, times the first field, to the second.
  using Extra = std::function<void(const Field&, Field&)>;

  struct Tolerance {
    // It stops once no residual is beyond both: the second is a share of the
    // greatest at the start.
    float absolute = 0, relative = 0;
  };
  struct Outcome {
    int iterations = 0;
    float residual = 0;
  };

  // All zero, for the caller to fill in and then prepare.
  PoissonMatrix& Reset(const GridLayout& layout);
  void Prepare(bool anchors_are_masses, Crew& crew);

  // For the caller to fill in before each solve, with 0 where a cell has no
  // row. Of a region without anchors, the mean is ignored.
  Field& right_side() { return multigrid_.finest().b; }

  Outcome Solve(Tolerance tolerance, Crew& crew, Field& solution,
                const Extra& extra = nullptr);

 private:
  struct SealedCell {
    uint32_t index = 0, region = 0;
  };

  void FindSealedRegions();
  void TakeOutMeans(Field& values) const;

  Multigrid multigrid_;
  Field direction_;
  std::vector<float> sums_;
  std::vector<SealedCell> sealed_;
  std::vector<uint32_t> region_sizes_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_GRID_POISSON_H_
