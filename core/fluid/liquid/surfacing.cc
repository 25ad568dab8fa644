#include "core/fluid/liquid/surfacing.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/fluid/sph/kernel.h"
#include "core/geometry/iso_surface.h"

namespace kinema::fluid {
namespace {

// In spacings. A lone particle still holds a sample, wherever it is.
constexpr float kVoxel = 0.7F;
constexpr float kVoxelReach = kKernelReach / kVoxel;
// Of the colour field (Müller et al., 2003). It is that half a spacing over a
// lattice, and a lone particle's ball has nearly its volume.
constexpr float kSurfaceLevel = 0.57F;

// The field of each block comes from its particles in order, so two blocks
// agree to the bit on the samples that they share.
void Splat(Vec3 voxel, float weight, Cell place, IsoBlock& block) {
  Cell low, high;
  std::array<std::array<float, IsoBlock::kSide>, 3> squares;
  for (int axis = 0; axis < 3; ++axis) {
    const int first = place[axis] * IsoBlock::kCells;
    low[axis] = std::max(
        static_cast<int>(std::ceil(voxel[axis] - kVoxelReach)) - first, 0);
    high[axis] = std::min(
        static_cast<int>(std::floor(voxel[axis] + kVoxelReach)) - first,
        IsoBlock::kCells);
    for (int i = low[axis]; i <= high[axis]; ++i) {
      const float apart =
          (static_cast<float>(first + i) - voxel[axis]) * kVoxel;
      squares[axis][i] = apart * apart;
    }
  }
  for (int z = low[2]; z <= high[2]; ++z) {
    for (int y = low[1]; y <= high[1]; ++y) {
      const float across = squares[1][y] + squares[2][z];
      if (across >= kKernelReach * kKernelReach) continue;
      for (int x = low[0]; x <= high[0]; ++x) {
        block.samples[IsoBlock::Index(x, y, z)] -=
            weight * Kernel(std::sqrt(across + squares[0][x]));
      }
    }
  }
}

}  // namespace

Mesh SurfaceOf(std::span<const Vec3> positions, std::span<const float> crowding,
               float spacing) {
  if (positions.empty()) return {};
  // Near the liquid, and on a fixed lattice so that a still surface is still.
  const float width = kVoxel * spacing;
  const Vec3 middle = positions[positions.size() / 2] / width;
  const Vec3 origin =
      Vec3{std::round(middle.x), std::round(middle.y), std::round(middle.z)};
  const auto voxel_of = [&](size_t i) { return positions[i] / width - origin; };

  std::vector<std::pair<Cell, uint32_t>> entries;
  for (uint32_t i = 0; i < positions.size(); ++i) {
    const Vec3 at = voxel_of(i) / IsoBlock::kCells;
    if (!(Length(at) < IsoBlock::kFarthest - 2)) continue;
    const auto block = [&](int axis, float side) {
      return static_cast<int>(
          std::floor(at[axis] + side * (kVoxelReach / IsoBlock::kCells)));
    };
    for (int z = block(2, -1); z <= block(2, 1); ++z) {
      for (int y = block(1, -1); y <= block(1, 1); ++y) {
        for (int x = block(0, -1); x <= block(0, 1); ++x)
          entries.emplace_back(Cell{x, y, z}, i);
      }
    }
  }
  std::ranges::sort(entries);
  std::vector<Cell> blocks;
  std::vector<size_t> starts;
  for (size_t i = 0; i < entries.size(); ++i) {
    if (i > 0 && entries[i].first == blocks.back()) continue;
    blocks.push_back(entries[i].first);
    starts.push_back(i);
  }
  starts.push_back(entries.size());

  Mesh mesh = ExtractIsoSurface(blocks, [&](size_t number, IsoBlock& block) {
    block.samples.fill(kSurfaceLevel);
    for (size_t entry = starts[number]; entry < starts[number + 1]; ++entry) {
      const uint32_t i = entries[entry].second;
      Splat(voxel_of(i), 1 / std::fmin(std::fmax(crowding[i], Kernel(0)), 1.0F),
            blocks[number], block);
    }
  });
  SmoothClosedMesh(3, mesh);
  for (Vec3& position : mesh.positions) position = (position + origin) * width;
  return mesh;
}

}  // namespace kinema::fluid
