#include "core/world/events.h"

#include <algorithm>

namespace kinema {

static_assert(sizeof(Event) == 72, "padding would put stray bytes in the hash");

void EventLog::Append(std::span<const Event> events) {
  if (events.empty()) return;
  // Dropping many at a time keeps the cost of moving the rest small.
  if (events_.size() > kLeastKept + kLeastKept / 4) {
    const int64_t first_kept = events_[events_.size() - kLeastKept].step;
    const auto kept =
        std::ranges::lower_bound(events_, first_kept, {}, &Event::step);
    if (kept != events_.begin()) forgotten_step_ = std::prev(kept)->step;
    events_.erase(events_.begin(), kept);
  }
  events_.insert(events_.end(), events.begin(), events.end());
}

std::span<const Event> EventLog::After(int64_t step) const {
  // Whatever their order, so that a restored log can be checked.
  if (step < 0) return events_;
  return {std::ranges::upper_bound(events_, step, {}, &Event::step),
          events_.end()};
}

}  // namespace kinema
