// One polynomial through all the points from one corner or open end to the
// next. A closed curve without corners takes a trigonometric polynomial, since
// no other kind is periodic.

#ifndef KINEMA_CORE_MOTION_LAGRANGE_H_
#define KINEMA_CORE_MOTION_LAGRANGE_H_

#include <cstddef>
#include <span>
#include <vector>

#include "core/motion/numbers.h"
#include "core/motion/spline_point.h"

namespace kinema {

// Through this many even points, a polynomial already magnifies an error in one
// of them some hundreds of times (Runge's phenomenon).
inline constexpr int kMostLagrangePoints = 16;

class Lagrange {
 public:
  Lagrange() = default;
  // As for a Spline, with at least two points.
  Lagrange(std::span<const SplinePoint> points, bool closed);

  // `along` is measured from the span's first knot.
  SplineSample InSpan(size_t span, double along) const;

 private:
  struct Node {
    // From 0 to 1 over its run.
    double place = 0;
    // What the run's base line leaves of the value, over the product of the
    // node's gaps to the others.
    Numbers weight = {};
  };
  struct Run {
    std::vector<Node> nodes;
    double width = 0;
    bool periodic = false;
    // The base line's start, and its rise over the run.
    Numbers base = {}, rise = {};
  };
  struct Place {
    size_t run = 0, node = 0;
  };

  static void Weigh(Run& run);

  std::vector<Run> runs_;
  // Where each span starts.
  std::vector<Place> places_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_LAGRANGE_H_
