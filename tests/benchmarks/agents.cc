// Two blocks of people who walk through each other, and a cloud of boids.

#include "core/agents/agents.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/base/arena.h"
#include "core/base/status.h"
#include "tests/benchmarks/workload.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

constexpr int kCrowdSteps = 600, kBoidSteps = 300;

constexpr const char* kCrowdScene = R"(
rate: 10
nodes:
- {{name: east, position: [200, 0, 0], shape: {{box: {{size: [1, 1, 4000]}}}}}}
- {{name: west, position: [-200, 0, 0], shape: {{box: {{size: [1, 1, 4000]}}}}}}
- {{name: eastward, position: [-26.5, 0, 0], shape: {{box: {{size: [50, 0, {0}]}}}}, crowd: {{goals: [east], {1}}}}}
- {{name: westward, position: [26.5, 0, 0], shape: {{box: {{size: [50, 0, {0}]}}}}, crowd: {{goals: [west], {1}}}}}
)";

constexpr const char* kBoidScene = R"(
nodes:
- {name: sky, shape: {box: {size: [300, 100, 300]}}}
- {name: birds, shape: {box: {size: [100, 30, 100]}}, flock: {count: 100000, home: sky}}
)";

std::vector<Vec3> PositionsOf(const World& world) {
  std::vector<Vec3> all;
  for (const char* name : {"eastward", "westward"}) {
    const NodeState& node =
        world.state().nodes[Must(world.model().FindNode(name))];
    std::ranges::copy(node.pieces.Get<agents::Troop>().positions,
                      std::back_inserter(all));
  }
  return all;
}

// By a sweep through rows, which shares nothing with the solver.
size_t CountCloserThan(float distance, std::vector<Vec3> points) {
  const auto place = [&](Vec3 point) {
    return std::pair(std::floor(point.z / distance), point.x);
  };
  std::ranges::sort(points, {}, place);
  size_t count = 0;
  auto next_row = points.begin();
  for (auto one = points.begin(); one != points.end(); ++one) {
    const float row = place(*one).first;
    while (next_row != points.end() &&
           place(*next_row) < std::pair(row + 1, one->x - distance))
      ++next_row;
    for (const auto& [first, in_row] :
         {std::pair(one + 1, row), {next_row, row + 1}}) {
      for (auto other = first;
           other != points.end() &&
           place(*other) < std::pair(in_row, one->x + distance);
           ++other)
        count += Distance(*one, *other) < distance ? 1 : 0;
    }
  }
  return count;
}

void Cross(benchmark::State& state, int width, const char* steering) {
  Meter meter(state);
  const std::string crowd = fmt::format(
      "count: {}, spacing: 1, jitter: 0.05, radius: 0.25, speed: 1.4, "
      "speed_variation: 0, steering: {}",
      50 * width, steering);
  const std::string scene = fmt::format(kCrowdScene, width, crowd);
  World world = LoadWorld(scene);
  const std::vector<Vec3> start = PositionsOf(world);
  meter.TimeFromTheStart([&] { Must(world.Step()); });

  // Judging between the timed steps would empty the caches, so it has a run of
  // its own.
  World again = LoadWorld(scene);
  size_t overlaps = 0;
  for (int step = 0; step < kCrowdSteps; ++step) {
    Must(again.Step());
    overlaps += CountCloserThan(0.45F, PositionsOf(again));
  }
  if (again.Hash() != world.Hash()) state.SkipWithError("the two runs differ");
  const std::vector<Vec3> end = PositionsOf(world);
  double progress = 0;
  for (size_t i = 0; i < end.size(); ++i)
    progress += (end[i].x - start[i].x) * (start[i].x < 0 ? 1 : -1);
  state.counters["overlaps"] = static_cast<double>(overlaps) / kCrowdSteps;
  state.counters["progress_m"] = progress / static_cast<double>(end.size());
}

void CrowdOfTenThousand(benchmark::State& state) {
  Cross(state, 100, "reciprocal");
}
void CrowdOfHundredThousand(benchmark::State& state) {
  Cross(state, 1000, "reciprocal");
}
void CrowdByDefault(benchmark::State& state) {
  Cross(state, 100, "anticipation");
}

void Boids(benchmark::State& state) {
  Meter meter(state);
  World world = LoadWorld(kBoidScene);
  meter.Time([&] { Must(world.Step()); });
  Arena arena;
  const NodeFrame frame =
      world.Look(Must(world.model().FindNode("birds")), {}, arena);
  state.counters["mean_speed"] =
      std::ranges::find(frame.signals, "mean_speed", &Signal::name)->value;
}

KINEMA_WORKLOAD(CrowdOfTenThousand, "crowd", kCrowdSteps);
KINEMA_WORKLOAD(CrowdOfHundredThousand, "crowd_large", kCrowdSteps);
KINEMA_WORKLOAD(CrowdByDefault, "crowd_anticipating", kCrowdSteps);
KINEMA_WORKLOAD(Boids, "boids", kBoidSteps);

}  // namespace
}  // namespace kinema::test
