#include <algorithm>
#include <map>
#include <numeric>
#include <queue>
#include <utility>

#include "core/base/status.h"
#include "core/deform/morph/relaxation.h"
#include "core/deform/morph/sphere_map.h"

namespace kinema::deform {
namespace {

using Route = std::vector<uint32_t>;

// Cuts a mesh along edges, and lays each cut along a line on an octahedron.
class Cutter {
 public:
  explicit Cutter(const ClosedMesh& mesh)
      : mesh_(mesh),
        map_(mesh.positions.size()),
        cut_(map_.size()),
        tolls_(map_.size(), 1) {}

  std::optional<SphereMap> Run() {
    constexpr int kSplits = 2, kMostIronings = 50;
    // Poles are numbered +X, -X, +Y, -Y, +Z, -Z. This goes round with +Y on its
    // left.
    constexpr std::array<int, 4> kEquator = {4, 0, 5, 1};
    std::array<uint32_t, 6> poles = {};
    std::map<std::pair<int, int>, Route> cuts;
    const auto take = [&](int pole, std::span<const uint8_t> within) {
      const std::optional<uint32_t> vertex = TakeExtreme(
          Vec3d::From(Vec3::Axis(pole / 2) * (pole % 2 == 0 ? 1 : -1)), within);
      poles[pole] = vertex.value_or(0);
      return vertex.has_value();
    };
    const auto join = [&](int from, int to, std::span<const uint8_t> within) {
      const Route route = cuts[{from, to}] =
          Cut(poles[from], poles[to], within);
      cuts[{to, from}] = {route.rbegin(), route.rend()};
      return !route.empty();
    };
    if (!std::ranges::all_of(kEquator,
                             [&](int pole) { return take(pole, {}); }))
      return std::nullopt;
    std::array<std::array<Route, 4>, 2> outlines;
    for (int i = 0; i < 4; ++i) {
      const int from = kEquator[i], to = kEquator[(i + 1) % 4];
      if (!join(from, to, {})) return std::nullopt;
      outlines[0][i] = cuts[{from, to}];
      outlines[1][i] = cuts[{to, from}];
    }
    for (const int pole : {2, 3}) {
      const std::vector<uint8_t> half = InsideOf(outlines[pole - 2]);
      if (!take(pole, half)) return std::nullopt;
      for (const int from : {0, 1, 4, 5}) {
        if (!join(from, pole, half)) return std::nullopt;
      }
    }
    std::vector<std::array<Route, 3>> patches;
    for (int octant = 0; octant < 8; ++octant) {
      int a = octant & 1, b = 2 + (octant >> 1 & 1), c = 4 + (octant >> 2);
      if (TripleProduct(map_[poles[a]], map_[poles[b]], map_[poles[c]]) < 0)
        std::swap(b, c);
      patches.push_back({cuts[{a, b}], cuts[{b, c}], cuts[{c, a}]});
    }
    for (int round = 0; round < kSplits; ++round) {
      for (const std::array<Route, 3>& sides : std::exchange(patches, {}))
        Split(sides, patches);
    }
    PlaceAtMeans(mesh_, cut_, map_);
    // A face whose corners are all on one cut has no area yet.
    IronFolds(mesh_, kMostIronings, map_);
    return mesh_.LiesFlatOn(map_) ? std::optional(map_) : std::nullopt;
  }

 private:
  // The vertex that reaches farthest that way, or of those on a flat side the
  // middle one.
  std::optional<uint32_t> TakeExtreme(Vec3d way,
                                      std::span<const uint8_t> within) {
    const Vec3d middle = std::accumulate(mesh_.positions.begin(),
                                         mesh_.positions.end(), Vec3d()) /
                         static_cast<double>(map_.size());
    std::optional<uint32_t> best;
    double farthest = -kInfinity;
    for (uint32_t vertex = 0; vertex < map_.size(); ++vertex) {
      const Vec3d offset = mesh_.positions[vertex] - middle;
      const double reach = Dot(offset, way) - 0.5 * Length(Across(offset, way));
      if (reach <= farthest || mesh_.rims[vertex].size() < 6 ||
          cut_[vertex] != 0 || tolls_[vertex] > 1 ||
          (!within.empty() && within[vertex] == 0) ||
          std::ranges::any_of(mesh_.rims[vertex], [&](const auto& edge) {
            return cut_[edge[0]] != 0;
          }))
        continue;
      farthest = reach;
      best = vertex;
    }
    if (!best) return best;
    cut_[*best] = 1;
    map_[*best] = way;
    // Other cuts must leave room for those that end here.
    for (const auto [neighbor, next] : mesh_.rims[*best]) tolls_[neighbor] = 20;
    return best;
  }

  // Whether an edge at a pole with one cut lies next to that, which would leave
  // no way out of the pole between them.
  bool Crowds(uint32_t vertex, uint32_t next, uint32_t from,
              uint32_t to) const {
    if (vertex != from && next != to) return false;
    const uint32_t pole = vertex == from ? from : to,
                   beside = vertex == from ? next : vertex;
    const auto& rim = mesh_.rims[pole];
    return std::ranges::count_if(
               rim, [&](const auto& edge) { return cut_[edge[0]] != 0; }) ==
               1 &&
           std::ranges::any_of(rim, [&](const auto& edge) {
             return (edge[0] == beside && cut_[edge[1]] != 0) ||
                    (edge[1] == beside && cut_[edge[0]] != 0);
           });
  }

