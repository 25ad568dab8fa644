#include "core/deform/implicit/sampling.h"

#include <algorithm>
#include <utility>

#include "core/geometry/iso_surface.h"
#include "core/geometry/nearest_element.h"
#include "core/geometry/surface.h"

namespace kinema::deform {
namespace {

Cell CellAt(size_t index, Cell counts) {
  return {static_cast<int>(index % counts[0]),
          static_cast<int>(index / counts[0] % counts[1]),
          static_cast<int>(index / counts[0] / counts[1])};
}

size_t CountOf(Cell counts) {
  return static_cast<size_t>(counts[0]) * counts[1] * counts[2];
}

// `place` is in samples, and within the grid.
float Trilinear(std::span<const float> values, Cell counts, Vec3 place) {
  Cell low;
  for (int axis = 0; axis < 3; ++axis)
    low[axis] = std::min(static_cast<int>(place[axis]), counts[axis] - 2);
  const Vec3 share = place - GridLayout::ToVec3(low);
  const auto row = [&](int y, int z) {
    const float* first =
        &values[(static_cast<size_t>(low[2] + z) * counts[1] + low[1] + y) *
                    counts[0] +
                low[0]];
    return Lerp(first[0], first[1], share.x);
  };
  return Lerp(Lerp(row(0, 0), row(1, 0), share.y),
              Lerp(row(0, 1), row(1, 1), share.y), share.z);
}

// A field on a lattice. It is asked only near its surface; elsewhere a lattice
// four times as coarse stands in, and always gives a point the same value.
class NarrowBand {
 public:
  static constexpr int kCoarseness = 4;

  // `cells` are multiples of the coarseness.
  NarrowBand(const DistanceField& field, Vec3 origin, Cell cells, float spacing)
      : field_(field), origin_(origin), spacing_(spacing) {
    for (int axis = 0; axis < 3; ++axis)
      counts_[axis] = cells[axis] / kCoarseness + 1;
    coarse_.resize(CountOf(counts_));
    ForEachIndex(coarse_.size(), 256, [&](size_t i) {
      coarse_[i] = field.At(origin + GridLayout::ToVec3(CellAt(i, counts_)) *
                                         (kCoarseness * spacing));
    });
  }

  float reach() const { return kCoarseness * spacing_; }
  float Roughly(Cell sample) const {
    return Trilinear(coarse_, counts_,
                     GridLayout::ToVec3(sample) / kCoarseness);
  }
  float At(Cell sample) const {
    const float rough = Roughly(sample);
    return std::abs(rough) > reach()
               ? rough
               : field_.At(origin_ + GridLayout::ToVec3(sample) * spacing_);
  }

