#include "core/fluid/sph/neighbors.h"

#include <algorithm>

#include "core/fluid/sph/kernel.h"
#include "core/fluid/sph/neighbor_kernels.h"

namespace kinema::fluid {
namespace {

bool IsBehind(const Touch& touch, Vec3 offset, float spacing) {
  return Dot(touch.contact.normal, offset) * spacing < -touch.contact.distance;
}

}  // namespace

// Two are parted if each is behind a wall of the other's, and those face apart.
void Neighbors::CutAtWalls(size_t i, const Pool& pool, const Touches& touches) {
  constexpr float kFacingApart = -0.5F;
  const size_t first = i % kParticlesInChunk == 0 ? 0 : ends_[i - 1];
  Neighborhood& own = neighborhoods_[i];
  for (const Touch& mine : touches.Of(i)) {
    const Collider* collider = mine.contact.wall->collider;
    if (collider != nullptr && collider->shape.kind == ShapeKind::kPlane)
      continue;
    for (size_t group = first; group < ends_[i]; ++group) {
      FourNeighbors& four = chunks_[i / kParticlesInChunk][group];
      auto& weights = four.weights;
      for (int k = 0; k < 4; ++k) {
        const Vec3 offset =
            quad::Store(four.RowOf(pool.places.data(), k) - pool.places[i]);
        if (!IsBehind(mine, offset, pool.spacing) || weights[k] == 0) continue;
        const auto parts = [&](const Touch& theirs) {
          return IsBehind(theirs, -offset, pool.spacing) &&
                 Dot(mine.contact.normal, theirs.contact.normal) < kFacingApart;
        };
        if (std::ranges::none_of(touches.Of(four.index(k)), parts)) continue;
        own.density -= Kernel(Length(offset));
        own.gradient -= offset * weights[k];
        own.squares -= SquaredLength(offset * weights[k]);
        weights[k] = 0;
      }
    }
  }
}

void Neighbors::SumRows(const Quad* rows, size_t begin, size_t end,
                        Quad* sums) const {
  SumWeightedRows(chunks_[begin / kParticlesInChunk].data(),
                  std::span(ends_).subspan(begin, end - begin), rows, sums);
}

void Neighbors::Find(const Pool& pool, const CellSort& cells,
                     const Touches& touches, Crew& crew) {
  for (LaneArray<float>& axis : axes_) axis.resize(pool.size() + kMaxLanes);
  chunks_.resize(pool.chunk_count());
  ends_.resize(pool.size());
  neighborhoods_.resize(pool.size());
  crew.ForEach(pool.size(), kParticlesInPlainChunk, [&](size_t i) {
    for (int axis = 0; axis < 3; ++axis) axes_[axis][i] = pool.places[i][axis];
  });
  const std::span<const uint64_t> keys = cells.keys();
  pool.ForChunks(crew, [&](size_t chunk, size_t begin, size_t end, int) {
    std::vector<FourNeighbors>& pairs = chunks_[chunk];
    NeighborOutput output = {.ends = ends_.data(),
                             .neighborhoods = neighborhoods_.data()};
    CellRows<1> cursors(cells, keys[begin]);
    for (size_t first = begin, last = begin; first < end; first = last) {
      while (last < end && keys[last] == keys[first]) ++last;
      const size_t room = output.used + (last - first) * (kMostNeighbors / 4);
      if (pairs.size() < room) {
        ReserveFor(room, pairs);
        pairs.resize(room);
      }
      output.pairs = pairs.data();
      FindNeighborsInCell({axes_[0].data(), axes_[1].data(), axes_[2].data()},
                          pool.places.data(), cursors.Around(keys[first]),
                          first, last, output);
    }
    for (size_t i = begin; i < end; ++i) CutAtWalls(i, pool, touches);
  });
}

}  // namespace kinema::fluid
