#ifndef KINEMA_CORE_BASE_SMOOTH_STEP_H_
#define KINEMA_CORE_BASE_SMOOTH_STEP_H_

#include <algorithm>
#include <concepts>

namespace kinema {

// From 0 to 1 as `share` is, and level at both ends and beyond.
template <std::floating_point T>
constexpr T SmoothStep(T share) {
  share = std::clamp<T>(share, 0, 1);
  return share * share * (3 - 2 * share);
}

}  // namespace kinema

#endif  // KINEMA_CORE_BASE_SMOOTH_STEP_H_
