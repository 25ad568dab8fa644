#include "client/footage/mesh.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace kinema::footage {
namespace {

// `width` values for each of `picks`, or nothing from nothing.
template <typename T>
std::vector<T> Picked(const std::vector<T>& values,
                      std::span<const uint32_t> picks, size_t width = 1) {
  std::vector<T> picked;
  if (values.empty()) return picked;
  picked.reserve(picks.size() * width);
  for (const uint32_t pick : picks) {
    const auto first = values.begin() + static_cast<ptrdiff_t>(pick * width);
    picked.insert(picked.end(), first, first + static_cast<ptrdiff_t>(width));
  }
  return picked;
}

Vertices Picked(const Vertices& vertices, std::span<const uint32_t> picks) {
  return {Picked(vertices.positions, picks), Picked(vertices.normals, picks),
          Picked(vertices.colors, picks)};
}

Mesh WithVertices(const Mesh& mesh, const std::vector<uint32_t>& picks) {
  const auto influences = static_cast<size_t>(mesh.influences);
  Mesh picked = {
      .rest = Picked(mesh.rest, picks),
      .uvs = Picked(mesh.uvs, picks),
      .second_uvs = Picked(mesh.second_uvs, picks),
      .influences = mesh.influences,
      .skin_joints = Picked(mesh.skin_joints, picks, influences),
      .skin_weights = Picked(mesh.skin_weights, picks, influences),
      .sources = mesh.sources.empty() ? picks : Picked(mesh.sources, picks),
      .source_count = mesh.source_count};
  for (const Vertices& morph : mesh.morphs)
    picked.morphs.push_back(Picked(morph, picks));
  return picked;
}

Mesh SplitCorners(Mesh mesh, const v1::Geometry& geometry) {
  const std::vector<Vec3> normals = std::exchange(mesh.rest.normals, {});
  const std::vector<Vec2> uvs = std::exchange(mesh.uvs, {});
  std::map<std::array<uint32_t, 3>, uint32_t> known;
  std::array<std::vector<uint32_t>, 3> picks;
  std::vector<uint32_t> indices;
  for (int corner = 0; corner < geometry.triangles_size(); ++corner) {
    const uint32_t vertex = geometry.triangles(corner);
    const std::array<uint32_t, 3> key = {
        vertex,
        geometry.normal_indices().empty() ? vertex
                                          : geometry.normal_indices(corner),
        geometry.uv_indices().empty() ? vertex : geometry.uv_indices(corner)};
    const auto [entry, is_new] = known.emplace(key, known.size());
    for (size_t i = 0; is_new && i < key.size(); ++i)
      picks[i].push_back(key[i]);
    indices.push_back(entry->second);
  }
  Mesh split = WithVertices(mesh, picks[0]);
  split.rest.normals = Picked(normals, picks[1]);
  split.uvs = Picked(uvs, picks[2]);
  split.indices = std::move(indices);
  return split;
}

// A file may give some vertices no normal, and formats want unit ones.
void MendNormals(const Mesh& mesh, Vertices& vertices) {
  std::vector<Vec3> smooth;
  for (size_t i = 0; i < vertices.normals.size(); ++i) {
    Vec3& normal = vertices.normals[i];
    normal = Unit(normal, Vec3(0));
    if (normal != Vec3(0)) continue;
    if (smooth.empty()) smooth = SmoothNormals(mesh, vertices.positions);
    normal = smooth[i];
  }
}

}  // namespace

Mesh MeshOf(const v1::Geometry& geometry) {
  Mesh mesh = {
      .rest = {Unpacked<Vec3>(geometry.positions()),
               Unpacked<Vec3>(geometry.normals()),
               Unpacked<Vec4>(geometry.colors())},
      .indices = {geometry.triangles().begin(), geometry.triangles().end()},
      .curve_sizes = {geometry.curve_sizes().begin(),
                      geometry.curve_sizes().end()},
      .uvs = Unpacked<Vec2>(geometry.uvs()),
      .second_uvs = Unpacked<Vec2>(geometry.second_uvs()),
      .influences = static_cast<int>(geometry.influences()),
      .skin_joints = {geometry.skin_joints().begin(),
                      geometry.skin_joints().end()},
      .skin_weights = {geometry.skin_weights().begin(),
                       geometry.skin_weights().end()}};
  mesh.source_count = mesh.size();
  for (const v1::MorphTarget& target : geometry.morph_targets())
    mesh.morphs.push_back(
        {Unpacked<Vec3>(target.positions()), Unpacked<Vec3>(target.normals())});
  if (!geometry.normal_indices().empty() || !geometry.uv_indices().empty())
    mesh = SplitCorners(std::move(mesh), geometry);
  MendNormals(mesh, mesh.rest);
  return mesh;
}

Mesh RunOf(const Mesh& whole, size_t first_triangle, size_t count) {
  const std::span<const uint32_t> corners =
      std::span(whole.indices).subspan(3 * first_triangle, 3 * count);
  std::vector<uint32_t> used(corners.begin(), corners.end());
  std::ranges::sort(used);
  used.erase(std::ranges::unique(used).begin(), used.end());
  Mesh run = WithVertices(whole, used);
  for (const uint32_t corner : corners)
    run.indices.push_back(std::ranges::lower_bound(used, corner) -
                          used.begin());
  return run;
}

Vertices VerticesOf(const v1::Vertices& sent, const Mesh& mesh) {
  Vertices vertices = {Unpacked<Vec3>(sent.positions()),
                       Unpacked<Vec3>(sent.normals()),
                       LinearColors(sent.colors())};
  if (!mesh.sources.empty()) vertices = Picked(vertices, mesh.sources);
  if (!mesh.rest.normals.empty()) vertices.normals.resize(mesh.size(), Vec3(0));
  MendNormals(mesh, vertices);
  return vertices;
}

std::vector<Vec3> SmoothNormals(const Mesh& mesh,
                                std::span<const Vec3> positions) {
  const auto source = [&](size_t vertex) {
    return mesh.sources.empty() ? vertex : mesh.sources[vertex];
  };
  std::vector<Vec3> sums(std::max(mesh.source_count, positions.size()),
                         Vec3(0));
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const uint32_t a = mesh.indices[i], b = mesh.indices[i + 1],
                   c = mesh.indices[i + 2];
    const Vec3 area =
        cross(positions[b] - positions[a], positions[c] - positions[a]);
    for (const uint32_t vertex : {a, b, c}) sums[source(vertex)] += area;
  }
  std::vector<Vec3> normals(positions.size());
  for (size_t i = 0; i < normals.size(); ++i)
    normals[i] = Unit(sums[source(i)]);
  return normals;
}

}  // namespace kinema::footage
