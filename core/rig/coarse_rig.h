#ifndef KINEMA_CORE_RIG_COARSE_RIG_H_
#define KINEMA_CORE_RIG_COARSE_RIG_H_

#include "core/rig/rig.h"

namespace kinema {

// The same rig with few triangles, for figures that are small in the picture.
// The vertices in each of `cells` cubes along its height become one. Rossignac
// and Borrel, "Multi-Resolution 3D Approximations for Rendering Complex
// Scenes", 1993.
Rig CoarsenRig(const Rig& rig, int cells);

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_COARSE_RIG_H_
