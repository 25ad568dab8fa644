// Unfolds faces into the plane, and follows strips of straight rays across
// them. Strips that a vertex beats are dropped as in Xin and Wang, "Improving
// Chen and Han's Algorithm on the Discrete Geodesic Problem", 2009, and the
// rest are taken in order of the least length that they could end with (A*).

#include "core/geometry/geodesic.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <functional>
#include <limits>
#include <queue>
#include <tuple>
#include <utility>

namespace kinema {
namespace {

constexpr double kUnreached = std::numeric_limits<double>::infinity();
// Relative room for rounding.
constexpr double kSlack = 1e-9;

// Along an edge from its first end, and away from it.
struct Flat {
  double x = 0, y = 0;

  double DistanceTo(Flat other) const {
    return std::sqrt((x - other.x) * (x - other.x) +
                     (y - other.y) * (y - other.y));
  }
};

// Where the line from a point behind an edge to one ahead of it crosses it.
double Crossing(Flat behind, Flat ahead) {
  const double rise = ahead.y - behind.y;
  return rise > 0 ? behind.x + (ahead.x - behind.x) * (-behind.y / rise)
                  : ahead.x;
}

// What comes just before on a route: a strip, a vertex, or else the start.
struct Link {
  int strip = -1;
  int vertex = -1;
};

// The rays from one source that enter `face` through part of its edge a-b.
struct Strip {
  int a = 0, b = 0, face = 0;
  Link link;
  double low = 0, high = 0;
  // Unfolded, and so behind the edge.
  Flat source;
  double source_distance = 0;

  double DistanceAt(double x) const {
    return source_distance + source.DistanceTo({x, 0});
  }

  // Between its outermost rays, or a little less.
  double Angle() const {
    return (high - low) * std::abs(source.y) /
           (source.DistanceTo({low, 0}) * source.DistanceTo({high, 0}));
  }
};

// What a search may leave out. Without either, it is exact.
struct Economy {
  // The angle below which a strip is dropped. A vertex close to its rays then
  // carries them on, so every vertex is a source.
  double narrowest = 0;
  // For each face, whether the route may cross it. Empty for all.
  std::vector<bool> corridor;

  bool Allows(int face) const { return corridor.empty() || corridor[face]; }
};

class Search {
 public:
  Search(const ConnectedMesh& mesh, const MeshPoint& from, const MeshPoint& to,
         const Economy& economy, int64_t& budget)
      : mesh_(mesh),
        from_(from),
        to_(to),
        economy_(economy),
        budget_(budget),
        vertices_(mesh.vertex_count()) {}

  std::vector<MeshPoint> Run() {
    Radiate(from_, 0, {});
    while (!queue_.empty() && budget_ > 0) {
      const auto [bound, strip, vertex] = queue_.top();
      if (bound * (1 + kSlack) >= goal_.distance) break;
      queue_.pop();
      if (strip >= 0) {
        CrossFace(strip);
      } else if (bound == BoundThrough(vertex) && MayBendAt(vertex)) {
        Radiate(mesh_.Vertex(vertex), vertices_[vertex].distance,
                {.vertex = vertex});
      }
    }
    if (budget_ <= 0 || goal_.distance == kUnreached) return {};
    return TraceBack();
  }

 private:
  struct Arrival {
    double distance = kUnreached;
    Link link;

    bool Improve(double shorter, Link by) {
      if (shorter * (1 + kSlack) >= distance) return false;
      *this = {shorter, by};
      return true;
    }
  };
  // A bound on the whole route's length, and a strip or a vertex.
  using Event = std::tuple<double, int, int>;

  // Turns a point about the edge a-b, to lie ahead of it.
  Flat Unfold(int a, int b, Vec3d point) const {
    const Vec3d edge = mesh_.position(b) - mesh_.position(a);
    const Vec3d offset = point - mesh_.position(a);
    const double length = Length(edge);
    return {Dot(offset, edge) / length, Length(Cross(offset, edge)) / length};
  }

  double EdgeLength(int a, int b) const {
    return Distance(mesh_.position(a), mesh_.position(b));
  }

  double BoundThrough(int vertex) const {
    return vertices_[vertex].distance +
           Distance(mesh_.position(vertex), to_.position);
  }

