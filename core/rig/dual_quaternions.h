// A skin's joints as dual quaternions. Kavan, Collins, Žára and O'Sullivan,
// "Geometric Skinning with Approximate Dual Quaternion Blending", 2008.

#ifndef KINEMA_CORE_RIG_DUAL_QUATERNIONS_H_
#define KINEMA_CORE_RIG_DUAL_QUATERNIONS_H_

#include <span>

#include "core/base/arena.h"
#include "core/base/math.h"
#include "core/base/transform.h"
#include "core/rig/rig.h"

namespace kinema {

// A turn and a move.
struct DualQuat {
  Quat real, dual;
};

// Each joint's skinning matrix as a stretch and then a rigid motion, since a
// dual quaternion holds no scale.
struct SplitSkin {
  // Empty if no joint scales, shears or mirrors.
  std::span<const Affine> stretches;
  std::span<const DualQuat> motions;
};

// `joints` take each of the skeleton's joints to the model's space.
SplitSkin SplitJoints(const Skeleton& skeleton, const Skin& skin,
                      std::span<const Affine> joints, Arena& arena);

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_DUAL_QUATERNIONS_H_
