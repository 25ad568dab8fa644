// The loops over a mesh's vertices: morph targets and linear blend skinning.

#ifndef KINEMA_CORE_RIG_SKINNING_H_
#define KINEMA_CORE_RIG_SKINNING_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/base/math.h"
#include "core/rig/padded_affine.h"

namespace kinema {

// Adds `weight` times each offset to its point.
void AddMorph(std::span<const Vec3> offsets, float weight,
              std::span<Vec3> points);

// Consecutive vertices of one mesh. The outputs overlap no input.
struct SkinningJob {
  std::span<const PaddedAffine> matrices;
  // For each vertex, this many indices into `matrices` and their weights. With
  // none, the first matrix moves every vertex.
  size_t influences = 0;
  std::span<const uint16_t> joints;
  std::span<const float> weights;

  std::span<const Vec3> positions;
  std::span<Vec3> skinned_positions;
  // May be empty. They go through the same matrices, which is right only for
  // those that keep angles, and are not normalised.
  std::span<const Vec3> normals;
  std::span<Vec3> skinned_normals;
};

void SkinVertices(const SkinningJob& job);

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_SKINNING_H_
