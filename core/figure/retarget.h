// Moves a clip to a humanoid of other proportions, rest pose, axes and units.

#ifndef KINEMA_CORE_FIGURE_RETARGET_H_
#define KINEMA_CORE_FIGURE_RETARGET_H_

#include "core/figure/humanoid.h"
#include "core/rig/clip.h"
#include "core/rig/clip_keys.h"

namespace kinema::figure {

inline constexpr double kRetargetedKeysInASecond = 60;

struct RetargetSource {
  const Rig& rig;
  // With kLegRoles.
  RoleJoints joints;
  const Clip& clip;
  float duration = 0;
};

// In the frame in which it is tallest, unless it stands at rest.
Humanoid MeasureInClip(const RetargetSource& source);

// Bones point as the source's do, and the path is scaled by the length of the
// legs. With `plants_feet`, a heel or a ball that rests in the source stays
// put. Kovar, Schreiner and Gleicher, "Footskate Cleanup for Motion Capture
// Editing", 2002.
ClipKeys Retarget(const RetargetSource& source, const Humanoid& target,
                  const Pose& rest, bool plants_feet);

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_RETARGET_H_
