#include "core/motion/pace.h"

#include <cstddef>

#include "core/motion/cubic_spans.h"
#include "core/motion/spline.h"

namespace kinema {
namespace {

void ReachBothEnds(std::vector<PacePoint>& points, double first, double last) {
  constexpr double kAtTheEnd = 1e-12;
  if (points.front().time > kAtTheEnd)
    points.insert(points.begin(), {0, first});
  if (points.back().time < 1 - kAtTheEnd) points.push_back({1, last});
}

SplinePoint Passing(double time, double distance, double speed) {
  return {time, {distance}, {speed}, {speed}};
}

std::shared_ptr<const Spline> Hermite(const std::vector<SplinePoint>& points) {
  return std::make_shared<const Spline>(points,
                                        SplineOptions{Interpolation::kCubic});
}

}  // namespace

Pace Pace::FromDistances(std::vector<PacePoint> points) {
  ReachBothEnds(points, 0, 1);
  const auto width = [&](size_t span) {
    return points[span + 1].time - points[span].time;
  };
  const auto slope = [&](size_t span) {
    return (points[span + 1].value - points[span].value) / width(span);
  };
  std::vector<SplinePoint> curve;
  curve.reserve(points.size());
  for (size_t i = 0; i < points.size(); ++i) {
    const size_t before = i > 0 ? i - 1 : i;
    const size_t after = i + 1 < points.size() ? i : i - 1;
    curve.push_back(Passing(points[i].time, points[i].value,
                            MonotoneSlope(slope(before), width(before),
                                          slope(after), width(after))));
  }
  Pace pace;
  pace.distance_ = Hermite(curve);
  return pace;
}

// The distance is piecewise quadratic, which Hermite spans give exactly.
Pace Pace::FromVelocities(std::vector<PacePoint> points) {
  ReachBothEnds(points, points.front().value, points.back().value);
  std::vector<double> covered(points.size());
  for (size_t i = 1; i < points.size(); ++i) {
    covered[i] = covered[i - 1] + (points[i].time - points[i - 1].time) *
                                      (points[i].value + points[i - 1].value) /
                                      2;
  }
  std::vector<SplinePoint> curve;
  curve.reserve(points.size());
  for (size_t i = 0; i < points.size(); ++i) {
    curve.push_back(Passing(points[i].time, covered[i] / covered.back(),
                            points[i].value / covered.back()));
  }
  Pace pace;
  pace.distance_ = Hermite(curve);
  return pace;
}

Progress Pace::At(double time) const {
  if (!distance_) return ease_.At(time);
  const SplineSample sample = distance_->At(time);
  return {sample.value[0], sample.first[0]};
}

}  // namespace kinema
