// Jacobson et al., "Bounded Biharmonic Weights for Real-Time Deformation",
// 2011, on a grid of cells, so that any mesh will do.

#ifndef KINEMA_CORE_DEFORM_BIHARMONIC_H_
#define KINEMA_CORE_DEFORM_BIHARMONIC_H_

#include <array>
#include <cstdint>
#include <span>

#include "core/deform/kernels.h"
#include "core/deform/stack.h"

namespace kinema::deform {

struct HandleLayout {
  // The two ends of each bone, which are the same for a point.
  std::span<const std::array<Vec3, 2>> handles;
  // Pairs of points, along which their weights are linear.
  std::span<const std::array<uint32_t, 2>> edges;
  // About how many cells to solve on.
  int cells = 0;
};

// A column for each handle. The weights lie from 0 to 1, and sum to 1.
absl::StatusOr<DenseWeights> BiharmonicWeights(const Mesh& mesh,
                                               const HandleLayout& layout);

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_BIHARMONIC_H_
