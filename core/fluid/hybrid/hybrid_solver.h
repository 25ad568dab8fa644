#ifndef KINEMA_CORE_FLUID_HYBRID_HYBRID_SOLVER_H_
#define KINEMA_CORE_FLUID_HYBRID_HYBRID_SOLVER_H_

#include <memory>

#include "core/fluid/liquid/liquid_solver.h"

namespace kinema::fluid {

// Particles carry the liquid, and a grid around them keeps its volume. With
// APIC, each carries the gradient of each part of its velocity.
std::unique_ptr<LiquidSolver> MakeHybridSolver();

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_HYBRID_HYBRID_SOLVER_H_
