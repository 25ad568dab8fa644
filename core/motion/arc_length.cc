#include "core/motion/arc_length.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/motion/number_math.h"

namespace kinema {

ArcLength::ArcLength(std::span<const double> knots, Speed speed,
                     double tolerance)
    : speed_(std::move(speed)) {
  const size_t spans = knots.size() - 1;
  std::vector<double> rough(spans);
  double mean = 0;
  for (size_t i = 0; i < spans; ++i) {
    rough[i] = Gauss(i, knots[i], knots[i + 1]);
    mean += rough[i] / static_cast<double>(spans);
  }
  double distance = 0;
  for (size_t i = 0; i < spans; ++i) {
    Divide(i, knots[i], knots[i + 1], tolerance * std::max(rough[i], mean),
           distance);
  }
  pieces_.push_back({spans - 1, knots.back(), distance});
  pieces_.shrink_to_fit();
}

ArcLength::ArcLength(const std::shared_ptr<const Spline>& spline)
    : ArcLength(spline->knots(), [spline](size_t span, double parameter) {
        return Norm(spline->InSpan(span, parameter).first);
      }) {}

// Gauss-Legendre with five nodes.
double ArcLength::Gauss(size_t span, double from, double to) const {
  const double half = (to - from) / 2, middle = from + half;
  const auto pair = [&](double node) {
    return speed_(span, middle - half * node) +
           speed_(span, middle + half * node);
  };
  return half * (128.0 / 225 * speed_(span, middle) +
                 0.47862867049936647 * pair(0.53846931010568309) +
                 0.23692688505618909 * pair(0.90617984593866399));
}

// Gauss-Lobatto with five nodes. Two are the ends, so it sees a cusp that lies
// outside all of Gauss's.
double ArcLength::Lobatto(size_t span, double from, double to) const {
  const double half = (to - from) / 2, middle = from + half;
  const double reach = half * 0.65465367070797714;
  return half *
         (32.0 / 45 * speed_(span, middle) +
          49.0 / 90 *
              (speed_(span, middle - reach) + speed_(span, middle + reach)) +
          0.1 * (speed_(span, from) + speed_(span, to)));
}

// Always halves the worst stretch, so that a span that uses up its share of the
// table has spent it well.
void ArcLength::Divide(size_t span, double from, double to, double tolerance,
                       double& distance) {
  constexpr size_t kMostPieces = kBytesPerSpan / sizeof(Piece) - 1;
  struct Stretch {
    double from, to, length, error;
  };
  const auto measure = [&](double a, double b) {
    const double middle = (a + b) / 2, length = Gauss(span, a, b);
    if (!(a < middle && middle < b)) return Stretch{a, b, length, 0};
    // Errors may cancel over the whole, and parts of it are measured too.
    const double early = Lobatto(span, a, middle);
    return Stretch{a, b, length,
                   std::abs(length - early - Lobatto(span, middle, b)) +
                       std::abs(Gauss(span, a, middle) - early)};
  };
  std::vector<Stretch> stretches = {measure(from, to)};
  while (stretches.size() < kMostPieces) {
    const auto worst = std::ranges::max_element(stretches, {}, &Stretch::error);
    if (!(worst->error > tolerance)) break;
    const double middle = (worst->from + worst->to) / 2;
    const Stretch later = measure(middle, worst->to);
    *worst = measure(worst->from, middle);
    stretches.insert(worst + 1, later);
  }
  for (const Stretch& stretch : stretches) {
    pieces_.push_back({span, stretch.from, distance});
    distance += stretch.length;
  }
}

double ArcLength::DistanceAt(double parameter) const {
  if (!(parameter > pieces_.front().parameter)) return 0;
  if (parameter >= pieces_.back().parameter) return length();
  const Piece& piece = *(
      std::ranges::upper_bound(pieces_, parameter, {}, &Piece::parameter) - 1);
  return piece.distance + Gauss(piece.span, piece.parameter, parameter);
}

ArcLength::Place ArcLength::PlaceAt(double distance) const {
  constexpr int kMostSteps = 60;
  if (!(length() > 0)) return {0, pieces_.front().parameter};
  if (distance >= length()) {
    const auto end =
        std::ranges::lower_bound(pieces_, length(), {}, &Piece::distance);
    return {(end - 1)->span, end->parameter};
  }
  distance = std::max(0.0, distance);
  const auto next =
      std::ranges::upper_bound(pieces_, distance, {}, &Piece::distance);
  const Piece& piece = *(next - 1);
  const double wanted = distance - piece.distance;
  const double whole = next->distance - piece.distance;
  double low = piece.parameter, high = next->parameter;
  double parameter = low + (high - low) * (wanted / whole);
  for (int i = 0; i < kMostSteps; ++i) {
    const double miss = Gauss(piece.span, piece.parameter, parameter) - wanted;
    if (std::abs(miss) <= 1e-13 * whole) break;
    (miss > 0 ? high : low) = parameter;
    const double speed = speed_(piece.span, parameter);
    double better = speed > 0 ? parameter - miss / speed : (low + high) / 2;
    if (better == parameter) break;
    // Near a cusp the speed is nothing, and Newton's step leaves the bracket.
    if (!(better > low && better < high)) better = (low + high) / 2;
    parameter = better;
  }
  return {piece.span, parameter};
}

}  // namespace kinema
