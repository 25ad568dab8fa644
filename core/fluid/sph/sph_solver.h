#ifndef KINEMA_CORE_FLUID_SPH_SPH_SOLVER_H_
#define KINEMA_CORE_FLUID_SPH_SPH_SOLVER_H_

#include <memory>

#include "core/fluid/liquid/liquid_solver.h"

namespace kinema::fluid {

// Bender and Koschier, "Divergence-Free Smoothed Particle Hydrodynamics", 2015,
// on the number density so that liquids may differ (Solenthaler and Pajarola,
// 2008).
std::unique_ptr<LiquidSolver> MakeSphSolver();

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_SPH_SPH_SOLVER_H_
