#include "core/base/math.h"

#include <cmath>

namespace kinema {
namespace {

// The angle between two unit 4-vectors. Unlike acos of their dot product, this
// stays accurate when they are close.
float ArcBetween(Quat a, Quat b) {
  const Quat difference = a + -b;
  const Quat sum = a + b;
  return 2 * std::atan2(std::sqrt(Dot(difference, difference)),
                        std::sqrt(Dot(sum, sum)));
}

}  // namespace

Quat RotationBetween(Vec3 from, Vec3 to) {
  const Vec3 sum = from + to;
  if (SquaredLength(sum) < 1e-12F)
    return AxisAngle(Perpendiculars(from)[0], kPi);
  const Vec3 half = Normalized(sum);
  const Vec3 axis = Cross(from, half);
  return Normalized(Quat{axis.x, axis.y, axis.z, Dot(from, half)});
}

float AngleBetween(Quat a, Quat b) {
  return 2 * ArcBetween(a, Dot(a, b) < 0 ? -b : b);
}

Quat Slerp(Quat a, Quat b, float t) {
  if (Dot(a, b) < 0) b = -b;
  const float arc = ArcBetween(a, b);
  if (arc < 1e-3F) return Normalized(a * (1 - t) + b * t);
  return Normalized(a * std::sin((1 - t) * arc) + b * std::sin(t * arc));
}

float LinearToSrgb(float linear) {
  if (linear == 1) return 1;
  return linear <= 0.0031308F ? 12.92F * linear
                              : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

float SrgbToLinear(float srgb) {
  return srgb <= 0.04045F ? srgb / 12.92F
                          : std::pow((srgb + 0.055F) / 1.055F, 2.4F);
}

}  // namespace kinema
