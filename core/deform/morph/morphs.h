// Turns one shape into another that has other vertices.

#ifndef KINEMA_CORE_DEFORM_MORPH_MORPHS_H_
#define KINEMA_CORE_DEFORM_MORPH_MORPHS_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "core/deform/sources.h"

namespace kinema::deform {

enum class MorphMethod : uint8_t {
  kSphere,
  kRays,
  kPatches,
  kSlices,
  kDistance
};

struct MorphPlan {
  MorphMethod method = MorphMethod::kSphere;
  Mesh target;
  Slot<float> amount;
  // Slices, or cells along the longest side.
  int resolution = 64;
  // That slices are taken along.
  int axis = 1;
};

// Whether the method makes a mesh of its own, as a source does.
inline bool Remeshes(MorphMethod method) {
  return method == MorphMethod::kSlices || method == MorphMethod::kDistance;
}

// Lays both on a sphere, and replaces `rest` by a mesh that has the edges of
// both.
DeformerOr BindMeshMorph(const MorphPlan& plan, Rest& rest, const Claim& claim);

absl::StatusOr<std::shared_ptr<const Source>> MakeRemeshingMorph(
    const MorphPlan& plan, const Mesh& start, const Claim& claim);

// A spot of one curve that becomes a spot of the other, by way of other places.
struct MovingPoint {
  // As shares of their lengths.
  float from = 0, to = 0;
  std::vector<Slot<Vec3>> via;
};

// Reeves, "Inbetweening for Computer Animation Utilizing Moving Point
// Constraints", 1981. The points ascend along both curves.
DeformerOr BindCurveMorph(const MorphPlan& plan,
                          std::vector<MovingPoint> moving, Rest& rest);

// Says which of the two shapes an error is about.
absl::Status AboutEnd(bool is_target, const absl::Status& status);

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_MORPH_MORPHS_H_
