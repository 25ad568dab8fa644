#include "core/motion/jump.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace kinema {
namespace {

double Gap(const Numbers& a, const Numbers& b, bool rotations) {
  double apart = 0, opposed = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    apart = std::max(apart, std::abs(a[i] - b[i]));
    opposed = std::max(opposed, std::abs(a[i] + b[i]));
  }
  return rotations ? std::min(apart, opposed) : apart;
}

}  // namespace

// Halves the interval toward the larger change. Smooth motion shrinks with it,
// and is mostly told at the first halving; a jump does not.
bool JumpsBetween(absl::FunctionRef<Numbers(double)> value_at, double from,
                  double to, bool rotations, bool steps) {
  constexpr int kHalvings = 20;
  Numbers first = value_at(from), last = value_at(to);
  const double most = 0.6 * Gap(first, last, rotations);
  if (!(most > 1e-9)) return false;
  for (int i = 0; i < kHalvings && !steps; ++i) {
    const double middle = (from + to) / 2;
    const Numbers between = value_at(middle);
    const double early = Gap(first, between, rotations);
    const double late = Gap(between, last, rotations);
    if (!(std::max(early, late) > most)) return false;
    (early > late ? to : from) = middle;
    (early > late ? last : first) = between;
  }
  return true;
}

}  // namespace kinema
