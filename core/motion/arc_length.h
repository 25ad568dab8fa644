// Distance along a curve and its inverse, by adaptive Gaussian quadrature and
// Newton's method (Guenter and Parent, "Computing the Arc Length of Parametric
// Curves", 1990).

#ifndef KINEMA_CORE_MOTION_ARC_LENGTH_H_
#define KINEMA_CORE_MOTION_ARC_LENGTH_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/motion/spline.h"

namespace kinema {

class ArcLength {
 public:
  // The size of the curve's derivative, within a span or at either end of it.
  using Speed = std::function<double(size_t span, double parameter)>;

  // A point of the curve. The span tells the two sides of a knot apart.
  struct Place {
    size_t span = 0;
    double parameter = 0;
  };

  // A bound on the table's memory.
  static constexpr uint64_t kBytesPerSpan = 4096;

  // `knots` are at least two, increasing. Each piece of the table is right to
  // `tolerance` as a share of its span's length, or of the mean span's.
  ArcLength(std::span<const double> knots, Speed speed,
            double tolerance = 1e-11);
  explicit ArcLength(const std::shared_ptr<const Spline>& spline);

  double length() const { return pieces_.back().distance; }

  // From the start. Arguments are held between the curve's ends.
  double DistanceAt(double parameter) const;
  // Never within a span of no length, unless the whole curve has none.
  Place PlaceAt(double distance) const;

 private:
  // The start of a stretch that one Gauss rule measures well.
  struct Piece {
    size_t span;
    double parameter, distance;
  };

  double Gauss(size_t span, double from, double to) const;
  double Lobatto(size_t span, double from, double to) const;
  void Divide(size_t span, double from, double to, double tolerance,
              double& distance);

  Speed speed_;
  // The last is the curve's end.
  std::vector<Piece> pieces_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_ARC_LENGTH_H_
