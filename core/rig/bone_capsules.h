// Capsules that stand for a character's body.

#ifndef KINEMA_CORE_RIG_BONE_CAPSULES_H_
#define KINEMA_CORE_RIG_BONE_CAPSULES_H_

#include <vector>

#include "core/base/math.h"
#include "core/rig/rig.h"

namespace kinema {

// In its joint's space.
struct BoneCapsule {
  int joint = 0;
  // The centres of its ends.
  Vec3 from, to;
  float radius = 0;
};

// One for each joint that carries some skin, fitted to that skin. Rigid parts
// are left out.
std::vector<BoneCapsule> FitCapsulesToSkin(const Rig& rig);

// One along each bone, as thick as a limb of a figure of the skeleton's size.
std::vector<BoneCapsule> FitCapsulesToBones(const Skeleton& skeleton);

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_BONE_CAPSULES_H_