  bool MayBendAt(int vertex) const {
    const auto allowed = [&](int face) { return economy_.Allows(face); };
    return economy_.narrowest > 0 || !mesh_.IsPeak(vertex) ||
           !std::ranges::all_of(mesh_.FacesHolding(std::array{vertex}),
                                allowed);
  }

  void Reach(int vertex, double distance, Link link) {
    if (!vertices_[vertex].Improve(distance, link)) return;
    queue_.emplace(BoundThrough(vertex), -1, vertex);
    if (to_.on.size() == 1 && to_.on[0] == vertex) {
      goal_.Improve(distance, link);
    }
  }

  // Sends rays every way from the start, or from a vertex to bend round.
  void Radiate(const MeshPoint& point, double distance, Link link) {
    for (const int face : mesh_.FacesHolding(point.on)) {
      if (!economy_.Allows(face)) continue;
      if (mesh_.Holds(face, to_.on)) {
        goal_.Improve(distance + Distance(point.position, to_.position), link);
      }
      for (int i = 0; i < 3; ++i) {
        const int a = mesh_.face(face)[i], b = mesh_.face(face)[(i + 1) % 3];
        Reach(a, distance + Distance(point.position, mesh_.position(a)), link);
        const auto is_end = [&](int vertex) {
          return vertex == a || vertex == b;
        };
        if (std::ranges::all_of(point.on, is_end)) continue;
        const Flat source = Unfold(a, b, point.position);
        Leave(face, {a,
                     b,
                     0,
                     link,
                     0,
                     EdgeLength(a, b),
                     {source.x, -source.y},
                     distance});
      }
    }
  }

  // Whether going by `vertex`, which lies at `flat`, is a shorter way to `x`.
  bool Beats(int vertex, Flat flat, const Strip& strip, double x) const {
    return (vertices_[vertex].distance + flat.DistanceTo({x, 0})) *
               (1 + kSlack) <
           strip.DistanceAt(x);
  }

  bool IsBeaten(const Strip& strip) const {
    return Beats(strip.a, {}, strip, strip.high) ||
           Beats(strip.b, {EdgeLength(strip.a, strip.b), 0}, strip, strip.low);
  }

  // Queues a strip for each other face at its edge.
  void Leave(int face, Strip strip) {
    if (strip.Angle() < economy_.narrowest || IsBeaten(strip)) return;
    const Flat goal = Unfold(strip.a, strip.b, to_.position);
    const double x =
        std::clamp(Crossing(strip.source, goal), strip.low, strip.high);
    const double bound = strip.DistanceAt(x) + goal.DistanceTo({x, 0});
    if (bound >= goal_.distance) return;
    for (const int next : mesh_.FacesHolding(std::array{strip.a, strip.b})) {
      if (next == face || !economy_.Allows(next)) continue;
      strip.face = next;
      queue_.emplace(bound, static_cast<int>(strips_.size()), -1);
      strips_.push_back(strip);
      --budget_;
    }
  }

  void CrossFace(int index) {
    const Strip& strip = strips_[index];
    if (IsBeaten(strip)) return;
    const double length = EdgeLength(strip.a, strip.b);
    const auto sees = [&](Flat point) {
      const double x = Crossing(strip.source, point);
      return x >= strip.low - kSlack * length &&
             x <= strip.high + kSlack * length;
    };
    const auto distance_to = [&](Flat point) {
      return strip.source_distance + strip.source.DistanceTo(point);
    };
    if (mesh_.Holds(strip.face, to_.on)) {
      const Flat goal = Unfold(strip.a, strip.b, to_.position);
      if (sees(goal)) goal_.Improve(distance_to(goal), {.strip = index});
    }
    const int c = mesh_.Opposite(strip.face, strip.a, strip.b);
    const Flat apex = Unfold(strip.a, strip.b, mesh_.position(c));
    if (sees(apex)) Reach(c, distance_to(apex), {.strip = index});

    // The second side is the first in a mirror.
    PassSide(index, strip, c, apex, length);
    Strip mirrored = strip;
    std::swap(mirrored.a, mirrored.b);
    mirrored.low = length - strip.high;
    mirrored.high = length - strip.low;
    mirrored.source.x = length - strip.source.x;
    PassSide(index, mirrored, c, {length - apex.x, apex.y}, length);
  }

