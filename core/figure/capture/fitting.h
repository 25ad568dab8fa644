// From markers to skeletons, poses and the weights of morph targets.

#ifndef KINEMA_CORE_FIGURE_CAPTURE_FITTING_H_
#define KINEMA_CORE_FIGURE_CAPTURE_FITTING_H_

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/base/status.h"
#include "core/rig/marker_take.h"
#include "core/rig/pose.h"

namespace kinema::figure {

// In the space of its joint.
struct WornMarker {
  Vec3 At(std::span<const Affine> placed,
          std::span<const float> morph_weights) const;

  // Among the take's.
  int label = 0;
  int joint = 0;
  Vec3 offset;
  // How each morph target moves it, by the first index of the target's name.
  std::vector<std::pair<int, Vec3>> morphs;
};

// `positions` are in the model's space at rest. A marker on the skin moves with
// its nearest vertex's morph targets.
void PutOn(const Rig& rig, std::span<const Vec3> positions,
           std::span<WornMarker> markers);

// The number of things that a fit solves for.
size_t CountUnknowns(const Skeleton& skeleton,
                     std::span<const WornMarker> markers);

struct FittedTake {
  ClipKeys clip;
  // The root mean square of the distances that are left, in metres.
  float miss = 0;
};

// The least squares of each frame, starting from the last. Lu and O'Connor,
// "Bone Position Estimation from Skin Marker Co-ordinates Using Global
// Optimisation with Joint Constraints", 1999. All the markers' joints have one
// ancestor.
FittedTake FitPoses(const Rig& rig, std::span<const WornMarker> markers,
                    const MarkerTake& take);

struct MarkedSegment {
  std::string name;
  int parent = kNoJoint;
  std::vector<int> labels;
};

// A joint for each segment, at the point that stays most nearly put in it and
// its parent. O'Brien, Bodenheimer, Brostow and Hodgins, "Automatic Joint
// Parameter Estimation from Magnetic Motion Capture Data", 2000.
absl::StatusOr<Skeleton> FitSkeleton(std::span<const MarkedSegment> segments,
                                     const MarkerTake& take,
                                     std::vector<WornMarker>& markers);

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_CAPTURE_FITTING_H_
