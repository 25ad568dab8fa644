#ifndef KINEMA_CORE_RIG_CLIP_SAMPLING_H_
#define KINEMA_CORE_RIG_CLIP_SAMPLING_H_

#include "core/rig/clip.h"
#include "core/rig/pose.h"

namespace kinema {

// Samples `clip` at `seconds` and moves `pose` toward the result by `weight`,
// from 0 to 1. Rotations go by slerp, the short way round. What the clip has no
// channel for stays as it is. The pose is of the rig that the clip was made
// for.
void BlendClip(const Clip& clip, double seconds, float weight, Pose& pose);

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_CLIP_SAMPLING_H_
