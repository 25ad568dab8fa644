// Curves through points of up to four numbers, by every Interpolation.

#ifndef KINEMA_CORE_MOTION_SPLINE_H_
#define KINEMA_CORE_MOTION_SPLINE_H_

#include <cstddef>
#include <span>
#include <vector>

#include "core/motion/cubic_spans.h"
#include "core/motion/interpolation.h"
#include "core/motion/lagrange.h"
#include "core/motion/numbers.h"
#include "core/motion/spline_point.h"

namespace kinema {

struct SplineOptions {
  Interpolation interpolation = Interpolation::kLinear;
  // The last point then stands for the first, a lap later, and the curve is as
  // smooth there as elsewhere. Their values may differ, as by a whole turn.
  bool closed = false;
  // For cardinal interpolation: 1 stops at every point.
  double tension = 0;
};

class Spline {
 public:
  // `points` are at least one, with increasing knots. For Lagrange they are at
  // most about kMostLagrangePoints.
  Spline(std::span<const SplinePoint> points, const SplineOptions& options);

  std::span<const double> knots() const { return knots_; }
  double start() const { return knots_.front(); }
  double end() const { return knots_.back(); }
  size_t span_count() const { return knots_.size() - 1; }

  // At a knot, derivatives are those on leaving it, but for the last. The
  // parameter is held between the ends.
  SplineSample At(double parameter) const;

  // Within one span, so that either side of a knot can be asked for.
  SplineSample InSpan(size_t span, double parameter) const;

 private:
  Interpolation interpolation_;
  std::vector<double> knots_;
  Numbers last_value_;
  std::vector<CubicSpan> spans_;
  Lagrange lagrange_;
};

// The span that holds `parameter`, or the nearest, among at least two knots.
size_t FindSpan(std::span<const double> knots, double parameter);

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_SPLINE_H_
