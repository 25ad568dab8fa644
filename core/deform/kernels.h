// The vectorised passes. Each gives the same bits at any width and on any
// threads.

#ifndef KINEMA_CORE_DEFORM_KERNELS_H_
#define KINEMA_CORE_DEFORM_KERNELS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/base/lanes.h"
#include "core/base/transform.h"
#include "core/deform/basis.h"

namespace kinema::deform {

enum class Falloff : uint8_t { kSmooth, kLinear, kSharp };

// Barr, "Global and Local Deformations of Solid Primitives", 1984. Each acts
// along Y, by a share of its amount that grows from `from` to `to`.
struct AxialWarp {
  enum class Kind : uint8_t { kTaper, kTwist, kBend };
  Kind kind = Kind::kTaper;
  float from = 0, to = 1;
  // A factor, or an angle in turns.
  float amount = 0;
};
void WarpAlongAxis(const AxialWarp& warp, std::span<Vec3> points);

struct PullJob {
  Vec3 offset;
  float radius = 1;
  Falloff falloff = Falloff::kSmooth;
  // For each point, padded to whole vectors; or empty to measure from the
  // origin.
  std::span<const float> distances;
};
void PullPoints(const PullJob& job, std::span<Vec3> points);

// A weight for each point and column, laid out so that a pass reads it in
// order.
class DenseWeights {
 public:
  DenseWeights() = default;
  DenseWeights(size_t points, size_t columns)
      : columns_(columns), weights_(RoundUpToLanes(points) * columns) {}

  size_t columns() const { return columns_; }
  float& at(size_t point, size_t column) {
    return weights_[IndexOf(point, column)];
  }
  const float& at(size_t point, size_t column) const {
    return weights_[IndexOf(point, column)];
  }

 private:
  size_t IndexOf(size_t point, size_t column) const {
    return (point / kMaxLanes * columns_ + column) * kMaxLanes +
           point % kMaxLanes;
  }

  size_t columns_ = 0;
  LaneArray<float> weights_;
};

// Adds each column's move, weighted.
void AddWeightedMoves(const DenseWeights& weights, std::span<const Vec3> moves,
                      std::span<Vec3> points);
// The same, where a column's move is its matrix times the point.
void AddWeightedMaps(const DenseWeights& weights, std::span<const Affine> maps,
                     std::span<Vec3> points);

struct LatticeJob {
  Basis basis = Basis::kBSpline;
  std::array<int, 3> counts = {};
  Vec3 size;
  float fade = 0;
  // Along X first, each padded to four floats.
  std::span<const std::array<float, 4>> moves;
};
void AddLatticeMoves(const LatticeJob& job, std::span<Vec3> points);

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_KERNELS_H_
