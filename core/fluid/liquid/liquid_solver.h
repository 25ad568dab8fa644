#ifndef KINEMA_CORE_FLUID_LIQUID_LIQUID_SOLVER_H_
#define KINEMA_CORE_FLUID_LIQUID_LIQUID_SOLVER_H_

#include "core/fluid/liquid/pool.h"
#include "core/fluid/walls/surroundings.h"

namespace kinema::fluid {

// One method of moving a pool. It holds only Scratch.
class LiquidSolver {
 public:
  virtual ~LiquidSolver() = default;

  // In seconds. `speed` is the greatest that matters, in m/s.
  virtual float LongestSubstep(const Pool& pool, float speed) const = 0;

  // Over the substep that `around` has begun. The pool is not empty.
  virtual void Advance(Pool& pool, Surroundings& around, Crew& crew) = 0;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_LIQUID_LIQUID_SOLVER_H_
