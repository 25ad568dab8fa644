#include "core/animation/layer.h"

#include <algorithm>
#include <cmath>

namespace kinema {
namespace {

// Whether the layer came or went in the last step, with no fade.
bool IsCut(const Timing& timing, double age) {
  const bool just_joined = age + timing.delay < 1 - kSameStep;
  return timing.fade == 0 && !just_joined &&
         timing.PresenceAt(age) != timing.PresenceAt(age - 1);
}

}  // namespace

void Layer::Start(double step, double phase, std::span<Cursor> cursors) const {
  std::ranges::fill(cursors, Cursor());
  cursors[0].began = step + timing.delay;
  source->Start(phase, cursors);
}

RootTravel Layer::TravelOver(const Mixing& now, Stretch stretch,
                             const RootTravel& under,
                             std::span<const Cursor> cursors) const {
  const double age = now.step - 1 + stretch.middle() - cursors[0].began;
  const double share =
      timing.PresenceAt(age) * std::lerp(cursors[0].weight,
                                         double{now.values.Get(weight)},
                                         stretch.middle());
  if (!travels || share == 0) return under;
  return Lerp(under, source->TravelOver(now, stretch, under, cursors), share);
}

void Layer::Shorten(const Moment& now, std::span<const Cursor> cursors,
                    Stretch& stretch) const {
  for (const double age : {0.0, timing.length}) {
    ShortenTo(cursors[0].began + age, now, stretch);
    ShortenTo(cursors[0].began + age + timing.fade, now, stretch);
  }
  source->Shorten(now, cursors, stretch);
}

void Layer::Settle(const Mixing& now, std::span<Cursor> cursors) const {
  cursors[0].weight = now.values.Get(weight);
  source->Settle(now, cursors);
}

bool Layer::Show(const Mixing& now, std::span<const Cursor> cursors,
                 Pose& pose) const {
  const float full = now.values.Get(weight);
  if (full == 0) return false;
  const double age = now.step - cursors[0].began;
  const bool cut = IsCut(timing, age);
  const auto share = static_cast<float>(full * timing.PresenceAt(age));
  if (share == 0) return cut;
  if (!additive && mask.is_whole()) {
    return source->Blend(now, cursors, share, pose) || cut;
  }
  const SparePoses::Copy over(now.spares, additive ? now.rest : pose);
  const bool jumped = source->Show(now, cursors, *over);
  if (additive) {
    const SparePoses::Copy first(now.spares, now.rest);
    finite().ShowFirstMoment(now, *first);
    AddToPose(*first, *over, share, mask, pose);
  } else {
    BlendPose(*over, share, mask, pose);
  }
  return jumped || cut;
}

}  // namespace kinema
