#include "core/deform/biharmonic.h"

#include <algorithm>
#include <map>
#include <memory>
#include <vector>

#include "Eigen/SparseCholesky"
#include "core/base/status.h"
#include "core/geometry/grid_layout.h"
#include "core/geometry/shape.h"
#include "core/geometry/surface.h"

namespace kinema::deform {
namespace {

using Sparse = Eigen::SparseMatrix<double>;

Cell CornerOf(Cell cell, int corner) {
  return {cell[0] + (corner & 1), cell[1] + (corner >> 1 & 1),
          cell[2] + (corner >> 2)};
}

// The corners of the cells that the mesh, its inside, its handles and its cage
// are in.
class WeightDomain {
 public:
  WeightDomain(const Surface& surface, bool is_closed,
               const HandleLayout& layout, const Bounds& around, float cell)
      : origin_(around.min), cell_(cell) {
    const Mesh& mesh = *surface.mesh();
    for (int axis = 0; axis < 3; ++axis) {
      last_[axis] =
          static_cast<int>(std::ceil(around.size()[axis] / cell - 1e-3F));
      origin_[axis] =
          around.center()[axis] - cell * static_cast<float>(last_[axis]) / 2;
    }
    for (const Vec3 point : mesh.positions) AddCell(point);
    for (size_t i = 0; i < surface.element_count(); ++i) {
      if (surface.is_curve()) {
        AddLine(surface.Segment(i)[0], surface.Segment(i)[1]);
        continue;
      }
      const auto [a, b, c] = mesh.Corners(i);
      const int steps = StepsAlong(std::max(Distance(a, b), Distance(a, c)));
      for (int k = 1; k <= steps; ++k)
        AddLine(Lerp(a, b, Share(k, steps)), Lerp(a, c, Share(k, steps)));
    }
    Bounds cage;
    for (const auto& edge : layout.edges) {
      for (const uint32_t end : edge) cage.Grow(layout.handles[end][0]);
    }
    if (!is_closed && cage.empty()) return;
    for (int z = 0; z < std::max(last_[2], 1); ++z) {
      for (int y = 0; y < std::max(last_[1], 1); ++y) {
        for (int x = 0; x < std::max(last_[0], 1); ++x) {
          const Vec3 middle = origin_ + GridLayout::CenterOf({x, y, z}) * cell;
          if (cage.Padded(cell).Overlaps({middle, middle}) ||
              (is_closed && surface.Contains(middle)))
            AddCell(middle);
        }
      }
    }
  }

  int size() const { return static_cast<int>(places_.size()); }
  Vec3 PlaceOf(int node) const {
    return origin_ + GridLayout::ToVec3(places_[node]) * cell_;
  }
  int StepsAlong(float length) const {
    return static_cast<int>(2 * length / cell_) + 1;
  }
  static float Share(int step, int steps) {
    return static_cast<float>(step) / static_cast<float>(steps);
  }

  int Nearest(Vec3 point) const {
    int best = 0;
    for (int node = 1; node < size(); ++node) {
      if (SquaredLength(PlaceOf(node) - point) <
          SquaredLength(PlaceOf(best) - point))
        best = node;
    }
    return best;
  }

  // Calls `visit(node, weight)` for the corners round a vertex of the mesh.
  template <typename Visit>
  void ForEachCorner(Vec3 point, const Visit& visit) const {
    const Cell cell = CellOf(point);
    const Vec3 within =
        Min(Max((point - origin_) / cell_ - GridLayout::ToVec3(cell), {}),
            Vec3::All(1));
    for (int corner = 0; corner < 8; ++corner) {
      float weight = 1;
      for (int axis = 0; axis < 3; ++axis)
        weight *= (corner >> axis & 1) != 0 ? within[axis] : 1 - within[axis];
      visit(nodes_.at(Clamped(CornerOf(cell, corner))), weight);
    }
  }

