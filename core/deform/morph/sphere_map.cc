#include "core/deform/morph/sphere_map.h"

#include <algorithm>
#include <array>
#include <limits>
#include <numbers>
#include <numeric>

#include "core/base/status.h"
#include "core/deform/morph/relaxation.h"

namespace kinema::deform {
namespace {

Vec3d CenterOfVolume(const ClosedMesh& mesh) {
  const Vec3d apex = mesh.positions[0];
  Vec3d sum;
  double volume = 0;
  for (const auto [i, j, k] : mesh.faces) {
    const Vec3d a = mesh.positions[i] - apex, b = mesh.positions[j] - apex,
                c = mesh.positions[k] - apex;
    sum += (a + b + c) * (TripleProduct(a, b, c) / 4);
    volume += TripleProduct(a, b, c);
  }
  return apex + sum / volume;
}

SphereMap RaysFrom(const ClosedMesh& mesh, Vec3d center) {
  SphereMap rays = mesh.positions;
  for (Vec3d& ray : rays) ray = ray - center;
  return rays;
}

// Halfway from a face's middle, along its inward normal, to the far side.
Vec3d MiddleOfChord(const ClosedMesh& mesh, size_t face) {
  const auto corners = [&](size_t i) {
    const auto [a, b, c] = mesh.faces[i];
    return std::array{mesh.positions[a], mesh.positions[b], mesh.positions[c]};
  };
  const auto [p, q, r] = corners(face);
  const Vec3d start = (p + q + r) / 3.0,
              inward = Normalized(Cross(r - p, q - p), {});
  double length = std::numeric_limits<double>::infinity();
  for (size_t other = 0; other < mesh.faces.size(); ++other) {
    const auto [a, b, c] = corners(other);
    const Vec3d normal = Cross(b - a, c - a);
    if (Dot(normal, inward) <= 0 ||
        TripleProduct(inward, a - start, b - start) < 0 ||
        TripleProduct(inward, b - start, c - start) < 0 ||
        TripleProduct(inward, c - start, a - start) < 0)
      continue;
    const double reach = Dot(normal, a - start) / Dot(normal, inward);
    if (reach > 0) length = std::min(length, reach);
  }
  return std::isfinite(length) ? start + inward * (length / 2) : start;
}

// The middle of the shape's body: of the chords that run inward from some
// faces, the midpoint nearest to the centre of volume, unless that is inside.
Vec3d CenterWithin(const ClosedMesh& mesh) {
  constexpr size_t kMostChords = 64;
  const Vec3d center = CenterOfVolume(mesh);
  double solid_angle = 0;
  for (const auto [i, j, k] : mesh.faces) {
    const Vec3d a = Normalized(mesh.positions[i] - center, {}),
                b = Normalized(mesh.positions[j] - center, {}),
                c = Normalized(mesh.positions[k] - center, {});
    solid_angle += 2 * std::atan2(TripleProduct(a, b, c),
                                  1 + Dot(a, b) + Dot(b, c) + Dot(c, a));
  }
  if (solid_angle > 2 * std::numbers::pi) return center;
  Vec3d best = center;
  double nearest = std::numeric_limits<double>::infinity();
  for (size_t face = 0; face < mesh.faces.size();
       face += mesh.faces.size() / kMostChords + 1) {
    const Vec3d middle = MiddleOfChord(mesh, face);
    if (Length(middle - center) >= nearest) continue;
    nearest = Length(middle - center);
    best = middle;
  }
  return best;
}

SphereMap OfUnitLength(SphereMap map) {
  for (Vec3d& direction : map) direction = Normalized(direction, {0, 1, 0});
  return map;
}

// A sweep that moves each vertex toward its neighbours. The map is first
// centred, or it would slide into one point.
void SmoothOnSphere(const ClosedMesh& mesh, bool may_fold, SphereMap& map) {
  const Vec3d middle = std::accumulate(map.begin(), map.end(), Vec3d()) /
                       static_cast<double>(map.size());
  for (size_t vertex = 0; vertex < map.size(); ++vertex) {
    Vec3d sum;
    for (const auto [neighbor, next] : mesh.rims[vertex]) sum += map[neighbor];
    Vec3d moved =
        Normalized(sum / static_cast<double>(mesh.rims[vertex].size()) -
                       middle * (may_fold ? 0.5 : 0.05),
                   map[vertex]);
    const auto folds = [&](const auto& edge) {
      return TripleProduct(moved, map[edge[0]] - moved, map[edge[1]] - moved) <=
             1e-14;
    };
    int tries = may_fold ? 0 : 4;
    for (; tries > 0 && std::ranges::any_of(mesh.rims[vertex], folds); --tries)
      moved = Normalized(moved + map[vertex], map[vertex]);
    if (may_fold || tries > 0) map[vertex] = moved;
  }
}

// Valid from the start, but crowded: one vertex is a pole, and the rest lie in
// a disc.
SphereMap MapByDisc(const ClosedMesh& mesh) {
  const auto pole = std::ranges::max_element(
      mesh.rims, {}, [](const auto& rim) { return rim.size(); });
  SphereMap map(mesh.positions.size());
  std::vector<uint8_t> fixed(map.size());
  fixed[pole - mesh.rims.begin()] = 1;
  map[pole - mesh.rims.begin()] = {0, 0, 1};
  uint32_t vertex = pole->front()[0];
  for (size_t i = 0; i < pole->size(); ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) /
                         static_cast<double>(pole->size());
    fixed[vertex] = 1;
    map[vertex] = {std::cos(angle), std::sin(angle), -0.1};
    vertex = (*std::ranges::find(*pole, vertex,
                                 [](const auto& edge) { return edge[0]; }))[1];
  }
  PlaceAtMeans(mesh, fixed, map);
  return OfUnitLength(std::move(map));
}

}  // namespace

