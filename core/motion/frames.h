// How a thing on a path is turned. A frame follows from the distance and the
// Steering alone, never from the way there.

#ifndef KINEMA_CORE_MOTION_FRAMES_H_
#define KINEMA_CORE_MOTION_FRAMES_H_

#include <cstdint>

#include "core/geometry/vec3d.h"

namespace kinema {

class Path;

// As the scene's `Orient` describes them.
enum class Orient : uint8_t {
  kNone,
  kRotationMinimizing,
  kFrenet,
  kFixedUp,
  kBanking,
  kSurface
};

// In the path's space.
struct Steering {
  Orient orient = Orient::kRotationMinimizing;
  Vec3d up = {0, 1, 0};
  // For banking: the strength of gravity, which acts against `up`, the speed
  // along the path, and the share of the balancing lean to take.
  double gravity = 0, speed = 0, bank = 1;
};

struct PathFrame {
  Vec3d position;
  // Of unit length, and at right angles.
  Vec3d nose, up;
};

// The path must have a length, and for kSurface a surface. Beyond its ends it
// goes straight on.
PathFrame FrameAt(const Path& path, double distance, const Steering& steering);

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_FRAMES_H_
