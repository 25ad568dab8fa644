// What the six sides of a gas's box do to the values along them.

#ifndef KINEMA_CORE_FLUID_GAS_SIDES_H_
#define KINEMA_CORE_FLUID_GAS_SIDES_H_

#include "core/fluid/gas/gas.h"
#include "core/fluid/grid/diffusion.h"

namespace kinema::fluid {

// Sets the openings of the sides that are walls.
void SetSides(const Gas& gas, float opening, FaceField& openings);

// Gives those faces the walls' velocities.
void MoveSides(const GasWork& work, FaceField& velocities);

// Air that is drawn in through an open side loses pressure by Bernoulli's law.
// Its speed would otherwise be free energy, and grow without end.
void ResistInflow(const GasWork& work);

// Ghosts hold `outside` where air comes in, and elsewhere copy their
// neighbours. `values` lie on the faces across `axis`, or at kCenters.
void FillGhosts(const GasWork& work, int axis, float outside, Field& values);

// Fixes the ghosts beyond walls at the walls' velocities along `axis`.
void StickToSides(const GasWork& work, int axis, std::vector<FaceRole>& roles);

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_GAS_SIDES_H_
