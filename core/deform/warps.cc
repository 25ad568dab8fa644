#include "core/deform/warps.h"

#include <queue>
#include <utility>

#include "core/geometry/weld.h"
#include "core/motion/formula.h"
#include "core/rig/skinning.h"

namespace kinema::deform {

void Pull::Apply(const Inputs& inputs, Points& points) const {
  PullPoints({inputs[offset], inputs[radius], falloff, distances}, points);
}

std::vector<float> DistancesOverMesh(const Mesh& mesh, Vec3 point) {
  const Points& at = mesh.positions;
  const std::vector<uint32_t> welded = Weld(at);
  std::vector<std::vector<uint32_t>> neighbors(at.size());
  const auto join = [&](uint32_t a, uint32_t b) {
    neighbors[welded[a]].push_back(welded[b]);
    neighbors[welded[b]].push_back(welded[a]);
  };
  for (const Triangle& triangle : mesh.triangles) {
    for (int i = 0; i < 3; ++i) join(triangle[i], triangle[(i + 1) % 3]);
  }
  uint32_t first = 0;
  for (const uint32_t size : mesh.curve_sizes) {
    for (uint32_t i = 1; i < size; ++i) join(first + i - 1, first + i);
    first += size;
  }
  std::vector<float> distances(RoundUpToLanes(at.size()), kInfinity);
  // From each vertex, straight lines go to its neighbours and to theirs, which
  // halves the zigzag of keeping to edges.
  using Entry = std::pair<float, uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting;
  const auto offer = [&](uint32_t vertex, float distance) {
    if (distance >= distances[vertex]) return;
    distances[vertex] = distance;
    waiting.emplace(distance, vertex);
  };
  offer(welded[std::ranges::min_element(
                   at, {}, [&](Vec3 p) { return Distance(p, point); }) -
               at.begin()],
        0);
  constexpr size_t kCrowded = 32;
  while (!waiting.empty()) {
    const auto [distance, vertex] = waiting.top();
    waiting.pop();
    if (distance > distances[vertex]) continue;
    for (const uint32_t near : neighbors[vertex]) {
      offer(near, distance + Distance(at[vertex], at[near]));
      if (neighbors[near].size() > kCrowded) continue;
      for (const uint32_t far : neighbors[near])
        offer(far, distance + Distance(at[vertex], at[far]));
    }
  }
  for (size_t i = 0; i < at.size(); ++i) distances[i] = distances[welded[i]];
  return distances;
}

void AxialDeformer::Apply(const Inputs& inputs, Points& points) const {
  constexpr float kLeastTurns = 1e-7F, kLeastLength = 1e-9F;
  const bool is_taper = kind == AxialWarp::Kind::kTaper;
  AxialWarp warp = {kind, inputs[from], inputs[to],
                    is_taper ? inputs[amount] : inputs[amount] / 360};
  if (!is_taper && std::abs(warp.amount) < kLeastTurns) return;
  if (std::abs(warp.to - warp.from) < kLeastLength)
    warp.to = std::nextafter(warp.from + kLeastLength, kInfinity);
  WarpAlongAxis(warp, points);
}

void FormulaWarp::Apply(const Inputs& inputs, Points& points) const {
  // Parsing costs about as much as a thousand points.
  constexpr size_t kChunk = 8192;
  ParallelFor(points.size(), kChunk, [&](size_t begin, size_t end) {
    absl::StatusOr<Formula> formula = Formula::Parse(text, variables);
    if (!formula.ok()) return;
    std::vector<double> given = {0, 0, 0, inputs.time};
    for (const Slot<float> value : values) given.push_back(inputs[value]);
    for (Vec3& point : std::span(points).subspan(begin, end - begin)) {
      for (int axis = 0; axis < 3; ++axis) given[axis] = point[axis];
      const Numbers moved = formula->At(given);
      if (!(std::abs(moved[0]) + std::abs(moved[1]) + std::abs(moved[2]) <
            kLargestNumber))
        continue;
      for (int axis = 0; axis < 3; ++axis)
        point[axis] = static_cast<float>(moved[axis]);
    }
  });
}

void KeyShapes::Apply(const Inputs& inputs, Points& points) const {
  for (const Key& key : keys) {
    if (inputs[key.weight] != 0)
      AddMorph(key.moves, inputs[key.weight], points);
  }
}

}  // namespace kinema::deform
