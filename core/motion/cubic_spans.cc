#include "core/motion/cubic_spans.h"

#include <cmath>
#include <cstddef>

#include "core/motion/number_math.h"

namespace kinema {
namespace {

// A point that the curve passes smoothly, by the spans to either side.
struct Join {
  size_t before, after;
};

// The straight lines between the points. Splines are built from these
// differences alone, so a closed one need not end on its first value.
struct Polygon {
  Polygon(std::span<const SplinePoint> points, bool closed) {
    const size_t spans = points.size() - 1;
    seamless = closed && !points.front().corner && !points.back().corner;
    if (seamless) joins.push_back({spans - 1, 0});
    for (size_t i = 0; i < spans; ++i) {
      widths.push_back(points[i + 1].knot - points[i].knot);
      chords.push_back(points[i + 1].value - points[i].value);
      if (i > 0 && !points[i].corner) joins.push_back({i - 1, i});
    }
  }

  Numbers Slope(size_t span) const { return chords[span] / widths[span]; }

  bool seamless;
  std::vector<double> widths;
  std::vector<Numbers> chords;
  std::vector<Join> joins;
};

using Spans = std::span<CubicSpan>;

// Its shape depends on the values alone; knots only say how long spans take.
void ShapeCatmullRom(const Polygon& polygon, Spans spans) {
  for (const auto [before, after] : polygon.joins) {
    spans[before].arriving = spans[after].leaving =
        0.5 * (polygon.chords[before] + polygon.chords[after]);
  }
}

void ShapeCardinal(const Polygon& polygon, double tension, Spans spans) {
  for (const auto [before, after] : polygon.joins) {
    const Numbers slope = (polygon.chords[before] + polygon.chords[after]) /
                          (polygon.widths[before] + polygon.widths[after]);
    spans[before].arriving = polygon.widths[before] * slope;
    spans[after].leaving = polygon.widths[after] * slope;
  }
  for (CubicSpan& span : spans) {
    span.leaving = (1 - tension) * span.leaving;
    span.arriving = (1 - tension) * span.arriving;
  }
}

// Yuksel, Schaefer and Keyser, "Parameterization and Applications of
// Catmull-Rom Curves", 2011. The spline has knots of its own, and a monotone
// cubic from the points' knots to those keeps its velocity continuous.
void ShapeCentripetal(const Polygon& polygon, Spans spans) {
  for (const auto [before, after] : polygon.joins) {
    const double a = std::sqrt(Norm(polygon.chords[before]));
    const double b = std::sqrt(Norm(polygon.chords[after]));
    if (a == 0 || b == 0) {
      spans[before].arriving_pace = spans[after].leaving_pace = 0;
      continue;
    }
    const Numbers slope =
        ((b / a) * polygon.chords[before] + (a / b) * polygon.chords[after]) /
        (a + b);
    spans[before].arriving = a * slope;
    spans[after].leaving = b * slope;
    const double rate_before = a / polygon.widths[before];
    const double rate_after = b / polygon.widths[after];
    const double rate = MonotoneSlope(rate_before, polygon.widths[before],
                                      rate_after, polygon.widths[after]);
    spans[before].arriving_pace = rate / rate_before;
    spans[after].leaving_pace = rate / rate_after;
  }
}

// The second derivative at each point, which is zero at corners and open ends.
// The tridiagonal system is solved in terms of the one at the seam.
std::vector<Numbers> NaturalAccelerations(const Polygon& polygon) {
  const size_t last = polygon.widths.size();
  // Each is `own + of_seam * seam + of_next * next`.
  std::vector<Numbers> own(last + 1);
  std::vector<double> of_seam(last + 1), of_next(last + 1);
  of_seam.front() = of_seam.back() = 1;
  for (const auto [before, i] : polygon.joins) {
    if (i == 0) continue;
    const double a = polygon.widths[before], b = polygon.widths[i];
    const double pivot = 2 * (a + b) + a * of_next[before];
    own[i] =
        (6 * (polygon.Slope(i) - polygon.Slope(before)) - a * own[before]) /
        pivot;
    of_seam[i] = -a * of_seam[before] / pivot;
    of_next[i] = -b / pivot;
  }
  for (size_t i = last - 1; i > 0; --i) {
    own[i] = own[i] + of_next[i] * own[i + 1];
    of_seam[i] += of_next[i] * of_seam[i + 1];
  }
  if (!polygon.seamless) return own;

  const double a = polygon.widths.back(), b = polygon.widths.front();
  const Numbers seam = (6 * (polygon.Slope(0) - polygon.Slope(last - 1)) -
                        a * own[last - 1] - b * own[1]) /
                       (2 * (a + b) + a * of_seam[last - 1] + b * of_seam[1]);
  for (size_t i = 0; i <= last; ++i) own[i] = own[i] + of_seam[i] * seam;
  return own;
}

void ShapeNatural(const Polygon& polygon, Spans spans) {
  const std::vector<Numbers> second = NaturalAccelerations(polygon);
  for (size_t i = 0; i < spans.size(); ++i) {
    const double sixth = polygon.widths[i] * polygon.widths[i] / 6;
    spans[i].leaving =
        polygon.chords[i] - sixth * (2 * second[i] + second[i + 1]);
    spans[i].arriving =
        polygon.chords[i] + sixth * (second[i] + 2 * second[i + 1]);
  }
}

// Böhm's construction of the Bézier points. An open end acts as if the polygon
// went on in its mirror image, which puts the curve through it.
void ShapeBSpline(const Polygon& polygon, Spans spans) {
  std::vector<double> previous = polygon.widths, next = polygon.widths;
  for (const auto [before, after] : polygon.joins) {
    previous[after] = polygon.widths[before];
    next[before] = polygon.widths[after];
  }
  for (size_t i = 0; i < spans.size(); ++i) {
    const double reach = previous[i] + polygon.widths[i] + next[i];
    spans[i].leaving = (3 * previous[i] / reach) * polygon.chords[i];
    spans[i].arriving = (3 * next[i] / reach) * polygon.chords[i];
  }
  for (const auto [before, after] : polygon.joins) {
    CubicSpan &in = spans[before], &out = spans[after];
    const double share = polygon.widths[before] /
                         (polygon.widths[before] + polygon.widths[after]);
    const Numbers across = in.arriving + out.leaving;
    const Numbers shift = (share * across - in.arriving) / 3;
    in.to = in.to + shift;
    out.from = out.from + shift;
    in.arriving = share * across;
    out.leaving = (1 - share) * across;
  }
}

void ShapeBezier(const Polygon& polygon, std::span<const SplinePoint> points,
                 Spans spans) {
  ShapeCardinal(polygon, 0, spans);
  // The outer handle of an end has no span, so it speaks through its mirror.
  const SplinePoint &first = points.front(), &last = points.back();
  const bool has_start = first.in_handle.has_value();
  const bool has_end = last.out_handle.has_value();
  if (has_start) spans.front().leaving = 3 * (first.value - *first.in_handle);
  if (has_end) spans.back().arriving = 3 * (*last.out_handle - last.value);
  for (size_t i = 0; i < spans.size(); ++i) {
    const SplinePoint &from = points[i], &to = points[i + 1];
    if (from.out_handle) spans[i].leaving = 3 * (*from.out_handle - from.value);
    if (to.in_handle) spans[i].arriving = 3 * (to.value - *to.in_handle);
  }
  for (const auto [before, after] : polygon.joins) {
    const bool has_in = points[before + 1].in_handle || (after == 0 && has_end);
    const bool has_out = points[after].out_handle || (after == 0 && has_start);
    const double ratio = polygon.widths[after] / polygon.widths[before];
    if (has_in && !has_out) {
      spans[after].leaving = ratio * spans[before].arriving;
    } else if (has_out && !has_in) {
      spans[before].arriving = spans[after].leaving / ratio;
    }
  }
}

void ShapeHermite(const Polygon& polygon, std::span<const SplinePoint> points,
                  Spans spans) {
  for (size_t i = 0; i < spans.size(); ++i) {
    spans[i].leaving = polygon.widths[i] * points[i].out_tangent;
    spans[i].arriving = polygon.widths[i] * points[i + 1].in_tangent;
  }
}

}  // namespace

SplineSample CubicSpan::At(double u) const {
  const double early = leaving_pace - 1, late = arriving_pace - 1;
  const double w = u + u * (1 - u) * ((1 - u) * early - u * late);
  const double dw = 1 + (1 - u) * (1 - 3 * u) * early + u * (3 * u - 2) * late;
  const double ddw = (6 * u - 4) * early + (6 * u - 2) * late;

  const Numbers chord = to - from;
  const Numbers square = 3 * chord - 2 * leaving - arriving;
  const Numbers cube = leaving + arriving - 2 * chord;
  const Numbers first = leaving + w * (2 * square + (3 * w) * cube);
  return {.value = u == 1 ? to : from + w * (leaving + w * (square + w * cube)),
          .first = dw * first,
          .second = (dw * dw) * (2 * square + (6 * w) * cube) + ddw * first};
}

std::vector<CubicSpan> MakeCubicSpans(std::span<const SplinePoint> points,
                                      Interpolation interpolation, bool closed,
                                      double tension) {
  const Polygon polygon(points, closed);
  std::vector<CubicSpan> spans(polygon.chords.size());
  for (size_t i = 0; i < spans.size(); ++i) {
    spans[i] = {points[i].value, points[i + 1].value, polygon.chords[i],
                polygon.chords[i]};
  }
  switch (interpolation) {
    case Interpolation::kCatmullRom:
      ShapeCatmullRom(polygon, spans);
      break;
    case Interpolation::kCubic:
      ShapeHermite(polygon, points, spans);
      break;
    case Interpolation::kCentripetal:
      ShapeCentripetal(polygon, spans);
      break;
    case Interpolation::kCardinal:
      ShapeCardinal(polygon, tension, spans);
      break;
    case Interpolation::kNatural:
      ShapeNatural(polygon, spans);
      break;
    case Interpolation::kBezier:
      ShapeBezier(polygon, points, spans);
      break;
    case Interpolation::kBSpline:
      ShapeBSpline(polygon, spans);
      break;
    case Interpolation::kStep:
    case Interpolation::kLinear:
    case Interpolation::kLagrange:
      break;
  }
  return spans;
}

double MonotoneSlope(double slope_before, double width_before,
                     double slope_after, double width_after) {
  if (slope_before * slope_after <= 0) return 0;
  const double a = width_before + 2 * width_after;
  const double b = 2 * width_before + width_after;
  return (a + b) / (a / slope_before + b / slope_after);
}

}  // namespace kinema
