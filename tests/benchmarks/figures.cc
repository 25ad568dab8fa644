// A thousand generated walkers, each at its own speed, on hills.

#include <algorithm>

#include "core/base/status.h"
#include "tests/benchmarks/workload.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

void ThousandWalkers(benchmark::State& state) {
  constexpr int kWalkers = 1000, kInARow = 40;
  std::string scene =
      "nodes:\n- {name: hills, shape: {height_field: {size: 160, resolution: "
      "256, formula: 0.4 * sin(x / 3) * cos(z / 4)}}}\n";
  for (int i = 0; i < kWalkers; ++i)
    scene += fmt::format(
        "- {{name: w{}, position: [{}, 0, {}], rotation: {{euler_degrees: [0, "
        "{}, 0]}}, model: {{file: humanoid.glb}}, walk: {{speed: {}, ground: "
        "[hills]}}}}\n",
        i, i % kInARow - 20, i / kInARow - 12, i * 37 % 360, 0.6 + 0.003 * i);
  Meter meter(state);
  World world = LoadWorld(
      scene, {{"humanoid.glb",
               ReadFile("examples/assets/humanoid.glb").value_or("")}});
  meter.Time([&] { Must(world.Step()); });
  // The lower ankle of a walker is never far from its height over the ground.
  float worst = 0;
  for (int i = 0; i < 400; ++i) {
    const auto node = Must(world.model().FindNode(fmt::format("w{}", i)));
    const NodeState& walker = world.state().nodes[node];
    float lowest = kInfinity;
    for (const char* foot : {"LeftFoot", "RightFoot"}) {
      const Vec3 ankle = walker.world.Point(
          walker.joints[Must(world.model().node(node).FindJoint(foot)).index]
              .origin);
      lowest = std::min(lowest, ankle.y - 0.4F * std::sin(ankle.x / 3) *
                                              std::cos(ankle.z / 4));
    }
    worst = std::max(worst, std::abs(lowest - 0.08F));
  }
  state.counters["error_mm"] = 1000 * worst;
}

KINEMA_WORKLOAD(ThousandWalkers, "walkers", 300);

}  // namespace
}  // namespace kinema::test
