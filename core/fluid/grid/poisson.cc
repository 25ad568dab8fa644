#include "core/fluid/grid/poisson.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "core/base/disjoint_sets.h"
#include "core/base/quad.h"

namespace kinema::fluid {
namespace {

using quad::Quad;

Quad FourOf(const Field& field, size_t i) {
  Quad four;
  std::memcpy(&four, &field[i], sizeof(four));
  return four;
}

void SetFour(Quad four, Field& field, size_t i) {
  std::memcpy(&field[i], &four, sizeof(four));
}

float DotOf(const Field& a, const Field& b, size_t begin, size_t end) {
  Quad even = {}, odd = {};
  for (size_t i = begin; i < end; i += 8) {
    even += FourOf(a, i) * FourOf(b, i);
    odd += FourOf(a, i + 4) * FourOf(b, i + 4);
  }
  even += odd;
  return (even[0] + even[1]) + (even[2] + even[3]);
}

float GreatestOf(const Field& field, size_t begin, size_t end) {
  Quad most = {};
  for (size_t i = begin; i < end; i += 4)
    most = quad::Max(quad::Abs(FourOf(field, i)), most);
  return std::max({most[0], most[1], most[2], most[3]});
}

}  // namespace

PoissonMatrix& PoissonSolver::Reset(const GridLayout& layout) {
  multigrid_.Reset(layout);
  Clear(layout, direction_);
  return multigrid_.finest().matrix;
}

void PoissonSolver::Prepare(bool anchors_are_masses, Crew& crew) {
  multigrid_.Coarsen(anchors_are_masses, crew);
  sealed_.clear();
  region_sizes_.clear();
  if (!anchors_are_masses) FindSealedRegions();
}

void PoissonSolver::FindSealedRegions() {
  const PoissonMatrix& matrix = multigrid_.finest().matrix;
  const GridLayout& layout = matrix.layout;
  // One member more stands for all anchors. It comes first, and so names its
  // set.
  DisjointSets regions(layout.size() + 1);
  const Rows cells(layout, kCenters);
  cells.InOrder([&](ptrdiff_t i, Cell) {
    if (matrix.anchors[i] > 0) regions.Join(0, i + 1);
    for (int axis = 0; axis < 3; ++axis) {
      if (matrix.links[axis][i] > 0)
        regions.Join(i + 1, i + 1 - layout.stride(axis));
    }
  });
  std::vector<uint32_t> firsts;
  cells.InOrder([&](ptrdiff_t i, Cell) {
    const uint32_t first = regions.Find(i + 1);
    if (first == 0) return;
    if (first == i + 1) {
      float links = 0;
      for (int axis = 0; axis < 3; ++axis)
        links += matrix.links[axis][i + layout.stride(axis)];
      if (links == 0) return;
      firsts.push_back(first);
      region_sizes_.push_back(0);
    }
    const auto region = static_cast<uint32_t>(
        std::ranges::lower_bound(firsts, first) - firsts.begin());
    sealed_.push_back({static_cast<uint32_t>(i), region});
    ++region_sizes_[region];
  });
}

void PoissonSolver::TakeOutMeans(Field& values) const {
  std::vector<double> means(region_sizes_.size());
  for (const auto [index, region] : sealed_) means[region] += values[index];
  for (size_t i = 0; i < means.size(); ++i) means[i] /= region_sizes_[i];
  for (const auto [index, region] : sealed_)
    values[index] -= static_cast<float>(means[region]);
}

PoissonSolver::Outcome PoissonSolver::Solve(Tolerance tolerance, Crew& crew,
                                            Field& solution,
                                            const Extra& extra) {
  constexpr int kMostIterations = 80;
  Multigrid::Level& level = multigrid_.finest();
  Field &residual = level.b, &eased = level.x, &product = level.spare;
  const Stretch all(level.matrix.layout);
  sums_.resize(all.chunk_count());
  const auto each_chunk = [&](const auto& visit) -> const std::vector<float>& {
    all.ForChunks(crew, [&](size_t chunk, size_t begin, size_t end) {
      sums_[chunk] = visit(begin, end);
    });
    return sums_;
  };
  const auto dot = [&](const Field& a, const Field& b) {
    each_chunk(
        [&](size_t begin, size_t end) { return DotOf(a, b, begin, end); });
    return std::accumulate(sums_.begin(), sums_.end(), 0.0);
  };

  Clear(level.matrix.layout, solution);
  TakeOutMeans(residual);
  Outcome outcome = {
      .residual = std::ranges::max(each_chunk([&](size_t begin, size_t end) {
        return GreatestOf(residual, begin, end);
      }))};
  const float enough =
      std::max(tolerance.absolute, tolerance.relative * outcome.residual);
  for (double last = 0;
       outcome.residual > enough && outcome.iterations < kMostIterations;
       ++outcome.iterations) {
    multigrid_.Cycle(crew);
    TakeOutMeans(eased);
    const double agreement = dot(residual, eased);
    const auto kept = static_cast<float>(last > 0 ? agreement / last : 0);
    last = agreement;
    all.ForChunks(crew, [&](size_t, size_t begin, size_t end) {
      for (size_t i = begin; i < end; i += 4) {
        SetFour(kept > 0 ? FourOf(eased, i) + FourOf(direction_, i) * kept
                         : FourOf(eased, i),
                direction_, i);
      }
    });
    all.ForChunks(crew, [&](size_t, size_t begin, size_t end) {
      RunStencil(level.matrix, {.x = direction_.data(), .out = product.data()},
                 begin, end);
    });
    if (extra) extra(direction_, product);
    const auto length =
        static_cast<float>(agreement / dot(direction_, product));
    if (!(length > 0 && length < kInfinity)) break;
    outcome.residual =
        std::ranges::max(each_chunk([&](size_t begin, size_t end) {
          for (size_t i = begin; i < end; i += 4) {
            SetFour(FourOf(solution, i) + FourOf(direction_, i) * length,
                    solution, i);
            SetFour(FourOf(residual, i) - FourOf(product, i) * length, residual,
                    i);
          }
          return GreatestOf(residual, begin, end);
        }));
  }
  return outcome;
}

}  // namespace kinema::fluid
