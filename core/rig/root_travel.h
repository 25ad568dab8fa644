// Movement over the ground.

#ifndef KINEMA_CORE_RIG_ROOT_TRAVEL_H_
#define KINEMA_CORE_RIG_ROOT_TRAVEL_H_

#include "core/base/transform.h"

namespace kinema {

// A move, after a turn about the vertical. It is in doubles because a character
// adds one up at every step.
struct RootTravel {
  using Scalar = double;
  double x = 0, y = 0, z = 0;
  // In radians, from +Z toward +X.
  double yaw = 0;
};

// Goes by `a`, and from there by `b` in its own turned frame.
RootTravel operator*(const RootTravel& a, const RootTravel& b);
RootTravel Inverse(const RootTravel& a);
Affine ToAffine(const RootTravel& a);

// Where `straight` leads if its turn is spread evenly along the way, which
// bends it into an arc of the same length.
RootTravel Bend(const RootTravel& straight);
// The inverse of Bend, for up to half a turn.
RootTravel Straighten(const RootTravel& arc);

// `a` repeated any number of times, in closed form. A fraction lies on its arc.
RootTravel Repeated(const RootTravel& a, double times);

// Blends the arcs of two short moves.
RootTravel Lerp(const RootTravel& a, const RootTravel& b, double t);

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_ROOT_TRAVEL_H_
