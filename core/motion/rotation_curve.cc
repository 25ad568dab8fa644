#include "core/motion/rotation_curve.h"

#include <array>

#include "core/motion/quaternion.h"
#include "core/motion/rotation_matrix.h"

namespace kinema {
namespace {

using Points = std::span<const SplinePoint>;
using quaternion::Slerp;
using quaternion::Turned;

// The point in other coordinates. `tangent` is the derivative of `value`.
template <typename ValueMap, typename TangentMap>
SplinePoint Mapped(SplinePoint point, ValueMap value, TangentMap tangent) {
  point.value = value(point.value);
  point.in_tangent = tangent(point.in_tangent);
  point.out_tangent = tangent(point.out_tangent);
  if (point.in_handle) point.in_handle = value(*point.in_handle);
  if (point.out_handle) point.out_handle = value(*point.out_handle);
  return point;
}

SplinePoint Negated(const SplinePoint& point) {
  const auto negate = [](const Numbers& q) { return -1 * q; };
  return Mapped(point, negate, negate);
}

// Shoemake, "Animating Rotation with Quaternion Curves", 1985. The ends of each
// span, and the angular velocities there, are those of the unrolled spline.
class SphericalCurve : public RotationCurve {
 public:
  SphericalCurve(Points points, const SplineOptions& options)
      : straight_(options.interpolation == Interpolation::kLinear) {
    const std::vector<SplinePoint> unrolled = UnrollRotations(points);
    const Spline flat(unrolled, options);
    spans_.reserve(flat.span_count());
    for (size_t i = 0; i < flat.span_count(); ++i) {
      const double start = points[i].knot, width = points[i + 1].knot - start;
      const SplineSample a = flat.InSpan(i, start);
      const SplineSample b = flat.InSpan(i, points[i + 1].knot);
      const Numbers from = Turned(points[i].value, a.value - unrolled[i].value);
      const Numbers to =
          Turned(points[i + 1].value, b.value - unrolled[i + 1].value);
      spans_.push_back({start,
                        width,
                        {from, Turned(from, (width / 3) * a.first),
                         Turned(to, (-width / 3) * b.first), to}});
    }
  }

  Numbers InSpan(size_t span, double parameter) const override {
    const double u = (parameter - spans_[span].start) / spans_[span].width;
    std::array<Numbers, 4> controls = spans_[span].controls;
    if (straight_) return Slerp(controls.front(), controls.back(), u);
    for (size_t count = controls.size() - 1; count > 0; --count) {
      for (size_t i = 0; i < count; ++i) {
        controls[i] = Slerp(controls[i], controls[i + 1], u);
      }
    }
    return controls.front();
  }

 private:
  struct Span {
    double start, width;
    std::array<Numbers, 4> controls;
  };

  bool straight_;
  std::vector<Span> spans_;
};

// After a whole turn a quaternion is its own negative, and only a second lap
// brings it back.
Spline QuaternionSpline(Points points, const SplineOptions& options) {
  const SplinePoint &first = points.front(), &last = points.back();
  if (!options.closed || Inner(first.value, last.value) > 0) {
    return {points, options};
  }
  std::vector<SplinePoint> laps(points.begin(), points.end());
  const SplinePoint again = Negated(first);
  SplinePoint& seam = laps.back();
  seam.corner = seam.corner || again.corner;
  seam.out_tangent = again.out_tangent;
  if (again.out_handle) seam.out_handle = again.out_handle;
  if (!seam.in_handle) seam.in_handle = again.in_handle;
  for (const SplinePoint& point : points.subspan(1)) {
    laps.push_back(Negated(point));
    laps.back().knot += last.knot - first.knot;
  }
  return {laps, options};
}

class NlerpCurve : public RotationCurve {
 public:
  NlerpCurve(Points points, const SplineOptions& options)
      : spline_(QuaternionSpline(points, options)) {}

  Numbers InSpan(size_t span, double parameter) const override {
    return quaternion::Unit(spline_.InSpan(span, parameter).value);
  }

 private:
  Spline spline_;
};

class EulerCurve : public RotationCurve {
 public:
  EulerCurve(Points points, const SplineOptions& options, const AngleForm& form)
      : degrees_(points, options), form_(form) {}

  Numbers InSpan(size_t span, double parameter) const override {
    return form_.ToQuaternion(degrees_.InSpan(span, parameter).value);
  }

 private:
  Spline degrees_;
  AngleForm form_;
};

Spline MatrixRowSpline(Points points, const SplineOptions& options, int row) {
  const auto row_of = [row](const Numbers& q) { return ToMatrix(q)[row]; };
  std::vector<SplinePoint> rows;
  rows.reserve(points.size());
  for (const SplinePoint& point : points) {
    // The row is quadratic, so a central difference of any size is exact.
    rows.push_back(Mapped(point, row_of, [&](const Numbers& rate) {
      return 0.5 * (row_of(point.value + rate) - row_of(point.value - rate));
    }));
  }
  return {rows, options};
}

class MatrixCurve : public RotationCurve {
 public:
  MatrixCurve(Points points, const SplineOptions& options)
      : rows_{MatrixRowSpline(points, options, 0),
              MatrixRowSpline(points, options, 1),
              MatrixRowSpline(points, options, 2)} {}

  Numbers InSpan(size_t span, double parameter) const override {
    return NearestRotation({rows_[0].InSpan(span, parameter).value,
                            rows_[1].InSpan(span, parameter).value,
                            rows_[2].InSpan(span, parameter).value});
  }

 private:
  std::array<Spline, 3> rows_;
};

}  // namespace

std::shared_ptr<const RotationCurve> MakeRotationCurve(
    Points points, const SplineOptions& options, RotationMethod method,
    const AngleForm& form) {
  switch (method) {
    case RotationMethod::kNlerp:
      return std::make_shared<NlerpCurve>(points, options);
    case RotationMethod::kEuler:
      return std::make_shared<EulerCurve>(points, options, form);
    case RotationMethod::kMatrix:
      return std::make_shared<MatrixCurve>(points, options);
    case RotationMethod::kSpherical:
      break;
  }
  return std::make_shared<SphericalCurve>(points, options);
}

void AlignRotations(std::span<SplinePoint> points) {
  for (size_t i = 0; i < points.size(); ++i) {
    SplinePoint& point = points[i];
    if (i > 0 && Inner(points[i - 1].value, point.value) < 0) {
      point = Negated(point);
    }
    point = Mapped(
        point,
        [&](const Numbers& q) { return quaternion::Facing(point.value, q); },
        [](const Numbers& rate) { return rate; });
  }
}

std::vector<SplinePoint> UnrollRotations(Points points) {
  std::vector<SplinePoint> unrolled;
  unrolled.reserve(points.size());
  Numbers place = {};
  for (size_t i = 0; i < points.size(); ++i) {
    const Numbers& q = points[i].value;
    if (i > 0) place = place + quaternion::Turn(points[i - 1].value, q);
    unrolled.push_back(Mapped(
        points[i],
        [&](const Numbers& near) { return place + quaternion::Turn(q, near); },
        [&](const Numbers& rate) {
          Numbers own = quaternion::Product(quaternion::Inverse(q), rate);
          own[3] = 0;
          return own;
        }));
  }
  return unrolled;
}

}  // namespace kinema
