// The State of a rule that looks back one step.

#ifndef KINEMA_CORE_FIGURE_MEMORY_H_
#define KINEMA_CORE_FIGURE_MEMORY_H_

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/world/system.h"

namespace kinema::figure {

// A rule runs again at the same step after an edit, so each run starts from
// what the step before left. A Record is made of floats, and has a `kName`.
template <typename Record>
struct Memory {
  static constexpr std::string_view kName = Record::kName;

  Memory(int64_t start, size_t count)
      : first_step(start), step(start), before(count), now(count) {}

  void Fields(FieldVisitor& visit) {
    visit("first_step", first_step);
    visit("step", step);
    visit("before", std::span(before));
    visit("now", std::span(now));
  }

  // Makes `now` as the last step left it, and returns the seconds since: 0 at
  // the node's first step.
  float Begin(const Posing& posing) {
    if (std::exchange(step, posing.state.step) != posing.state.step)
      before = now;
    now = before;
    return step == first_step
               ? 0
               : static_cast<float>(1 / posing.model.settings().rate);
  }

  bool IsSound() const {
    const auto is_finite = [](const Record& record) {
      return std::ranges::all_of(
          std::bit_cast<std::array<float, kFloatsIn<Record>>>(record),
          [](float number) { return std::isfinite(number); });
    };
    return std::ranges::all_of(before, is_finite) &&
           std::ranges::all_of(now, is_finite);
  }

  int64_t first_step, step;
  std::vector<Record> before, now;
};

// The share of the way to its goal that something goes which lags by `lag`
// seconds.
inline float Easing(float seconds, float lag) {
  return 1 - std::exp(-seconds / lag);
}

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_MEMORY_H_
