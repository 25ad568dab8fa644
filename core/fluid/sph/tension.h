// Surface tension as a weak attraction that reaches four spacings, which
// pressure holds apart (Tartakovsky and Panchenko, "Pairwise Force Smoothed
// Particle Hydrodynamics Model for Multiphase Flow", 2016). It keeps energy and
// momentum. A shorter reach would freeze the particles into a crystal.

#ifndef KINEMA_CORE_FLUID_SPH_TENSION_H_
#define KINEMA_CORE_FLUID_SPH_TENSION_H_

#include "core/fluid/liquid/cell_sort.h"
#include "core/fluid/liquid/pool.h"

namespace kinema::fluid {

// In seconds; infinite without tension.
float LongestSubstepForTension(const Pool& pool);

// The pool has been sorted into `cells`.
void ApplyTension(const CellSort& cells, float h, Crew& crew, Pool& pool);

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_SPH_TENSION_H_
