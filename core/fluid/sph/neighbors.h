// Each particle's neighbours, as one sparse matrix. A pair's weight times the
// way to the neighbour is the kernel's gradient, so a product of the matrix
// with rows of four floats does what would otherwise take a vector for each
// pair.

#ifndef KINEMA_CORE_FLUID_SPH_NEIGHBORS_H_
#define KINEMA_CORE_FLUID_SPH_NEIGHBORS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/fluid/liquid/cell_sort.h"
#include "core/fluid/liquid/pool.h"
#include "core/fluid/liquid/touches.h"

namespace kinema::fluid {

// What is left over is filled with the particle itself, at no weight.
struct FourNeighbors {
  uint32_t index(int k) const { return offsets[k] / sizeof(Quad); }
  const Quad& RowOf(const Quad* rows, int k) const {
    return *reinterpret_cast<const Quad*>(
        reinterpret_cast<const std::byte*>(rows) + offsets[k]);
  }

  std::array<float, 4> weights;
  // Of their rows, in bytes, which spares the hottest loop a shift for each.
  std::array<uint32_t, 4> offsets;
};

struct Neighborhood {
  // Of the density, by the particle's own place.
  Vec3 gradient;
  // As a share of that at rest.
  float density = 0;
  // The sum of the squares of the pairs' gradients.
  float squares = 0;
};

class Neighbors {
 public:
  // The pool has just been sorted. Pairs that a thin wall parts are left out.
  void Find(const Pool& pool, const CellSort& cells, const Touches& touches,
            Crew& crew);

  std::span<const FourNeighbors> Of(size_t i) const {
    const std::vector<FourNeighbors>& chunk = chunks_[i / kParticlesInChunk];
    const size_t first = i % kParticlesInChunk == 0 ? 0 : ends_[i - 1];
    return {chunk.data() + first, ends_[i] - first};
  }
  // From the other particles alone.
  const Neighborhood& Around(size_t i) const { return neighborhoods_[i]; }

  // Calls `visit(i, sum)` for the particles of a chunk, with the sum of their
  // neighbours' rows times their weights.
  template <typename Visit>
  void Multiply(const Quad* rows, size_t begin, size_t end,
                const Visit& visit) const {
    std::array<Quad, kParticlesInChunk> sums;
    SumRows(rows, begin, end, sums.data());
    for (size_t i = begin; i < end; ++i) visit(i, sums[i - begin]);
  }

 private:
  void SumRows(const Quad* rows, size_t begin, size_t end, Quad* sums) const;
  void CutAtWalls(size_t i, const Pool& pool, const Touches& touches);

  std::array<LaneArray<float>, 3> axes_;
  std::vector<std::vector<FourNeighbors>> chunks_;
  // Within each particle's chunk.
  std::vector<uint16_t> ends_;
  std::vector<Neighborhood> neighborhoods_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_SPH_NEIGHBORS_H_
