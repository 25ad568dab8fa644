// The weights of a row of evenly spaced control points.

#ifndef KINEMA_CORE_DEFORM_BASIS_H_
#define KINEMA_CORE_DEFORM_BASIS_H_

#include <algorithm>
#include <array>
#include <cstdint>

namespace kinema::deform {

enum class Basis : uint8_t { kLinear, kBezier, kBSpline };

inline constexpr int kMostBezierPoints = 16;

// Those of points `first` onward.
struct RowWeights {
  int first = 0, count = 1;
  std::array<float, kMostBezierPoints> weights;
};

// The uniform cubic B-spline's, at `t` of the way through a span.
inline std::array<float, 4> CubicWeights(float t) {
  const float s = 1 - t;
  return {s * s * s / 6, (4 + t * t * (3 * t - 6)) / 6,
          (4 + s * s * (3 * s - 6)) / 6, t * t * t / 6};
}

// `share` runs from 0 at the first point to 1 at the last. Every basis gives
// back a straight, even row, and passes through its ends.
inline void WeighRow(Basis basis, int points, float share, RowWeights& row) {
  std::array<float, kMostBezierPoints>& w = row.weights;
  row.first = 0;
  row.count = points;
  w[0] = 1;
  if (points == 1) return;
  if (basis == Basis::kBezier) {
    for (int degree = 1; degree < points; ++degree) {
      w[degree] = 0;
      for (int i = degree; i > 0; --i) w[i] += (w[i - 1] - w[i]) * share;
      w[0] *= 1 - share;
    }
    return;
  }
  const float along = share * static_cast<float>(points - 1);
  const int span = std::min(static_cast<int>(along), points - 2);
  const float t = along - static_cast<float>(span);
  std::array<float, 4> four = {0, 1 - t, t, 0};
  const bool has_before = basis == Basis::kBSpline && span > 0;
  const bool has_after = basis == Basis::kBSpline && span + 2 < points;
  if (basis == Basis::kBSpline) four = CubicWeights(t);
  // A point beyond an end mirrors the one before that end.
  const float before = has_before ? 0 : four[0],
              after = has_after ? 0 : four[3];
  four[1] += 2 * before - after;
  four[2] += 2 * after - before;
  row.first = span - (has_before ? 1 : 0);
  row.count = 2 + (has_before ? 1 : 0) + (has_after ? 1 : 0);
  std::copy_n(four.begin() + (has_before ? 0 : 1), row.count, w.begin());
}

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_BASIS_H_