  // Passes on the rays that leave a strip's face between its `a` and `c`.
  void PassSide(int index, const Strip& strip, int c, Flat apex,
                double length) {
    const double split = Crossing(strip.source, apex);
    if (split <= strip.low) return;
    const double side = apex.DistanceTo({});
    const auto turn = [&](Flat point) {
      return Flat{(point.x * apex.x + point.y * apex.y) / side,
                  (point.y * apex.x - point.x * apex.y) / side};
    };
    const Flat source = turn(strip.source);
    if (source.y >= 0) return;
    const auto exit = [&](double x) {
      return x >= split ? side
                        : std::clamp(Crossing(source, turn({x, 0})), 0.0, side);
    };
    const Strip next = {strip.a,
                        c,
                        0,
                        {.strip = index},
                        exit(strip.low),
                        exit(strip.high),
                        source,
                        strip.source_distance};
    if (next.high - next.low < 1e-3 * kSlack * side) return;
    if (Beats(strip.b, turn({length, 0}), next, next.low)) return;
    Leave(strip.face, next);
  }

  std::vector<MeshPoint> TraceBack() const {
    std::vector<MeshPoint> route = {to_};
    for (Link link = goal_.link; link.strip >= 0 || link.vertex >= 0;) {
      if (link.vertex >= 0) {
        route.push_back(mesh_.Vertex(link.vertex));
        link = vertices_[link.vertex].link;
        continue;
      }
      const Strip& strip = strips_[link.strip];
      const Flat ahead = Unfold(strip.a, strip.b, route.back().position);
      const double x =
          std::clamp(Crossing(strip.source, ahead), strip.low, strip.high);
      route.push_back({Lerp(mesh_.position(strip.a), mesh_.position(strip.b),
                            x / EdgeLength(strip.a, strip.b)),
                       {strip.a, strip.b}});
      link = strip.link;
    }
    route.push_back(from_);
    std::ranges::reverse(route);
    return route;
  }

  const ConnectedMesh& mesh_;
  const MeshPoint& from_;
  const MeshPoint& to_;
  const Economy& economy_;
  int64_t& budget_;
  std::vector<Arrival> vertices_;
  Arrival goal_;
  // A deque leaves a strip in place while others are added.
  std::deque<Strip> strips_;
  std::priority_queue<Event, std::vector<Event>, std::greater<>> queue_;
};

double LengthOf(const std::vector<MeshPoint>& route) {
  double length = 0;
  for (size_t i = 1; i < route.size(); ++i) {
    length += Distance(route[i - 1].position, route[i].position);
  }
  return length;
}

// The faces within a few edges of a route.
std::vector<bool> CorridorAround(const ConnectedMesh& mesh,
                                 const std::vector<MeshPoint>& route) {
  constexpr int kRings = 2;
  std::vector<bool> corridor(mesh.face_count());
  std::vector<int> ring;
  for (const MeshPoint& point : route) {
    ring.insert(ring.end(), point.on.begin(), point.on.end());
  }
  for (int i = 0; i < kRings; ++i) {
    for (const int vertex : std::exchange(ring, {})) {
      for (const int face : mesh.FacesHolding(std::array{vertex})) {
        if (corridor[face]) continue;
        corridor[face] = true;
        ring.insert(ring.end(), mesh.face(face).begin(), mesh.face(face).end());
      }
    }
  }
  return corridor;
}

}  // namespace

std::vector<MeshPoint> ShortestRoute(const ConnectedMesh& mesh,
                                     const MeshPoint& from, const MeshPoint& to,
                                     int64_t& budget) {
  return Search(mesh, from, to, {}, budget).Run();
}

std::vector<MeshPoint> NearlyShortestRoute(const ConnectedMesh& mesh,
                                           const MeshPoint& from,
                                           const MeshPoint& to,
                                           int64_t& budget) {
  return Search(mesh, from, to, {.narrowest = 0.15}, budget).Run();
}

void Shorten(const ConnectedMesh& mesh, std::vector<MeshPoint>& route,
             int64_t& budget) {
  while (!route.empty() && budget > 0) {
    std::vector<MeshPoint> better =
        Search(mesh, route.front(), route.back(),
               {.corridor = CorridorAround(mesh, route)}, budget)
            .Run();
    if (better.empty() || LengthOf(better) >= LengthOf(route) * (1 - 1e-7))
      return;
    route = std::move(better);
  }
}

}  // namespace kinema