 private:
  const DistanceField& field_;
  Vec3 origin_;
  float spacing_;
  Cell counts_ = {};
  std::vector<float> coarse_;
};

float FittingSpacing(Vec3 size, float spacing) {
  return std::max(spacing, size[LargestAxis(size)] / kMostCellsAlong);
}

}  // namespace

Form SurfaceOf(const DistanceField& field, float spacing) {
  constexpr int kCells = IsoBlock::kCells;
  const Bounds bounds = field.bounds();
  if (bounds.empty()) return {.mesh = std::make_shared<const Mesh>()};
  spacing = FittingSpacing(bounds.size(), spacing);
  // The lattice stays put as the bounds change, so what is still does not
  // shimmer.
  Vec3 origin;
  Cell blocks, cells;
  for (int axis = 0; axis < 3; ++axis) {
    const float side = kCells * spacing;
    origin[axis] = side * std::floor((bounds.min[axis] - 2 * spacing) / side) +
                   spacing / 2;
    blocks[axis] =
        std::clamp(static_cast<int>(
                       (bounds.max[axis] + 2 * spacing - origin[axis]) / side) +
                       1,
                   1, kMostCellsAlong);
    cells[axis] = blocks[axis] * kCells;
  }
  const NarrowBand band(field, origin, cells, spacing);
  const auto sample_of = [](Cell block, Cell within, int step) {
    return Cell{block[0] * kCells + within[0] * step,
                block[1] * kCells + within[1] * step,
                block[2] * kCells + within[2] * step};
  };
  std::vector<Cell> near;
  for (size_t i = 0; i < CountOf(blocks); ++i) {
    float least = kInfinity;
    for (size_t k = 0; k < 27; ++k)
      least = std::min(
          least, band.Roughly(sample_of(CellAt(i, blocks), CellAt(k, {3, 3, 3}),
                                        NarrowBand::kCoarseness)));
    if (least <= 1.01F * band.reach()) near.push_back(CellAt(i, blocks));
  }
  Mesh mesh = ExtractIsoSurface(near, [&](size_t i, IsoBlock& block) {
    for (size_t k = 0; k < block.samples.size(); ++k) {
      const Cell sample = sample_of(
          near[i],
          CellAt(k, {IsoBlock::kSide, IsoBlock::kSide, IsoBlock::kSide}), 1);
      bool is_rim = false;
      for (int axis = 0; axis < 3; ++axis)
        is_rim = is_rim || sample[axis] == 0 || sample[axis] == cells[axis];
      block.samples[k] =
          is_rim ? std::max(band.At(sample), spacing / 2) : band.At(sample);
    }
  });
  mesh.normals.resize(mesh.positions.size());
  ForEachIndex(mesh.positions.size(), 256, [&](size_t i) {
    Vec3& position = mesh.positions[i] = origin + mesh.positions[i] * spacing;
    mesh.normals[i] = field.NormalAt(position, spacing / 2);
  });
  return {mesh.positions, std::make_shared<const Mesh>(std::move(mesh))};
}

VolumeDrawable VolumeOf(const DistanceField& field, float spacing,
                        Arena& arena) {
  constexpr int kStep = NarrowBand::kCoarseness;
  const Bounds bounds = field.bounds();
  const Vec3 size =
      bounds.empty() ? Vec3() : 2 * Max(Abs(bounds.min), Abs(bounds.max));
  spacing = FittingSpacing(size * 2, spacing);
  Cell cells;
  for (int axis = 0; axis < 3; ++axis)
    cells[axis] = (static_cast<int>(size[axis] / spacing) / kStep + 2) * kStep;
  const NarrowBand band(
      field, (Vec3::All(1) - GridLayout::ToVec3(cells)) * (spacing / 2), cells,
      spacing);
  const std::span<float> distances = arena.Allocate<float>(CountOf(cells));
  ForEachIndex(distances.size(), kPointsInChunk,
               [&](size_t i) { distances[i] = band.At(CellAt(i, cells)); });
  return {.resolution = cells,
          .size = GridLayout::ToVec3(cells) * spacing,
          .distances = distances};
}

SampledMesh::SampledMesh(const Mesh& mesh, const Bounds& region, float spacing)
    : bounds_(BoundsOf(mesh.positions)),
      origin_(region.min - Vec3::All(2 * spacing)),
      spacing_(spacing) {
  for (int axis = 0; axis < 3; ++axis)
    counts_[axis] = static_cast<int>(region.size()[axis] / spacing) + 6;
  distances_.resize(CountOf(counts_));
  const Surface surface(std::make_shared<const Mesh>(
      Mesh{.positions = mesh.positions, .triangles = mesh.triangles}));
  const Shape shape = {.kind = ShapeKind::kMesh, .surface = &surface};
  ParallelFor(distances_.size(), counts_[0], [&](size_t begin, size_t end) {
    // Along a row, each sample bounds the next, and the side changes only at
    // the surface.
    float distance = kInfinity, side = 1;
    for (size_t i = begin; i < end; ++i) {
      const Vec3 point =
          origin_ + GridLayout::ToVec3(CellAt(i, counts_)) * spacing;
      if (distance <= 1.01F * spacing) side = surface.Contains(point) ? -1 : 1;
      const std::optional<uint32_t> nearest =
          NearestElement(shape, point, distance + 1.01F * spacing);
      if (nearest)
        distance = ProximityToElement(shape, *nearest, point).distance;
      distances_[i] = side * distance;
    }
  });
}

float SampledMesh::At(Vec3 point) const {
  const Vec3 place = (point - origin_) / spacing_;
  const Vec3 within =
      Min(Max(place, {}), GridLayout::ToVec3(counts_) - Vec3::All(1));
  const float inner = Trilinear(distances_, counts_, within);
  return place == within
             ? inner
             : std::hypot(inner, Distance(place, within) * spacing_);
}

}  // namespace kinema::deform