absl::StatusOr<SphereMap> MapByRays(const ClosedMesh& mesh) {
  constexpr int kMostTries = 200;
  Vec3d center = CenterOfVolume(mesh);
  // Each try steps behind the face that hides the most (Agmon's relaxation).
  for (int i = 0; i < kMostTries; ++i) {
    SphereMap rays = RaysFrom(mesh, center);
    if (mesh.LiesFlatOn(rays)) return rays;
    Vec3d step;
    for (const auto [a, b, c] : mesh.faces) {
      const Vec3d normal =
          Normalized(Cross(rays[b] - rays[a], rays[c] - rays[a]), {});
      const double lack = 0.01 * Length(rays[a]) - Dot(normal, rays[a]);
      if (lack > Length(step)) step = normal * lack;
    }
    center = center - step * 1.5;
  }
  return Invalid(
      "is not star-shaped: no point inside sees all of it; `method: sphere` "
      "takes it unless its limbs are long, and `distance` in any case");
}

absl::StatusOr<SphereMap> MapByRelaxing(ClosedMesh& mesh) {
  constexpr int kSweepsInRound = 20;
  constexpr size_t kMostMoves = 60'000'000, kMostRounds = 500;
  // A long face cannot follow a bend of the map.
  constexpr size_t kFewestFaces = 500;
  const Vec3d center = CenterWithin(mesh);
  if (!mesh.LiesFlatOn(RaysFrom(mesh, center))) {
    while (mesh.faces.size() < kFewestFaces) mesh = mesh.Quartered();
  }
  const SphereMap rays = OfUnitLength(RaysFrom(mesh, center));
  const size_t rounds =
      std::min(kMostMoves / kSweepsInRound / rays.size() + 1, kMostRounds);
  SphereMap map = rays;
  IronFolds(mesh, rounds * kSweepsInRound / 4, map);
  if (mesh.LiesFlatOn(map)) return map;
  map = rays;
  for (size_t round = 0; round < rounds; ++round) {
    if (mesh.LiesFlatOn(map)) return map;
    for (int i = 0; i < kSweepsInRound; ++i)
      SmoothOnSphere(mesh, /*may_fold=*/true, map);
  }
  map = MapByDisc(mesh);
  for (size_t i = 0; i < rounds * kSweepsInRound / 4; ++i)
    SmoothOnSphere(mesh, /*may_fold=*/false, map);
  TurnToward(rays, map);
  if (mesh.LiesFlatOn(map)) return map;
  return Invalid(
      "has limbs too long and thin to lay on a sphere; `method: distance` "
      "takes it");
}

}  // namespace kinema::deform
