#include "core/soft/cloth/pattern.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/geometry/weld.h"

namespace kinema::soft {
namespace {

bool HasArea(const std::array<Vec3, 3>& corners) {
  const auto [a, b, c] = corners;
  const float longest = std::max(
      {SquaredLength(b - a), SquaredLength(c - b), SquaredLength(a - c)});
  return Length(Cross(b - a, c - a)) > 1e-5F * longest;
}

// The way in which the first texture coordinate grows, or else the axis that
// lies most nearly in the triangle.
Vec3 WarpOf(const Mesh& mesh, size_t triangle) {
  const auto [a, b, c] = mesh.Corners(triangle);
  if (!mesh.uvs.empty()) {
    const Triangle& at =
        (mesh.uv_indices.empty() ? mesh.triangles : mesh.uv_indices)[triangle];
    const float origin = mesh.uvs[at[0]].y;
    const Vec3 warp = Normalized((b - a) * (mesh.uvs[at[2]].y - origin) -
                                     (c - a) * (mesh.uvs[at[1]].y - origin),
                                 {});
    if (warp != Vec3{}) return warp;
  }
  const Vec3 normal = Normalized(Cross(b - a, c - a));
  return Vec3::Axis(std::abs(normal.y) < 0.8F ? 1 : 0);
}

size_t CountCrowdedEdges(const std::vector<Triangle>& faces, size_t points) {
  const Incidence faces_at(faces, points);
  return std::ranges::count_if(EdgesOf(faces), [&](const Edge& edge) {
    return std::ranges::count_if(faces_at.At(edge[0]), [&](uint32_t face) {
             return std::ranges::count(faces[face], edge[1]) > 0;
           }) > 2;
  });
}

}  // namespace

Mesh CutSymmetrically(Mesh grid) {
  const size_t columns = grid.triangles[0][1] - grid.triangles[0][0];
  const size_t rows = grid.positions.size() / columns;
  for (size_t i = 0; i < grid.triangles.size(); i += 2) {
    const auto [a, b, c] = grid.triangles[i];
    if ((a % columns < columns / 2) == (a / columns < rows / 2)) continue;
    grid.triangles[i] = {a, b, a + 1};
    grid.triangles[i + 1] = {a + 1, b, c};
  }
  return grid;
}

ShadedMesh ShadedByPoint(Mesh mesh, const std::vector<uint32_t>& shown_points) {
  std::vector<uint32_t> first_vertex(std::ranges::max(shown_points) + 1,
                                     kNoPoint);
  std::vector<uint32_t> groups(shown_points.size());
  for (uint32_t i = 0; i < groups.size(); ++i) {
    uint32_t& first = first_vertex[shown_points[i]];
    groups[i] = first = std::min(first, i);
  }
  return {std::move(mesh), std::move(groups)};
}

Pattern::Pattern(const Mesh& mesh) {
  const std::vector<uint32_t> same = Weld(mesh.positions);
  std::vector<std::pair<Triangle, uint32_t>> keyed;
  for (uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    if (!HasArea(mesh.Corners(i))) continue;
    const auto [a, b, c] = mesh.triangles[i];
    std::ranges::sort(
        keyed.emplace_back(Triangle{same[a], same[b], same[c]}, i).first);
  }
  without_area = mesh.triangles.size() - keyed.size();
  std::ranges::sort(keyed);
  const auto extra =
      std::ranges::unique(keyed, {}, [](const auto& one) { return one.first; });
  repeated = extra.size();
  keyed.erase(extra.begin(), extra.end());
  if (keyed.empty()) return;

  Mesh kept = {
      .positions = mesh.positions, .uvs = mesh.uvs, .colors = mesh.colors};
  for (const auto& [key, i] : keyed)
    kept.triangles.push_back(mesh.triangles[i]);
  welded = WeldedPoints(mesh.positions, kept.triangles);
  for (auto& [key, i] : keyed) {
    key = welded.PointsOf(mesh.triangles[i]);
    std::ranges::sort(key);
  }
  std::ranges::sort(keyed);
  kept.triangles.clear();
  std::vector<Triangle> faces;
  for (const auto& [key, i] : keyed) {
    kept.triangles.push_back(mesh.triangles[i]);
    if (!mesh.uv_indices.empty()) kept.uv_indices.push_back(mesh.uv_indices[i]);
    faces.push_back(welded.PointsOf(mesh.triangles[i]));
    warps.push_back(WarpOf(mesh, i));
  }
  crowded_edges = CountCrowdedEdges(faces, welded.positions.size());

  // A vertex that is left out goes with a neighbour, if it has one.
  shown_points = welded.of_vertex;
  for (const Triangle& triangle : mesh.triangles) {
    const uint32_t neighbour = std::ranges::min(welded.PointsOf(triangle));
    for (const uint32_t vertex : triangle) {
      if (shown_points[vertex] == kNoPoint) shown_points[vertex] = neighbour;
    }
  }
  std::ranges::replace(shown_points, kNoPoint, 0);
  shown = ShadedByPoint(std::move(kept), shown_points);
}

}  // namespace kinema::soft
