#include "core/animation/playback.h"

namespace kinema {

bool Source::Blend(const Mixing& now, std::span<const Cursor> cursors,
                   float weight, Pose& pose) const {
  if (weight >= 1) return Show(now, cursors, pose);
  const SparePoses::Copy over(now.spares, pose);
  const bool jumped = Show(now, cursors, *over);
  BlendPose(*over, weight, {}, pose);
  return jumped;
}

void ShortenTo(double step, const Moment& now, Stretch& stretch) {
  const double share = step - (now.step - 1);
  if (share > stretch.from + kSameStep && share < stretch.to - kSameStep) {
    stretch.to = share;
  }
}

}  // namespace kinema
