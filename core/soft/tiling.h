// An order in which to solve elements a vector at a time, on many threads, with
// the same result as one at a time.

#ifndef KINEMA_CORE_SOFT_TILING_H_
#define KINEMA_CORE_SOFT_TILING_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/crew.h"
#include "core/soft/rows.h"

namespace kinema::soft {

// The points of a block's elements, none of which share one. The lanes beyond
// its count repeat the last element.
template <size_t kCorners>
using CornerRows = std::array<PointLanes, kCorners>;

class PointClaims;

// A tile is some blocks that one thread solves in turn. The tiles of a phase
// share no points.
class Tiling {
 public:
  static constexpr size_t kPointsInTile = 256;

  enum class Phases : uint8_t {
    // A tile is the elements on a run of neighbouring points, which stay in the
    // cache while it is solved.
    kByPlace,
    // A phase is one colour, in the elements' own order. That fills the blocks
    // of elements so large that such a run has only a few.
    kByColor
  };

  Tiling() = default;
  template <size_t kCorners>
  Tiling(const std::vector<std::array<uint32_t, kCorners>>& elements,
         size_t point_count, std::vector<CornerRows<kCorners>>& rows,
         Phases phases = Phases::kByPlace) {
    if (elements.empty()) return;
    Arrange({elements[0].data(), elements.size() * kCorners}, kCorners,
            point_count, phases);
    rows.resize(block_count());
    ForEachLane([&](size_t block, size_t lane, uint32_t element) {
      for (size_t i = 0; i < kCorners; ++i) {
        rows[block][i].Set(lane, elements[element][i]);
      }
    });
  }

  size_t block_count() const { return counts_.size(); }
  // How many elements each block has.
  const uint8_t* counts() const { return counts_.data(); }

  // Calls `visit(block, lane, element)`, for the spare lanes too.
  template <typename Visit>
  void ForEachLane(const Visit& visit) const {
    for (size_t i = 0; i < elements_.size(); ++i) {
      visit(i / kWidth, i % kWidth, elements_[i]);
    }
  }

  // Calls `solve(blocks)` for each tile, a phase at a time.
  template <typename Solve>
  void Sweep(Crew& crew, const Solve& solve) const {
    for (size_t phase = 0; phase + 1 < phase_starts_.size(); ++phase) {
      const size_t first = phase_starts_[phase];
      crew.ForEach(phase_starts_[phase + 1] - first, 1, [&](size_t tile) {
        solve(Run{tile_starts_[first + tile], tile_starts_[first + tile + 1]});
      });
    }
  }

  // The same for work that writes to no point.
  template <typename Visit>
  void ForAll(Crew& crew, const Visit& visit) const {
    crew.For(block_count(), 8, [&](size_t begin, size_t end, int /*member*/) {
      visit(Run{begin, end});
    });
  }

 private:
  void Arrange(std::span<const uint32_t> corners, size_t arity,
               size_t point_count, Phases phases);
  void ArrangeByPlace(PointClaims& claims);
  void ArrangeByColor(PointClaims& claims);
  void AddTile(std::vector<uint32_t> ordered, PointClaims& claims);

  std::vector<uint32_t> elements_;
  std::vector<uint8_t> counts_;
  // Among the blocks and among the tiles, each with its end.
  std::vector<uint32_t> tile_starts_, phase_starts_;
};

}  // namespace kinema::soft

#endif  // KINEMA_CORE_SOFT_TILING_H_
