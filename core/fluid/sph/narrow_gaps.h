// Where walls come closer than two spacings, particles act as grains. These put
// back what a liquid would do. `all` are the touches of one particle.

#ifndef KINEMA_CORE_FLUID_SPH_NARROW_GAPS_H_
#define KINEMA_CORE_FLUID_SPH_NARROW_GAPS_H_

#include <span>

#include "core/fluid/liquid/touches.h"

namespace kinema::fluid {

// How much a wall counts. A few particles that are caught between two would
// hold those apart like ball bearings, so walls fade as they close in.
float ShareInGap(const Touch& touch, std::span<const Touch> all, float spacing);

// Gives a rigid body the pressure of the liquid that would have seeped between
// it and a fixed wall. `impulse` is that of the particle's pressure on a square
// spacing.
void Seep(const Touch& touch, std::span<const Touch> all, float impulse,
          float spacing, const Surroundings& around);

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_SPH_NARROW_GAPS_H_
