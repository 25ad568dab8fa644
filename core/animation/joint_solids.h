#ifndef KINEMA_CORE_ANIMATION_JOINT_SOLIDS_H_
#define KINEMA_CORE_ANIMATION_JOINT_SOLIDS_H_

#include <vector>

#include "core/rig/rig.h"
#include "core/world/node.h"

namespace kinema {

// What a rig collides as: capsules for its skins, or for its bones if it has no
// parts, and each rigid part's own triangles, without morphs.
std::vector<JointSolid> MakeJointSolids(const Rig& rig);

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_JOINT_SOLIDS_H_
