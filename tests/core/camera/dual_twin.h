#ifndef KINEMA_TESTS_CORE_CAMERA_DUAL_TWIN_H_
#define KINEMA_TESTS_CORE_CAMERA_DUAL_TWIN_H_

#include <span>

#include "tests/core/rig/twins.h"

namespace kinema::test {

// The slow twin of dual-quaternion skinning, in double precision, for a rig of
// one part whose skin lists every joint in order. Normals are of unit length,
// and right only where the joints keep angles.
TwinVertices SkinDuallyAndSlowly(const Rig& rig, std::span<const Affine> joints,
                                 const Affine& placement);

}  // namespace kinema::test

#endif  // KINEMA_TESTS_CORE_CAMERA_DUAL_TWIN_H_
