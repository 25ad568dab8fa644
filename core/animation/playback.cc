#include "core/animation/playback.h"

#include <algorithm>

namespace kinema {
namespace {

double BeginningOf(const Layer& layer, const PropertyValues& values) {
  const double offset = values.Get(layer.offset);
  return layer.from_end ? layer.end - offset : layer.start + offset;
}

double PlayedBy(const Playhead& playhead, int64_t step, double rate) {
  return playhead.seconds +
         playhead.speed * (static_cast<double>(step) - playhead.step) / rate;
}

}  // namespace

double Layer::TimeAt(const Playhead& playhead, const PropertyValues& values,
                     int64_t step, double rate) const {
  const double time =
      BeginningOf(*this, values) + PlayedBy(playhead, step, rate);
  // A loop's end is also its start, but this one has only just begun there.
  if (from_end && time == end) return end;
  return WrapTime(time, start, end, repeat);
}

Playhead Layer::WithNewSpeed(const Playhead& playhead,
                             const PropertyValues& values, int64_t step,
                             double rate) const {
  double played = PlayedBy(playhead, step, rate);
  if (repeat == Repeat::kHold) {
    // Time spent held at an end does not have to be played back. A negative
    // offset, which delays the clip, still has to be waited out.
    const double beginning = BeginningOf(*this, values);
    played = std::clamp(played, std::min(0.0, start - beginning),
                        std::max(0.0, end - beginning));
  }
  return {static_cast<double>(step), played, values.Get(speed)};
}

}  // namespace kinema