  Sparse Laplacian() const {
    std::vector<Eigen::Triplet<double>> entries;
    for (const auto& [place, node] : nodes_) {
      for (const int axis : {1, 2, 4}) {
        const auto other = nodes_.find(CornerOf(place, axis));
        if (other == nodes_.end()) continue;
        const int next = other->second;
        entries.insert(entries.end(), {{node, node, 1},
                                       {next, next, 1},
                                       {node, next, -1},
                                       {next, node, -1}});
      }
    }
    Sparse laplacian(size(), size());
    laplacian.setFromTriplets(entries.begin(), entries.end());
    return laplacian;
  }

 private:
  Cell Clamped(Cell cell) const {
    return {std::min(cell[0], last_[0]), std::min(cell[1], last_[1]),
            std::min(cell[2], last_[2])};
  }
  Cell CellOf(Vec3 point) const {
    Cell cell;
    for (int axis = 0; axis < 3; ++axis)
      cell[axis] =
          std::clamp(static_cast<int>((point[axis] - origin_[axis]) / cell_), 0,
                     std::max(last_[axis] - 1, 0));
    return cell;
  }
  void AddCell(Vec3 point) {
    const Cell cell = CellOf(point);
    if (std::exchange(latest_, cell) == cell) return;
    for (int corner = 0; corner < 8; ++corner) {
      const Cell place = Clamped(CornerOf(cell, corner));
      if (nodes_.emplace(place, size()).second) places_.push_back(place);
    }
  }
  void AddLine(Vec3 from, Vec3 to) {
    const int steps = StepsAlong(Distance(from, to));
    for (int k = 0; k <= steps; ++k) AddCell(Lerp(from, to, Share(k, steps)));
  }

