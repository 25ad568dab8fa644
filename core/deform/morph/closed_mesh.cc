#include "core/deform/morph/closed_mesh.h"

#include <algorithm>
#include <map>
#include <numbers>
#include <set>
#include <utility>

#include "core/base/disjoint_sets.h"
#include "core/base/status.h"
#include "core/deform/fine_shapes.h"

namespace kinema::deform {

void ClosedMesh::FindRims() {
  rims.assign(positions.size(), {});
  for (const Triangle& face : faces) {
    for (int i = 0; i < 3; ++i)
      rims[face[i]].push_back({face[(i + 1) % 3], face[(i + 2) % 3]});
  }
}

absl::StatusOr<ClosedMesh> ClosedMesh::From(const Mesh& mesh) {
  if (mesh.triangles.empty() || !IsClosed(mesh) || EnclosedVolume(mesh) == 0)
    return Invalid(
        "is not closed; `key_shapes` takes open meshes that have the same "
        "vertices");
  const Mesh welded = Welded(mesh);
  const bool faces_inward = EnclosedVolume(mesh) < 0;
  ClosedMesh closed;
  std::map<uint32_t, uint32_t> numbers;
  for (uint32_t i = 0; i < welded.triangles.size(); ++i) {
    Triangle face = welded.triangles[i];
    if (face[0] == face[1] || face[1] == face[2] || face[2] == face[0])
      continue;
    for (uint32_t& corner : face) {
      const auto [entry, is_new] = numbers.emplace(corner, numbers.size());
      if (is_new)
        closed.positions.push_back(Vec3d::From(welded.positions[corner]));
      corner = entry->second;
    }
    Origin& origin = closed.origins.emplace_back(i);
    if (faces_inward) {
      std::swap(face[1], face[2]);
      std::swap(origin.weights[1], origin.weights[2]);
    }
    closed.faces.push_back(face);
  }
  closed.FindRims();
  return closed;
}

absl::Status ClosedMesh::CheckSpherical() const {
  DisjointSets pieces(positions.size());
  size_t piece_count = positions.size();
  std::set<std::pair<uint32_t, uint32_t>> edges;
  for (const Triangle& face : faces) {
    for (int i = 0; i < 3; ++i) {
      piece_count -= pieces.Join(face[i], face[(i + 1) % 3]) ? 1 : 0;
      if (!edges.emplace(face[i], face[(i + 1) % 3]).second)
        return Invalid(
            "has an edge with more than two faces; `method: distance` takes "
            "it");
    }
  }
  if (piece_count > 1)
    return Invalid("is in {} pieces; `method: distance` takes any number",
                   piece_count);
  if (2 * positions.size() != faces.size() + 4)
    return Invalid(
        "has a hole through it, as a torus does, or a pinch, and so cannot be "
        "laid on a sphere; `method: distance` takes it");
  return absl::OkStatus();
}

ClosedMesh ClosedMesh::Quartered() const {
  ClosedMesh fine = {positions};
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> middles;
  for (size_t i = 0; i < faces.size(); ++i) {
    std::array<uint32_t, 6> at = {};
    std::array<Vec3, 6> weights;
    for (int k = 0; k < 3; ++k) {
      const uint32_t a = at[k] = faces[i][k], b = faces[i][(k + 1) % 3];
      const auto [middle, is_new] =
          middles.emplace(std::minmax(a, b), fine.positions.size());
      if (is_new)
        fine.positions.push_back(Lerp(positions[a], positions[b], 0.5));
      at[3 + k] = middle->second;
      weights[k] = origins[i].weights[k];
      weights[3 + k] = Lerp(weights[k], origins[i].weights[(k + 1) % 3], 0.5F);
    }
    for (const auto [a, b, c] :
         {Triangle{0, 3, 5}, {3, 1, 4}, {5, 4, 2}, {3, 4, 5}}) {
      fine.faces.push_back({at[a], at[b], at[c]});
      fine.origins.push_back(
          {origins[i].triangle, {weights[a], weights[b], weights[c]}});
    }
  }
  fine.FindRims();
  return fine;
}

bool ClosedMesh::LiesFlatOn(const SphereMap& map) const {
  double covered = 0;
  for (const Triangle& face : faces) {
    const Vec3d a = Normalized(map[face[0]], {}),
                b = Normalized(map[face[1]], {}),
                c = Normalized(map[face[2]], {});
    const double volume = TripleProduct(a, b - a, c - a);
    if (!(volume > 1e-15)) return false;
    covered += 2 * std::atan2(volume, 1 + Dot(a, b) + Dot(b, c) + Dot(c, a));
  }
  return covered < 6 * std::numbers::pi;
}

}  // namespace kinema::deform
