#include "core/motion/smoothing.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/motion/quaternion.h"
#include "core/motion/rotation_curve.h"

namespace kinema {
namespace {

using Points = std::span<const SplinePoint>;

// What a polynomial through its neighbours says of one point of a run.
struct Prediction {
  // Of the neighbours from `first` to `last`; the point's own is zero.
  std::array<double, 5> weights = {};
  int first = 0, last = 0;
  // The sum of their squares: how much of the neighbours' noise it carries.
  double noise_gain = 0;
  // From the point to the polynomial.
  Numbers miss = {};
};

// The neighbours are taken as evenly from both sides as the run allows. A
// parabola can lean either way, so two are averaged.
Prediction Predict(Points run, int point, int degree) {
  const int latest = static_cast<int>(run.size()) - degree - 2;
  const int early = std::clamp(point - (degree + 2) / 2, 0, latest);
  const int late = std::clamp(point - (degree + 1) / 2, 0, latest);
  Prediction result = {.first = early, .last = late + degree + 1};
  for (const int first : {early, late}) {
    const int last = first + degree + 1;
    for (int i = first; i <= last; ++i) {
      if (i == point) continue;
      double weight = 0.5;
      for (int j = first; j <= last; ++j) {
        if (j == i || j == point) continue;
        weight *= (run[point].knot - run[j].knot) / (run[i].knot - run[j].knot);
      }
      result.weights[i - early] += weight;
    }
  }
  for (int i = result.first; i <= result.last; ++i) {
    const double weight = result.weights[i - early];
    result.miss = result.miss + weight * (run[i].value - run[point].value);
    result.noise_gain += weight * weight;
  }
  return result;
}

bool IsBunched(Points run) {
  constexpr double kMostRatio = 4;
  for (size_t i = 2; i < run.size(); ++i) {
    const double before = run[i - 1].knot - run[i - 2].knot;
    const double after = run[i].knot - run[i - 1].knot;
    if (before > kMostRatio * after || after > kMostRatio * before) return true;
  }
  return false;
}

// Through lopsided neighbours the polynomial is noisier than the point, which
// then moves only as far as leaves it the least noise.
void ShiftHalfWay(Points run, int degree, std::span<Numbers> shifts) {
  for (int i = 1; std::cmp_less(i + 1, run.size()); ++i) {
    const Prediction prediction = Predict(run, i, degree);
    shifts[i] = prediction.miss / (1 + std::max(1.0, prediction.noise_gain));
  }
}

// Noise between close points reads as a steep slope, which moving half-way
// would spread. Here each point and its neighbours in turn make the least
// change that puts them on one polynomial: a projection, which cannot magnify
// noise.
void ShiftTogether(Points run, int degree, std::span<Numbers> shifts) {
  std::vector<SplinePoint> moved(run.begin(), run.end());
  const int last = static_cast<int>(run.size()) - 1;
  for (int i = 1; i < last; ++i) {
    const Prediction prediction = Predict(moved, i, degree);
    const Numbers step = prediction.miss / (1 + prediction.noise_gain);
    for (int j = std::max(1, prediction.first);
         j <= std::min(last - 1, prediction.last); ++j) {
      const double share =
          j == i ? 1 : -prediction.weights[j - prediction.first];
      shifts[j] = shifts[j] + share * step;
      moved[j].value = run[j].value + shifts[j];
    }
  }
}

// How far one pass moves each point.
std::vector<Numbers> Shifts(Points points, int degree) {
  std::vector<Numbers> shifts(points.size());
  size_t first = 0;
  for (size_t last = 1; last < points.size(); ++last) {
    if (!points[last].corner && last + 1 < points.size()) continue;
    const Points run = points.subspan(first, last - first + 1);
    if (std::cmp_greater(last - first, degree)) {
      const auto shift =
          degree > 1 && IsBunched(run) ? ShiftTogether : ShiftHalfWay;
      shift(run, degree, std::span(shifts).subspan(first));
    }
    first = last;
  }
  return shifts;
}

}  // namespace

void Smooth(std::span<SplinePoint> points, Smoothing smoothing) {
  for (int pass = 0; pass < smoothing.passes; ++pass) {
    const std::vector<Numbers> shifts = Shifts(points, smoothing.degree);
    for (size_t i = 0; i < points.size(); ++i) {
      SplinePoint& point = points[i];
      point.value = point.value + shifts[i];
      if (point.in_handle) point.in_handle = *point.in_handle + shifts[i];
      if (point.out_handle) point.out_handle = *point.out_handle + shifts[i];
    }
  }
}

void SmoothRotations(std::span<SplinePoint> points, Smoothing smoothing) {
  for (int pass = 0; pass < smoothing.passes; ++pass) {
    const std::vector<Numbers> shifts =
        Shifts(UnrollRotations(points), smoothing.degree);
    for (size_t i = 0; i < points.size(); ++i) {
      SplinePoint& point = points[i];
      const auto turn = [&](Numbers& q) {
        q = quaternion::Turned(q, shifts[i]);
      };
      turn(point.value);
      turn(point.in_tangent);
      turn(point.out_tangent);
      if (point.in_handle) turn(*point.in_handle);
      if (point.out_handle) turn(*point.out_handle);
    }
    AlignRotations(points);
  }
}

}  // namespace kinema
