#include "core/deform/morph/relaxation.h"

#include <vector>

#include "Eigen/LU"
#include "Eigen/SVD"
#include "Eigen/SparseCholesky"

namespace kinema::deform {
namespace {

Eigen::Vector3d Column(Vec3d v) { return {v.x, v.y, v.z}; }

}  // namespace

void PlaceAtMeans(const ClosedMesh& mesh, std::span<const uint8_t> fixed,
                  SphereMap& map) {
  const auto count = static_cast<int>(map.size());
  std::vector<Eigen::Triplet<double>> entries;
  Eigen::MatrixX3d known = Eigen::MatrixX3d::Zero(count, 3);
  for (int vertex = 0; vertex < count; ++vertex) {
    entries.emplace_back(vertex, vertex,
                         fixed[vertex] != 0 ? 1 : mesh.rims[vertex].size());
    if (fixed[vertex] != 0) {
      known.row(vertex) = Column(map[vertex]);
      continue;
    }
    for (const auto [neighbor, next] : mesh.rims[vertex]) {
      if (fixed[neighbor] != 0) {
        known.row(vertex) += Column(map[neighbor]);
      } else {
        entries.emplace_back(vertex, neighbor, -1);
      }
    }
  }
  Eigen::SparseMatrix<double> system(count, count);
  system.setFromTriplets(entries.begin(), entries.end());
  const Eigen::MatrixX3d places =
      Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>>(system).solve(known);
  for (int vertex = 0; vertex < count; ++vertex)
    map[vertex] = {places(vertex, 0), places(vertex, 1), places(vertex, 2)};
}

void IronFolds(const ClosedMesh& mesh, size_t rounds, SphereMap& map) {
  for (Vec3d& direction : map) direction = Normalized(direction, {0, 1, 0});
  std::vector<uint8_t> loose(map.size());
  for (size_t round = 0; round < rounds; ++round) {
    bool folded = false;
    for (const auto [a, b, c] : mesh.faces) {
      if (TripleProduct(map[a], map[b] - map[a], map[c] - map[a]) > 1e-12)
        continue;
      folded = true;
      loose[a] = loose[b] = loose[c] = 1;
    }
    if (!folded) return;
    for (size_t vertex = 0; vertex < map.size(); ++vertex) {
      if (!loose[vertex]) continue;
      Vec3d sum;
      for (const auto [neighbor, next] : mesh.rims[vertex])
        sum += map[neighbor];
      map[vertex] = Normalized(sum, map[vertex]);
    }
  }
}

void TurnToward(const SphereMap& wanted, SphereMap& map) {
  Eigen::Matrix3d agreement = Eigen::Matrix3d::Zero();
  for (size_t i = 0; i < map.size(); ++i)
    agreement += Column(wanted[i]) * Column(map[i]).transpose();
  const Eigen::JacobiSVD<Eigen::Matrix3d> parts(
      agreement, Eigen::ComputeFullU | Eigen::ComputeFullV);
  Eigen::Matrix3d left = parts.matrixU();
  if ((left * parts.matrixV().transpose()).determinant() < 0) left.col(2) *= -1;
  const Eigen::Matrix3d turn = left * parts.matrixV().transpose();
  for (Vec3d& direction : map) {
    const Eigen::Vector3d turned = turn * Column(direction);
    direction = {turned.x(), turned.y(), turned.z()};
  }
}

}  // namespace kinema::deform
