// The loop over a mesh's vertices that blends dual quaternions.

#ifndef KINEMA_CORE_RIG_DUAL_SKINNING_H_
#define KINEMA_CORE_RIG_DUAL_SKINNING_H_

#include <span>

#include "core/base/transform.h"
#include "core/rig/dual_quaternions.h"
#include "core/rig/skinning.h"

namespace kinema {

// Moves each vertex by its blend of `motions`, and then by `placement`. The job
// has at least one influence, its matrices are not read, and its outputs may be
// its inputs.
void SkinByDualQuaternions(std::span<const DualQuat> motions,
                           const Affine& placement, const SkinningJob& job);

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_DUAL_SKINNING_H_
