#include "core/geometry/confined_routes.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <queue>
#include <utility>

#include "absl/functional/function_ref.h"

namespace kinema {
namespace {

// Each feature has at most one stop, besides the route's two ends.
using Stops = absl::InlinedVector<MeshPoint, 4>;

// A* among the stops of each face. `may_step` says which two of one face are
// joined.
std::vector<MeshPoint> SearchStops(
    const ConnectedMesh& mesh, const MeshPoint& from, const MeshPoint& to,
    absl::FunctionRef<Stops(int face)> stops_of,
    absl::FunctionRef<bool(const MeshPoint&, const MeshPoint&)> may_step,
    int64_t& budget) {
  struct Visit {
    MeshPoint point;
    double distance = 0;
    int previous = -1;
    bool done = false;
  };
  constexpr int kStart = 0, kGoal = 1;
  std::vector<Visit> visits = {{from}, {to}};
  std::map<MeshFeature, int> known;
  using Event = std::pair<double, int>;
  std::priority_queue<Event, std::vector<Event>, std::greater<>> queue;
  const auto step = [&](int at, int next) {
    --budget;
    Visit& visit = visits[next];
    const double distance =
        visits[at].distance +
        Distance(visits[at].point.position, visit.point.position);
    if (visit.done || (visit.previous >= 0 && distance >= visit.distance) ||
        !may_step(visits[at].point, visit.point)) {
      return;
    }
    visit.distance = distance;
    visit.previous = at;
    queue.emplace(distance + Distance(visit.point.position, to.position), next);
  };
  for (queue.emplace(0, kStart); !queue.empty() && budget > 0;) {
    const int at = queue.top().second;
    queue.pop();
    if (at == kGoal) {
      std::vector<MeshPoint> route;
      for (int i = at; i >= 0; i = visits[i].previous) {
        route.push_back(visits[i].point);
      }
      std::ranges::reverse(route);
      return route;
    }
    if (std::exchange(visits[at].done, true)) continue;
    for (const int face : mesh.FacesHolding(visits[at].point.on)) {
      if (mesh.Holds(face, to.on)) step(at, kGoal);
      for (MeshPoint& stop : stops_of(face)) {
        const auto [entry, added] =
            known.emplace(stop.on, static_cast<int>(visits.size()));
        if (added) visits.push_back({std::move(stop)});
        step(at, entry->second);
      }
    }
  }
  return {};
}

bool IsFlatEdge(const ConnectedMesh& mesh, int a, int b) {
  const ConnectedMesh::Faces faces = mesh.FacesHolding(std::array{a, b});
  return faces.size() == 2 &&
         AngleBetween(mesh.normal(faces[0]), mesh.normal(faces[1])) < 1e-3;
}

}  // namespace

std::vector<MeshPoint> EdgeRoute(const ConnectedMesh& mesh,
                                 const MeshPoint& from, const MeshPoint& to,
                                 bool flat_edges, int64_t& budget) {
  const auto corners = [&](int face) {
    const auto [a, b, c] = mesh.face(face);
    return Stops{mesh.Vertex(a), mesh.Vertex(b), mesh.Vertex(c)};
  };
  const auto is_edge = [&](int a, int b) {
    return flat_edges || !IsFlatEdge(mesh, a, b);
  };
  const auto may_step = [&](const MeshPoint& a, const MeshPoint& b) {
    if (a.position == b.position) return true;
    const MeshPoint& lesser = a.on.size() <= b.on.size() ? a : b;
    const MeshPoint& greater = a.on.size() <= b.on.size() ? b : a;
    const MeshFeature& on = greater.on;
    if (on.size() == 1) return is_edge(lesser.on[0], on[0]);
    if (on.size() == 2 && is_edge(on[0], on[1])) {
      return std::ranges::all_of(lesser.on, [&](int vertex) {
        return vertex == on[0] || vertex == on[1];
      });
    }
    return lesser.on == MeshFeature{std::ranges::min(on, {}, [&](int vertex) {
             return Distance(mesh.position(vertex), greater.position);
           })};
  };
  return SearchStops(mesh, from, to, corners, may_step, budget);
}

std::vector<MeshPoint> CuttingPlaneRoute(const ConnectedMesh& mesh,
                                         const MeshPoint& from,
                                         const MeshPoint& to, int64_t& budget) {
  const auto normal_at = [&](const MeshPoint& point) {
    return mesh.SmoothNormal(mesh.FacesHolding(point.on), point.position);
  };
  const Vec3d along = Normalized(to.position - from.position, {1, 0, 0});
  Vec3d mean = normal_at(from) + normal_at(to);
  if (Length(Across(mean, along)) < 1e-6) mean = normal_at(from);
  const Vec3d across = Cross(along, NearestPerpendicular(along, mean));
  const auto height = [&](int vertex) {
    const Vec3d offset = mesh.position(vertex) - from.position;
    const double above = Dot(offset, across);
    return std::abs(above) > 1e-9 * Length(offset) ? above : 0;
  };
  const auto cuts = [&](int face) {
    Stops stops;
    for (int i = 0; i < 3; ++i) {
      const int a = mesh.face(face)[i], b = mesh.face(face)[(i + 1) % 3];
      if (height(a) == 0) stops.push_back(mesh.Vertex(a));
      if (height(a) * height(b) >= 0) continue;
      stops.push_back({Lerp(mesh.position(a), mesh.position(b),
                            height(a) / (height(a) - height(b))),
                       {std::min(a, b), std::max(a, b)}});
    }
    return stops;
  };
  const auto always = [](const MeshPoint&, const MeshPoint&) { return true; };
  return SearchStops(mesh, from, to, cuts, always, budget);
}

}  // namespace kinema
