#ifndef KINEMA_CORE_FLUID_GRID_DIFFUSION_H_
#define KINEMA_CORE_FLUID_GRID_DIFFUSION_H_

#include <cstdint>
#include <vector>

#include "core/fluid/grid/poisson.h"

namespace kinema::fluid {

enum class FaceRole : uint8_t {
  // Nothing there drags on its neighbours.
  kAbsent,
  kFree,
  // It has a wall's velocity.
  kFixed,
};

// Viscosity by an implicit step, one component at a time.
class Diffusion {
 public:
  // All absent, for the caller to fill in. Only faces of cells may be free.
  std::vector<FaceRole>& Begin(const GridLayout& layout);

  // `ratio` is the viscosity times the substep over a cell's width squared.
  void Apply(int axis, float ratio, Crew& crew, Field& velocities);

 private:
  GridLayout layout_;
  std::vector<FaceRole> roles_;
  PoissonSolver solver_;
  Field change_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_GRID_DIFFUSION_H_
