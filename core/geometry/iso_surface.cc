#include "core/geometry/iso_surface.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/base/parallel.h"
#include "core/geometry/cube_cases.h"

namespace kinema {
namespace {

constexpr uint64_t kWithinBlock = UINT64_MAX;

struct IsoPatch {
  std::vector<Vec3> positions;
  // For each vertex, the lattice edge that it is on if another block has that
  // too.
  std::vector<uint64_t> seams;
  std::vector<Triangle> triangles;
};

class PatchMaker {
 public:
  PatchMaker(Cell place, const IsoBlock& block, IsoPatch& patch)
      : place_(place), block_(block), patch_(patch) {
    vertices_.fill(-1);
  }

  void March(Cell cube) {
    uint8_t inside = 0;
    for (int corner = 0; corner < 8; ++corner) {
      if (At(Corner(cube, corner)) < 0) inside |= 1 << corner;
    }
    for (const auto& [a, b, c] : TrianglesOfCube(inside)) {
      patch_.triangles.push_back(
          {VertexOn(cube, a), VertexOn(cube, b), VertexOn(cube, c)});
    }
  }

 private:
  static Cell Corner(Cell cube, int corner) {
    return {cube[0] + (corner & 1), cube[1] + (corner >> 1 & 1),
            cube[2] + (corner >> 2)};
  }
  float At(Cell at) const {
    return block_.samples[IsoBlock::Index(at[0], at[1], at[2])];
  }

  uint32_t VertexOn(Cell cube, CubeEdge edge) {
    // Vertices that met at a corner would make triangles without area.
    constexpr float kLeastShare = 0.02F;
    const Cell low = Corner(cube, edge.low_corner);
    int16_t& known =
        vertices_[3 * IsoBlock::Index(low[0], low[1], low[2]) + edge.axis];
    if (known >= 0) return known;
    known = static_cast<int16_t>(patch_.positions.size());

    const float from = At(low), to = At(Corner(low, 1 << edge.axis));
    Cell whole;
    uint64_t key = edge.axis;
    bool on_seam = false;
    for (int axis = 0; axis < 3; ++axis) {
      whole[axis] = place_[axis] * IsoBlock::kCells + low[axis];
      key = key << 20 | (whole[axis] + IsoBlock::kFarthest * IsoBlock::kCells);
      on_seam |= axis != edge.axis && low[axis] % IsoBlock::kCells == 0;
    }
    patch_.positions.push_back(
        GridLayout::ToVec3(whole) +
        Vec3::Axis(edge.axis) *
            std::clamp(from / (from - to), kLeastShare, 1 - kLeastShare));
    patch_.seams.push_back(on_seam ? key : kWithinBlock);
    return known;
  }

  Cell place_;
  const IsoBlock& block_;
  IsoPatch& patch_;
  std::array<int16_t, size_t{3} * IsoBlock::Index(0, 0, IsoBlock::kSide)>
      vertices_;
};

Mesh JoinPatches(std::span<const IsoPatch> patches) {
  std::vector<std::pair<uint64_t, uint32_t>> seams;
  // For each vertex of each patch: first its earliest twin, then its number.
  std::vector<uint32_t> numbers;
  for (const IsoPatch& patch : patches) {
    for (const uint64_t seam : patch.seams) {
      const auto vertex = static_cast<uint32_t>(numbers.size());
      if (seam != kWithinBlock) seams.emplace_back(seam, vertex);
      numbers.push_back(vertex);
    }
  }
  std::ranges::sort(seams);
  for (size_t i = 1; i < seams.size(); ++i) {
    if (seams[i].first == seams[i - 1].first)
      numbers[seams[i].second] = numbers[seams[i - 1].second];
  }
  Mesh mesh;
  uint32_t vertex = 0;
  for (const IsoPatch& patch : patches) {
    const uint32_t first = vertex;
    for (const Vec3 position : patch.positions) {
      const bool is_new = numbers[vertex] == vertex;
      numbers[vertex] = is_new ? static_cast<uint32_t>(mesh.positions.size())
                               : numbers[numbers[vertex]];
      if (is_new) mesh.positions.push_back(position);
      ++vertex;
    }
    for (const auto [a, b, c] : patch.triangles) {
      mesh.triangles.push_back(
          {numbers[first + a], numbers[first + b], numbers[first + c]});
    }
  }
  return mesh;
}

}  // namespace

Mesh ExtractIsoSurface(std::span<const Cell> blocks,
                       absl::FunctionRef<void(size_t, IsoBlock&)> sample) {
  constexpr size_t kBlocksInChunk = 8;
  std::vector<IsoPatch> patches(blocks.size());
  ParallelFor(blocks.size(), kBlocksInChunk, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      IsoBlock block;
      sample(i, block);
      const auto [least, greatest] = std::ranges::minmax(block.samples);
      if (least >= 0 || greatest < 0) continue;
      PatchMaker maker(blocks[i], block, patches[i]);
      for (int z = 0; z < IsoBlock::kCells; ++z) {
        for (int y = 0; y < IsoBlock::kCells; ++y) {
          for (int x = 0; x < IsoBlock::kCells; ++x) maker.March({x, y, z});
        }
      }
    }
  });
  return JoinPatches(patches);
}

void SmoothClosedMesh(int passes, Mesh& mesh) {
  struct Ring {
    Vec3 pull;
    float count = 0;
  };
  std::vector<Vec3>& positions = mesh.positions;
  std::vector<Ring> rings;
  for (int pass = 0; pass < 2 * passes; ++pass) {
    rings.assign(positions.size(), {});
    for (const Triangle& triangle : mesh.triangles) {
      for (int i = 0; i < 3; ++i) {
        const uint32_t from = triangle[i], to = triangle[(i + 1) % 3];
        rings[from].pull += positions[to] - positions[from];
        ++rings[from].count;
      }
    }
    const float share = pass % 2 == 0 ? 0.63F : -0.66F;
    for (size_t i = 0; i < rings.size(); ++i) {
      positions[i] += rings[i].pull * (share / rings[i].count);
    }
  }
}

void FindVertexNormals(std::span<const Triangle> triangles,
                       std::span<const Vec3> positions,
                       std::span<Vec3> normals) {
  std::ranges::fill(normals, Vec3());
  for (const auto [a, b, c] : triangles) {
    const Vec3 area =
        Cross(positions[b] - positions[a], positions[c] - positions[a]);
    for (const uint32_t corner : {a, b, c}) normals[corner] += area;
  }
}

}  // namespace kinema
