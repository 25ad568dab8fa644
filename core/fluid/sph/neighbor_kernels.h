#ifndef KINEMA_CORE_FLUID_SPH_NEIGHBOR_KERNELS_H_
#define KINEMA_CORE_FLUID_SPH_NEIGHBOR_KERNELS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/fluid/sph/cell_rows.h"
#include "core/fluid/sph/neighbors.h"

namespace kinema::fluid {

// Three times what a liquid at rest has. Any more are left out.
inline constexpr size_t kMostNeighbors = 96;

using NineRuns = CellRows<1>::Runs;

struct NeighborOutput {
  // A chunk's, with room for the most that these particles can add.
  FourNeighbors* pairs = nullptr;
  size_t used = 0;
  // By particle.
  uint16_t* ends = nullptr;
  Neighborhood* neighborhoods = nullptr;
};

// For the particles from `first` to `last`, among those of `runs`. `axes` are
// the places again, with a vector's room after them.
void FindNeighborsInCell(const std::array<const float*, 3>& axes,
                         const Quad* places, const NineRuns& runs, size_t first,
                         size_t last, NeighborOutput& output);

// For each particle of a chunk, whose pairs end at `ends`.
void SumWeightedRows(const FourNeighbors* pairs, std::span<const uint16_t> ends,
                     const Quad* rows, Quad* sums);

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_SPH_NEIGHBOR_KERNELS_H_
