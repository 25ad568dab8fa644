// Slow twins of the rig kernels: the textbook formulas in double precision,
// straight from a file's keys, rounded to floats only at the end.

#ifndef KINEMA_TESTS_CORE_RIG_TWINS_H_
#define KINEMA_TESTS_CORE_RIG_TWINS_H_

#include <span>
#include <vector>

#include "core/base/math.h"
#include "core/base/transform.h"
#include "core/rig/clip_keys.h"
#include "core/rig/rig.h"

namespace kinema::test {

struct TwinLayer {
  const ClipKeys* keys = nullptr;
  double seconds = 0;
  double weight = 1;
};

struct TwinPose {
  std::vector<Affine> joints;
  std::vector<float> morph_weights;
};

TwinPose PoseSlowly(const Rig& rig, const std::vector<TwinLayer>& layers);

struct TwinVertices {
  std::vector<Vec3> positions;
  // Right only where the joints keep angles.
  std::vector<Vec3> normals;
};

TwinVertices SkinSlowly(const Rig& rig, const TwinPose& pose,
                        const Affine& placement = {});

// The greatest distance between two that correspond. Infinite if the sizes
// differ or a number is NaN.
float WorstError(std::span<const Vec3> a, std::span<const Vec3> b);
float WorstError(std::span<const Affine> a, std::span<const Affine> b);
float WorstError(std::span<const float> a, std::span<const float> b);

}  // namespace kinema::test

#endif  // KINEMA_TESTS_CORE_RIG_TWINS_H_
