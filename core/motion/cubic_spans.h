// The piecewise cubic splines, each brought to Hermite form.

#ifndef KINEMA_CORE_MOTION_CUBIC_SPANS_H_
#define KINEMA_CORE_MOTION_CUBIC_SPANS_H_

#include <span>
#include <vector>

#include "core/motion/interpolation.h"
#include "core/motion/numbers.h"
#include "core/motion/spline_point.h"

namespace kinema {

// One span, over a parameter from 0 to 1.
struct CubicSpan {
  SplineSample At(double u) const;

  Numbers from = {}, to = {};
  Numbers leaving = {}, arriving = {};
  // The end slopes of a rising cubic that retimes the span and leaves its
  // shape.
  double leaving_pace = 1, arriving_pace = 1;
};

// One for each neighbouring pair of at least two points. Step, linear and
// Lagrange get chords.
std::vector<CubicSpan> MakeCubicSpans(std::span<const SplinePoint> points,
                                      Interpolation interpolation, bool closed,
                                      double tension);

// A slope between two spans' own with which neither cubic overshoots (Fritsch
// and Butland, 1984).
double MonotoneSlope(double slope_before, double width_before,
                     double slope_after, double width_after);

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_CUBIC_SPANS_H_
