// What goes into a spline, and what comes out.

#ifndef KINEMA_CORE_MOTION_SPLINE_POINT_H_
#define KINEMA_CORE_MOTION_SPLINE_POINT_H_

#include <optional>

#include "core/motion/numbers.h"

namespace kinema {

struct SplinePoint {
  // The curve's parameter here, such as a time or the point's index.
  double knot = 0;
  Numbers value = {};
  // For cubic interpolation, per unit of the parameter.
  Numbers in_tangent = {}, out_tangent = {};
  // For Bézier interpolation: control values, not offsets. A missing one
  // continues the other's slope, or without either takes the cardinal spline's.
  std::optional<Numbers> in_handle, out_handle;
  // The curve passes through a corner, which is an open end to either side.
  bool corner = false;
};

// A value and its derivatives by the parameter.
struct SplineSample {
  Numbers value = {}, first = {}, second = {};
};

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_SPLINE_POINT_H_
