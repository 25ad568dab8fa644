#include "core/motion/angle_form.h"

#include <cmath>
#include <numbers>
#include <utility>

#include "core/motion/quaternion.h"

namespace kinema {
namespace {

constexpr double kDegree = std::numbers::pi / 180;

Numbers AboutAxis(int axis, double degrees) {
  const double half = std::remainder(degrees, 720) * kDegree / 2;
  Numbers q = {0, 0, 0, std::cos(half)};
  q[axis] = std::sin(half);
  return q;
}

}  // namespace

AngleForm AngleForm::Euler(AxisOrder order) {
  AngleForm form;
  for (int i = 0; i < 3; ++i) {
    form.turns_[i] = {order[i], order[0] == order[2] ? i : order[i]};
  }
  return form;
}

// Turns about fixed axes are turns about moving ones, in reverse.
AngleForm AngleForm::Fixed(AxisOrder order) {
  AngleForm form = Euler(order);
  std::swap(form.turns_[0], form.turns_[2]);
  return form;
}

AngleForm AngleForm::YawPitchRoll() {
  AngleForm form;
  form.turns_ = {{{1, 0, 1}, {0, 1, -1}, {2, 2, 1}}};
  return form;
}

Numbers AngleForm::ToQuaternion(const Numbers& degrees) const {
  Numbers q = quaternion::kIdentity;
  for (const auto [axis, angle, sign] : turns_) {
    q = quaternion::Product(q, AboutAxis(axis, sign * degrees[angle]));
  }
  return q;
}

// A quarter turn about the middle axis makes any order one that repeats its
// first, whose quaternion shows the sum and difference of the outer angles.
Numbers AngleForm::ToDegrees(const Numbers& rotation,
                             const Numbers& near) const {
  constexpr double kLocked = 1e-6;
  const Turn &first = turns_[0], &middle = turns_[1], &last = turns_[2];
  const int i = first.axis, j = middle.axis, k = 3 - i - j;
  const int parity = (i + 1) % 3 == j ? 1 : -1;
  const double quarter = repeats_axis() ? 0 : 90;
  const int last_sign = last.sign * (repeats_axis() ? 1 : -parity);
  const Numbers q = quaternion::Product(rotation, AboutAxis(j, quarter));

  const double cosine = std::hypot(q[3], q[i]), sine = std::hypot(q[j], q[k]);
  const double tilt = 2 * std::atan2(sine, cosine) / kDegree;
  double half_sum = std::atan2(q[i], q[3]) / kDegree;
  double half_difference = std::atan2(parity * q[k], q[j]) / kDegree;
  // In gimbal lock one of them is free, and the last angle stays as it was.
  if (sine < kLocked) half_difference = half_sum - last_sign * near[last.angle];
  if (cosine < kLocked) {
    half_sum = half_difference + last_sign * near[last.angle];
  }

  const auto solution = [&](double flip, double signed_tilt) {
    Numbers degrees = {};
    degrees[first.angle] = first.sign * (half_sum + half_difference + flip);
    degrees[middle.angle] = middle.sign * (signed_tilt - quarter);
    degrees[last.angle] = last_sign * (half_sum - half_difference + flip);
    for (int n = 0; n < 3; ++n) {
      degrees[n] = near[n] + std::remainder(degrees[n] - near[n], 360);
    }
    return degrees;
  };
  const Numbers one = solution(0, tilt), other = solution(180, -tilt);
  return Norm(one - near) <= Norm(other - near) ? one : other;
}

double AngleForm::DegreesPastLock(const Numbers& degrees) const {
  return degrees[turns_[1].angle] - (repeats_axis() ? 0 : 90);
}

}  // namespace kinema
