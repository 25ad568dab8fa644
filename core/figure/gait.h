// The timing of a gait and the path of a foot through it, for any speed and
// size.

#ifndef KINEMA_CORE_FIGURE_GAIT_H_
#define KINEMA_CORE_FIGURE_GAIT_H_

#include "core/figure/humanoid.h"

namespace kinema::figure {

// Figures of any size move alike at the same Froude number. Alexander, "The
// Gaits of Bipedal and Quadrupedal Animals", 1984. A phase is a share of the
// cycle, from a foot's landing.
struct GaitTiming {
  GaitTiming(float speed, float hip_height, float stride_factor);

  // Seconds for two steps.
  float cycle;
  // The phase at which a foot leaves the ground.
  float stance;
  // From 0 for a walk to 1 for a run.
  float run;
};

// In world space.
struct FootPose {
  using Scalar = float;

  Vec3 ankle;
  Quat foot, toes;
};

// A foot that rolls over its heel, its ball and its toes in turn, as `share` of
// the stance goes from 0 to 1. Perry, "Gait Analysis", 1992. `flat` is its
// ankle's place when it is flat, and `vigor` scales the roll.
FootPose Rolled(const Isometry& flat, const Sole& sole, float share, float run,
                float vigor);

// A foot on its way, as `share` of the swing goes from 0 to 1.
FootPose Swung(const FootPose& from, const FootPose& to, float share,
               float lift, float run);

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_GAIT_H_
