// The surface where a sampled field is zero, as a closed and manifold mesh.

#ifndef KINEMA_CORE_GEOMETRY_ISO_SURFACE_H_
#define KINEMA_CORE_GEOMETRY_ISO_SURFACE_H_

#include <array>
#include <cstddef>
#include <span>

#include "absl/functional/function_ref.h"
#include "core/geometry/grid_layout.h"
#include "core/geometry/mesh.h"

namespace kinema {

// The field is sampled at whole coordinates, in cubic blocks, so that only the
// blocks near the surface cost anything.
struct IsoBlock {
  static constexpr int kCells = 8;
  static constexpr int kSide = kCells + 1;
  // No block's coordinate is as large as this, either way.
  static constexpr int kFarthest = 1 << 16;

  static constexpr int Index(int x, int y, int z) {
    return (z * kSide + y) * kSide + x;
  }

  // Negative inside. Sample (0, 0, 0) is at the block's coordinates times
  // kCells.
  std::array<float, size_t{kSide} * kSide * kSide> samples;
};

// `sample(i, block)` fills in the block at `blocks[i]`, on any thread. The
// blocks must differ, agree to the bit where they meet, and hold all that is
// inside. The mesh has positions and triangles.
Mesh ExtractIsoSurface(std::span<const Cell> blocks,
                       absl::FunctionRef<void(size_t, IsoBlock&)> sample);

// Irons out ripples a few edges long without shrinking the mesh. Taubin, "A
// Signal Processing Approach to Fair Surface Design", 1995.
void SmoothClosedMesh(int passes, Mesh& mesh);

// One for each vertex, weighted by area, and not of unit length.
void FindVertexNormals(std::span<const Triangle> triangles,
                       std::span<const Vec3> positions,
                       std::span<Vec3> normals);

}  // namespace kinema

#endif  // KINEMA_CORE_GEOMETRY_ISO_SURFACE_H_