  // The shortest route that crosses no cut, by way of a vertex between. With
  // `within` it keeps to those. Empty if there is none.
  Route Cut(uint32_t from, uint32_t to, std::span<const uint8_t> within) {
    using Entry = std::pair<double, uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting;
    std::map<uint32_t, Entry> reached = {{from, {0, from}}};
    for (waiting.emplace(0, from);
         !waiting.empty() && waiting.top().second != to;) {
      const auto [cost, vertex] = waiting.top();
      waiting.pop();
      if (cost > reached[vertex].first) continue;
      for (const auto [next, beyond] : mesh_.rims[vertex]) {
        const bool is_open =
            next == to
                ? vertex != from
                : cut_[next] == 0 && (within.empty() || within[next] != 0);
        const double total =
            cost + Distance(mesh_.positions[vertex], mesh_.positions[next]) *
                       tolls_[next];
        if (!is_open || Crowds(vertex, next, from, to) ||
            (reached.contains(next) && reached[next].first <= total))
          continue;
        reached[next] = {total, vertex};
        waiting.emplace(total, next);
      }
    }
    if (waiting.empty()) return {};
    Route route = {to};
    while (route.back() != from) route.push_back(reached[route.back()].second);
    std::ranges::reverse(route);
    std::vector<double> lengths = {0};
    for (size_t i = 1; i < route.size(); ++i)
      lengths.push_back(lengths.back() + Distance(mesh_.positions[route[i - 1]],
                                                  mesh_.positions[route[i]]));
    for (size_t i = 1; i + 1 < route.size(); ++i) {
      cut_[route[i]] = 1;
      map_[route[i]] = Lerp(map_[from], map_[to], lengths[i] / lengths.back());
    }
    return route;
  }

  // The uncut vertices on the left of its sides.
  std::vector<uint8_t> InsideOf(std::span<const Route> sides) const {
    std::vector<uint8_t> inside(map_.size());
    Route waiting;
    const auto offer = [&](uint32_t vertex) {
      if (cut_[vertex] == 0 && std::exchange(inside[vertex], 1) == 0)
        waiting.push_back(vertex);
    };
    for (const Route& side : sides) {
      for (size_t i = 0; i + 1 < side.size(); ++i) {
        for (const auto [next, left] : mesh_.rims[side[i]]) {
          if (next == side[i + 1]) offer(left);
        }
      }
    }
    while (!waiting.empty()) {
      const uint32_t vertex = waiting.back();
      waiting.pop_back();
      for (const auto [next, left] : mesh_.rims[vertex]) offer(next);
    }
    return inside;
  }

  // In four, between the middles of its sides, as far as there is room.
  void Split(const std::array<Route, 3>& sides,
             std::vector<std::array<Route, 3>>& patches) {
    constexpr size_t kShortestSide = 7;
    if (std::ranges::any_of(sides, [](const Route& side) {
          return side.size() < kShortestSide;
        }))
      return;
    const std::vector<uint8_t> inside = InsideOf(sides);
    std::array<Route::const_iterator, 3> middles;
    for (int i = 0; i < 3; ++i) {
      const Vec3d half =
          Lerp(map_[sides[i].front()], map_[sides[i].back()], 0.5);
      middles[i] = std::ranges::min_element(
          sides[i].begin() + 2, sides[i].end() - 2, {},
          [&](uint32_t vertex) { return Distance(map_[vertex], half); });
    }
    std::array<Route, 3> inner;
    for (int i = 0; i < 3; ++i) {
      const int next = (i + 1) % 3;
      inner[i] = Cut(*middles[i], *middles[next], inside);
      if (inner[i].empty()) return;
      patches.push_back({Route(middles[i], sides[i].end()),
                         Route(sides[next].begin(), middles[next] + 1),
                         Route(inner[i].rbegin(), inner[i].rend())});
    }
    patches.push_back(std::move(inner));
  }

  const ClosedMesh& mesh_;
  SphereMap map_;
  std::vector<uint8_t> cut_;
  std::vector<double> tolls_;
};

}  // namespace

absl::StatusOr<SphereMap> MapByPatches(ClosedMesh& mesh) {
  constexpr size_t kLeastVertices = 300, kMostToRefine = 20'000;
  while (mesh.positions.size() < kLeastVertices) mesh = mesh.Quartered();
  for (;;) {
    if (std::optional<SphereMap> map = Cutter(mesh).Run())
      return *std::move(map);
    if (mesh.positions.size() > kMostToRefine)
      return Invalid(
          "cannot be cut into eighths through its extremes along X, Y and Z; "
          "`method: sphere` takes it unless its limbs are long, and `distance` "
          "in any case");
    mesh = mesh.Quartered();
  }
}

}  // namespace kinema::deform
