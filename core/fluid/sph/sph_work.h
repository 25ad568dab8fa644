#ifndef KINEMA_CORE_FLUID_SPH_SPH_WORK_H_
#define KINEMA_CORE_FLUID_SPH_SPH_WORK_H_

#include "core/fluid/liquid/pool.h"
#include "core/fluid/liquid/touches.h"
#include "core/fluid/sph/neighbors.h"

namespace kinema::fluid {

// What every part of an SPH substep works on.
struct SphWork {
  Pool& pool;
  const Neighbors& neighbors;
  Touches& touches;
  Surroundings& around;
  Crew& crew;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_SPH_SPH_WORK_H_
