// The methods of inverse kinematics that turn one joint at a time, by a closed
// form.

#ifndef KINEMA_CORE_RIG_IK_GEOMETRIC_H_
#define KINEMA_CORE_RIG_IK_GEOMETRIC_H_

#include "core/rig/ik_chain.h"

namespace kinema {

// One pass of cyclic coordinate descent, from the last link to the first.
void SweepCoordinates(IkChain& chain);

// Bends the middle of the chain's one target until the limb has the right
// length, and aims the root. Returns whether no pose can be nearer, which a
// limit or a missing axis leaves in doubt.
bool SolveTwoBone(IkChain& chain);

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_IK_GEOMETRIC_H_
