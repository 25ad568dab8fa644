// Numbers as a vector of four dimensions.

#ifndef KINEMA_CORE_MOTION_NUMBER_MATH_H_
#define KINEMA_CORE_MOTION_NUMBER_MATH_H_

#include <cmath>

#include "core/motion/numbers.h"

namespace kinema {

constexpr Numbers operator+(const Numbers& a, const Numbers& b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]};
}
constexpr Numbers operator-(const Numbers& a, const Numbers& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]};
}
constexpr Numbers operator*(double s, const Numbers& a) {
  return {s * a[0], s * a[1], s * a[2], s * a[3]};
}
constexpr Numbers operator/(const Numbers& a, double s) {
  return {a[0] / s, a[1] / s, a[2] / s, a[3] / s};
}
constexpr double Inner(const Numbers& a, const Numbers& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}
inline double Norm(const Numbers& a) { return std::sqrt(Inner(a, a)); }

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_NUMBER_MATH_H_