  Vec3 origin_;
  float cell_;
  Cell last_ = {}, latest_ = {-1, -1, -1};
  std::map<Cell, int> nodes_;
  std::vector<Cell> places_;
};

// For each node that a handle holds, the weights there.
using Holds = std::map<int, std::map<size_t, double>>;

absl::StatusOr<Holds> FindHolds(const WeightDomain& domain,
                                const HandleLayout& layout) {
  Holds holds;
  const auto along = [&](Vec3 from, Vec3 to, const auto& visit) {
    const int steps = domain.StepsAlong(Distance(from, to));
    for (int k = 0; k <= steps; ++k)
      visit(
          holds[domain.Nearest(Lerp(from, to, WeightDomain::Share(k, steps)))],
          WeightDomain::Share(k, steps));
  };
  for (const auto& edge : layout.edges) {
    along(layout.handles[edge[0]][0], layout.handles[edge[1]][0],
          [&](auto& hold, double share) {
            hold = {{edge[0], 1 - share}, {edge[1], share}};
          });
  }
  for (const auto& [from, to] : layout.handles)
    along(from, to, [](auto& hold, double) { hold.clear(); });
  for (size_t i = 0; i < layout.handles.size(); ++i)
    along(layout.handles[i][0], layout.handles[i][1],
          [&](auto& hold, double) { hold[i] = 1; });
  for (size_t i = 0; i < layout.handles.size(); ++i) {
    const auto is_own = [&](const auto& hold) {
      return hold.second.size() == 1 && hold.second.contains(i);
    };
    if (std::ranges::none_of(holds, is_own))
      return Invalid(
          "handle {} shares its cell with another; move them apart, or give "
          "more `cells`",
          i);
  }
  for (auto& [node, hold] : holds) {
    double sum = 0;
    for (const auto& [handle, weight] : hold) sum += weight;
    for (auto& [handle, weight] : hold) weight /= sum;
  }
  return holds;
}

// The least of w' E w with w from 0 to 1, by a primal-dual active set.
Eigen::VectorXd SolveBounded(const Sparse& energy, const Holds& holds,
                             size_t handle) {
  constexpr int kMostRounds = 16;
  constexpr double kFree = -1, kSlack = 1e-4;
  const Eigen::Index count = energy.rows();
  Eigen::VectorXd fixed = Eigen::VectorXd::Constant(count, kFree), weights;
  for (const auto& [node, hold] : holds)
    fixed[node] = hold.contains(handle) ? hold.at(handle) : 0;
  for (int round = 0; round < kMostRounds; ++round) {
    Sparse system = energy;
    system.prune([&](Eigen::Index row, Eigen::Index column, double) {
      return row == column || (fixed[row] == kFree && fixed[column] == kFree);
    });
    const Eigen::VectorXd known = fixed.cwiseMax(0);
    weights = Eigen::SimplicialLDLT<Sparse>(system).solve(-(energy * known));
    weights = (fixed.array() == kFree).select(weights, known);
    const Eigen::VectorXd slope = energy * weights;
    bool changed = false;
    for (int node = 0; node < count; ++node) {
      double next = fixed[node];
      if (next == kFree && std::abs(weights[node] - 0.5) > 0.5 + kSlack)
        next = weights[node] < 0 ? 0 : 1;
      else if (next != kFree && !holds.contains(node) &&
               slope[node] * (next - 0.5) > 1e-9)
        next = kFree;
      changed = std::exchange(fixed[node], next) != next || changed;
    }
    if (!changed) break;
  }
  return weights.cwiseMax(0).cwiseMin(1);
}

}  // namespace

absl::StatusOr<DenseWeights> BiharmonicWeights(const Mesh& mesh,
                                               const HandleLayout& layout) {
  const Surface surface(std::make_shared<const Mesh>(mesh));
  const bool is_closed = !mesh.triangles.empty() && IsClosed(mesh);
  Bounds around = surface.bounds();
  for (const auto& ends : layout.handles) {
    for (const Vec3 end : ends) around.Grow(end);
  }
  constexpr float kMostAlongASide = 160;
  const float side = std::max(around.size()[LargestAxis(around.size())], 1e-9F);
  float cell = side / 6;
  std::optional<WeightDomain> domain;
  for (; !domain || (domain->size() < layout.cells * 2 / 3 &&
                     side / cell < kMostAlongASide);
       cell /= 1.2F)
    domain.emplace(surface, is_closed, layout, around, cell);
  KINEMA_ASSIGN_OR_RETURN(const Holds holds, FindHolds(*domain, layout));
  const Sparse laplacian = domain->Laplacian();
  Sparse energy = laplacian * laplacian,
         identity(domain->size(), domain->size());
  identity.setIdentity();
  // A piece without a handle would have no one answer.
  energy += 1e-13 * identity;
  std::vector<Eigen::VectorXd> fields(layout.handles.size());
  ForEachIndex(fields.size(), 1, [&](size_t handle) {
    fields[handle] = SolveBounded(energy, holds, handle);
  });

  DenseWeights weights(mesh.positions.size(), fields.size());
  ForEachIndex(mesh.positions.size(), kPointsInChunk, [&](size_t vertex) {
    const Vec3 point = mesh.positions[vertex];
    domain->ForEachCorner(point, [&](int node, float share) {
      for (size_t i = 0; i < fields.size(); ++i)
        weights.at(vertex, i) += share * static_cast<float>(fields[i][node]);
    });
    float sum = 0;
    for (size_t i = 0; i < fields.size(); ++i) sum += weights.at(vertex, i);
    for (size_t i = 0; i < fields.size(); ++i)
      weights.at(vertex, i) = sum > 1e-6F ? weights.at(vertex, i) / sum : 0;
    if (sum > 1e-6F) return;
    const auto gap = [&](const auto& ends) {
      return ProximityToSegment(ends[0], ends[1], 0, point).distance;
    };
    weights.at(vertex, std::ranges::min_element(layout.handles, {}, gap) -
                           layout.handles.begin()) = 1;
  });
  return weights;
}

}  // namespace kinema::deform
