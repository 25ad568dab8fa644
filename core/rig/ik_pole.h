// Which way a limb bends, and turning that toward a pole.

#ifndef KINEMA_CORE_RIG_IK_POLE_H_
#define KINEMA_CORE_RIG_IK_POLE_H_

#include <cstddef>
#include <optional>

#include "core/rig/ik_chain.h"
#include "core/rig/ik_jacobian.h"

namespace kinema {

// The angle about the limb from its bend to its pole. Empty if it has no side
// that it bends to, or points at the pole.
std::optional<float> SwivelToPole(const IkChain& chain, const IkTarget& target);

// Swings the middle about the limb by up to an angle, while the effectors stay
// about where they are.
void Swivel(IkChain& chain, size_t target, float angle, JacobianStep& step);

// Gives a straight limb that has to shorten a slight bend toward its pole.
void BendTowardPole(IkChain& chain, const IkTarget& target);

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_IK_POLE_H_
