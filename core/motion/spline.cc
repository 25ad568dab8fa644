#include "core/motion/spline.h"

#include <algorithm>

#include "core/motion/number_math.h"

namespace kinema {

size_t FindSpan(std::span<const double> knots, double parameter) {
  const auto inner = knots.subspan(1, knots.size() - 2);
  return std::ranges::upper_bound(inner, parameter) - inner.begin();
}

Spline::Spline(std::span<const SplinePoint> points,
               const SplineOptions& options)
    : interpolation_(options.interpolation), last_value_(points.back().value) {
  knots_.reserve(points.size());
  for (const SplinePoint& point : points) knots_.push_back(point.knot);
  if (points.size() == 1) return;
  if (interpolation_ == Interpolation::kLagrange) {
    lagrange_ = Lagrange(points, options.closed);
  } else {
    spans_ =
        MakeCubicSpans(points, interpolation_, options.closed, options.tension);
  }
}

SplineSample Spline::At(double parameter) const {
  if (span_count() == 0) return {.value = last_value_};
  parameter = std::clamp(parameter, start(), end());
  return InSpan(FindSpan(knots_, parameter), parameter);
}

SplineSample Spline::InSpan(size_t span, double parameter) const {
  const double width = knots_[span + 1] - knots_[span];
  const double along = parameter - knots_[span];
  if (interpolation_ == Interpolation::kLagrange) {
    return lagrange_.InSpan(span, along);
  }
  const CubicSpan& cubic = spans_[span];
  const double u = along / width;
  if (interpolation_ == Interpolation::kStep) {
    return {.value = u < 1 ? cubic.from : cubic.to};
  }
  if (interpolation_ == Interpolation::kLinear) {
    const Numbers chord = cubic.to - cubic.from;
    return {.value = u == 1 ? cubic.to : cubic.from + u * chord,
            .first = chord / width};
  }
  const SplineSample sample = cubic.At(u);
  return {sample.value, sample.first / width, sample.second / (width * width)};
}

}  // namespace kinema
