#include "core/geometry/connected_mesh.h"

#include <algorithm>
#include <limits>
#include <numbers>
#include <utility>

#include "core/geometry/weld.h"

namespace kinema {
namespace {

// A point nearer than this share of a face to its edge is on that edge.
constexpr double kOnEdge = 1e-6;
// Faces that meet at more than 50 degrees make a crease.
constexpr double kCreaseCosine = 0.643;

}  // namespace

ConnectedMesh::ConnectedMesh(const Mesh& mesh)
    : faces_around_(mesh.positions.size()) {
  positions_.reserve(mesh.positions.size());
  for (const Vec3 point : mesh.positions) {
    positions_.push_back(Vec3d::From(point));
  }
  const std::vector<uint32_t> welded = Weld(mesh.positions);
  for (const Triangle& triangle : mesh.triangles) {
    Face corners;
    for (int i = 0; i < 3; ++i) {
      corners[i] = static_cast<int>(welded[triangle[i]]);
    }
    const Vec3d u = positions_[corners[1]] - positions_[corners[0]];
    const Vec3d v = positions_[corners[2]] - positions_[corners[0]];
    const Vec3d area = Cross(u, v);
    if (!(Length(area) > 1e-12 * (Dot(u, u) + Dot(v, v)))) continue;
    for (const int vertex : corners) {
      faces_around_[vertex].push_back(face_count());
    }
    faces_.push_back(corners);
    normals_.push_back(area / Length(area));
  }
  FindPieces();
}

void ConnectedMesh::FindPieces() {
  piece_.assign(positions_.size(), -1);
  std::vector<int> open;
  for (int seed = 0; seed < vertex_count(); ++seed) {
    if (piece_[seed] >= 0) continue;
    piece_[seed] = seed;
    for (open = {seed}; !open.empty();) {
      const int vertex = open.back();
      open.pop_back();
      for (const int around : faces_around_[vertex]) {
        for (const int next : faces_[around]) {
          if (std::exchange(piece_[next], seed) < 0) open.push_back(next);
        }
      }
    }
  }
}

bool ConnectedMesh::Holds(int face, std::span<const int> feature) const {
  const auto [a, b, c] = faces_[face];
  for (const int vertex : feature) {
    if (vertex != a && vertex != b && vertex != c) return false;
  }
  return true;
}

ConnectedMesh::Faces ConnectedMesh::FacesHolding(
    std::span<const int> feature) const {
  const std::vector<int>* fewest = &faces_around_[feature[0]];
  for (const int vertex : feature.subspan(1)) {
    if (faces_around_[vertex].size() < fewest->size()) {
      fewest = &faces_around_[vertex];
    }
  }
  Faces holding;
  for (const int around : *fewest) {
    if (Holds(around, feature)) holding.push_back(around);
  }
  return holding;
}

double ConnectedMesh::AngleAt(int face, int vertex) const {
  const Face& corners = faces_[face];
  const int other = corners[corners[0] == vertex ? 1 : 0];
  return AngleBetween(
      positions_[other] - positions_[vertex],
      positions_[Opposite(face, vertex, other)] - positions_[vertex]);
}

bool ConnectedMesh::IsPeak(int vertex) const {
  const std::vector<int>& around = faces_around_[vertex];
  int at = around[0];
  int spoke = faces_[at][faces_[at][0] == vertex ? 1 : 0];
  double turn = 0;
  for (size_t left = around.size(); left > 0; --left) {
    turn += AngleAt(at, vertex);
    spoke = Opposite(at, vertex, spoke);
    const Faces pair = FacesHolding(std::array{vertex, spoke});
    if (pair.size() != 2) return false;
    at = pair[pair[0] == at ? 1 : 0];
    if ((at == around[0]) != (left == 1)) return false;
  }
  return turn < 2 * std::numbers::pi - 1e-6;
}

std::array<double, 3> ConnectedMesh::Weights(int face, Vec3d point) const {
  std::array<double, 3> weights;
  for (int i = 0; i < 3; ++i) {
    const Vec3d a = positions_[faces_[face][(i + 1) % 3]];
    const Vec3d b = positions_[faces_[face][(i + 2) % 3]];
    weights[i] = Dot(Cross(b - a, point - a), normals_[face]);
  }
  const double total = weights[0] + weights[1] + weights[2];
  for (double& weight : weights) weight /= total;
  return weights;
}

MeshPoint ConnectedMesh::NearestOnFace(int face, Vec3d point) const {
  const Face& corners = faces_[face];
  if (std::ranges::min(Weights(face, point)) > kOnEdge) {
    const Vec3d origin = positions_[corners[0]];
    return {origin + Across(point - origin, normals_[face]),
            {corners.begin(), corners.end()}};
  }
  MeshPoint nearest;
  for (int i = 0; i < 3; ++i) {
    const int a = corners[i], b = corners[(i + 1) % 3];
    const Vec3d edge = positions_[b] - positions_[a];
    const double share = Dot(point - positions_[a], edge) / Dot(edge, edge);
    MeshPoint on_edge = {positions_[a] + edge * share, {a, b}};
    if (share < kOnEdge) on_edge = Vertex(a);
    if (share > 1 - kOnEdge) on_edge = Vertex(b);
    if (i == 0 ||
        Distance(point, on_edge.position) < Distance(point, nearest.position)) {
      nearest = std::move(on_edge);
    }
  }
  return nearest;
}

MeshPoint ConnectedMesh::Nearest(Vec3d point) const {
  MeshPoint nearest;
  double least = std::numeric_limits<double>::infinity();
  for (int i = 0; i < face_count(); ++i) {
    const Vec3d a = positions_[faces_[i][0]];
    const double reach = std::max(Distance(a, positions_[faces_[i][1]]),
                                  Distance(a, positions_[faces_[i][2]]));
    if (Distance(point, a) - reach > least) continue;
    MeshPoint candidate = NearestOnFace(i, point);
    const double distance = Distance(point, candidate.position);
    if (i == 0 || distance < least) {
      least = distance;
      nearest = std::move(candidate);
    }
  }
  return nearest;
}

// Each corner's normal is the mean of its faces' by angle: Thürmer and
// Wüthrich, "Computing Vertex Normals from Polygonal Facets", 1998.
Vec3d ConnectedMesh::SmoothNormal(std::span<const int> faces,
                                  Vec3d point) const {
  Vec3d sum;
  for (const int own : faces) {
    const std::array<double, 3> weights = Weights(own, point);
    for (int i = 0; i < 3; ++i) {
      if (weights[i] < kOnEdge) continue;
      Vec3d corner;
      for (const int other : faces_around_[faces_[own][i]]) {
        if (Dot(normals_[other], normals_[own]) < kCreaseCosine) continue;
        corner += normals_[other] * AngleAt(other, faces_[own][i]);
      }
      sum += Normalized(corner, normals_[own]) * weights[i];
    }
  }
  return Length(sum) > 1e-6 ? sum / Length(sum) : normals_[faces[0]];
}

}  // namespace kinema
