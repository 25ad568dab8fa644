// Takes noise out of points, by moving each toward a polynomial through its
// neighbours. Ends and corners stay, and no polynomial reaches past a corner.

#ifndef KINEMA_CORE_MOTION_SMOOTHING_H_
#define KINEMA_CORE_MOTION_SMOOTHING_H_

#include <span>

#include "core/motion/spline_point.h"

namespace kinema {

struct Smoothing {
  // From 1 to 3. Motion of this degree is left as it is.
  int degree = 3;
  int passes = 0;
};

// Handles move with their points.
void Smooth(std::span<SplinePoint> points, Smoothing smoothing);

// The same for aligned unit quaternions.
void SmoothRotations(std::span<SplinePoint> points, Smoothing smoothing);

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_SMOOTHING_H_
