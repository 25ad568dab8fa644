// The paths of a motion capture's markers.

#ifndef KINEMA_CORE_RIG_MARKER_TAKE_H_
#define KINEMA_CORE_RIG_MARKER_TAKE_H_

#include <limits>
#include <span>
#include <vector>

#include "core/rig/clip_keys.h"
#include "core/rig/rig.h"

namespace kinema {

// In metres. It has at least one marker and one frame.
struct MarkerTake {
  static constexpr Vec3 kUnseen =
      Vec3::All(std::numeric_limits<float>::quiet_NaN());

  size_t frame_count() const { return points.size() / labels.size(); }
  std::span<Vec3> Frame(size_t frame) {
    return std::span(points).subspan(frame * labels.size(), labels.size());
  }
  std::span<const Vec3> Frame(size_t frame) const {
    return std::span(points).subspan(frame * labels.size(), labels.size());
  }

  NameList labels;
  // Frames in a second.
  double rate = 60;
  // Frame by frame.
  std::vector<Vec3> points;
};

// Adds a root joint for each marker, which the clip moves. It carries a ball,
// if `radius` is positive, and is scaled to nothing while it is unseen. No
// label may be a joint's name.
void AddMarkers(const MarkerTake& take, float radius, Rig& rig, ClipKeys& clip);

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_MARKER_TAKE_H_
