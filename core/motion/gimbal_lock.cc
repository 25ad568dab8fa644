#include "core/motion/gimbal_lock.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <span>

namespace kinema {
namespace {

// Whether any angle from one to the other is near a multiple of 180.
bool PassesLock(double a, double b) {
  return std::floor((std::max(a, b) + kNearGimbalLock) / 180) >=
         std::ceil((std::min(a, b) - kNearGimbalLock) / 180);
}

}  // namespace

std::optional<size_t> FindGimbalLock(const Keys& degrees,
                                     const AngleForm& form) {
  constexpr int kSamplesPerSpan = 32;
  constexpr double kStill = 1e-3;
  const std::span<const double> times = degrees.times();
  const Numbers first = degrees.At(times.front());
  double previous = form.DegreesPastLock(first);
  std::bitset<3> changing;
  std::optional<size_t> found;
  for (size_t span = 0; span + 1 < times.size(); ++span) {
    for (int i = 1; i <= kSamplesPerSpan; ++i) {
      const Numbers angles =
          degrees.At(std::lerp(times[span], times[span + 1],
                               static_cast<double>(i) / kSamplesPerSpan));
      for (size_t n = 0; n < changing.size(); ++n) {
        if (std::abs(angles[n] - first[n]) > kStill) changing.set(n);
      }
      const double middle = form.DegreesPastLock(angles);
      if (!found && PassesLock(previous, middle)) found = span;
      if (found && changing.count() > 1) return found;
      previous = middle;
    }
  }
  return std::nullopt;
}

}  // namespace kinema
