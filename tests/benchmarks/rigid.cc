// Rigid bodies: a pile of boxes and spheres that falls into a bin, and a
// pyramid of boxes that stands.

#include <algorithm>
#include <cmath>
#include <string>

#include "core/base/status.h"
#include "tests/benchmarks/penetration.h"
#include "tests/benchmarks/pile.h"
#include "tests/benchmarks/workload.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

// Ten times the bodies, as deep.
constexpr int kLargePileSide = 79;

// The larger has ten times the boxes.
constexpr int kPyramidLayers = 15, kLargePyramidLayers = 33;
constexpr double kPyramidPitch = 1.05;
constexpr int kPyramidSteps = 600;

std::string PyramidScene(int layers) {
  std::string scene =
      "nodes:\n" + FixedBox("floor", {0, -0.5, 0}, {100, 1, 100});
  for (int layer = 0; layer < layers; ++layer) {
    const int side = layers - layer;
    scene += fmt::format(
        "- {{name: layer{0}, position: [{1}, {2}, {1}], shape: {{box: {{}}}}, "
        "copies: {{count: [{3}, 1, {3}], spacing: {4}}}, "
        "rigid: {{can_sleep: false}}}}\n",
        layer, (1 - side) * kPyramidPitch / 2, layer + 0.5, side,
        kPyramidPitch);
  }
  return scene;
}

// Times every step, the first too, and reports how well the bodies have come to
// rest within `reach` of the middle.
World Settle(benchmark::State& state, const std::string& scene, float reach) {
  Meter meter(state);
  World world = LoadWorld(scene);
  meter.TimeFromTheStart([&] { Must(world.Step()); });

  int bodies = 0, escaped = 0;
  double squared_speeds = 0;
  for (const NodeState& node : world.state().nodes) {
    for (const BodyState& body : node.bodies) {
      const Vec3 at = body.pose.position;
      const bool inside =
          at.y > 0 && std::abs(at.x) < reach && std::abs(at.z) < reach;
      ++bodies;
      escaped += inside ? 0 : 1;
      squared_speeds += SquaredLength(body.velocity);
    }
  }
  const Penetration penetration = MeasurePenetration(world);
  state.counters["bodies"] = bodies;
  state.counters["escaped"] = escaped;
  state.counters["rms_speed"] = std::sqrt(squared_speeds / bodies);
  state.counters["pairs"] = penetration.pairs;
  state.counters["mean_penetration_mm"] = 1000 * penetration.mean;
  state.counters["worst_penetration_mm"] = 1000 * penetration.worst;
  return world;
}

void SettlePile(benchmark::State& state, const std::string& scene, int side) {
  Settle(state, scene, BinReach(side));
  if (state.counters["bodies"] != side * side * kPileLayers) {
    state.SkipWithError("bodies are missing");
  }
  state.counters["error_mm"] = state.counters["worst_penetration_mm"];
}

void Pile(benchmark::State& state) {
  SettlePile(state, PileOfCopies(kPileSide), kPileSide);
}

void PileNodes(benchmark::State& state) {
  SettlePile(state, PileOfNodes(kPileSide), kPileSide);
}

void PileLarge(benchmark::State& state) {
  SettlePile(state, PileOfCopies(kLargePileSide), kLargePileSide);
}

void Stand(benchmark::State& state, int layers) {
  const World world =
      Settle(state, PyramidScene(layers), layers * kPyramidPitch / 2);
  const Vec3 top = world.state().nodes.back().bodies.at(0).pose.position;
  const double sideways = 1000 * std::hypot(top.x, top.z);
  const double down = 1000 * (layers - 0.5 - top.y);
  state.counters["sideways_mm"] = sideways;
  state.counters["down_mm"] = down;
  state.counters["error_mm"] = std::max(sideways, std::abs(down));
}

void Pyramid(benchmark::State& state) { Stand(state, kPyramidLayers); }
void PyramidLarge(benchmark::State& state) {
  Stand(state, kLargePyramidLayers);
}

KINEMA_WORKLOAD(Pile, "pile", kPileSteps);
KINEMA_WORKLOAD(PileNodes, "pile_nodes", kPileSteps);
KINEMA_WORKLOAD(PileLarge, "pile_large", kPileSteps);
KINEMA_WORKLOAD(Pyramid, "pyramid", kPyramidSteps);
KINEMA_WORKLOAD(PyramidLarge, "pyramid_large", kPyramidSteps);

}  // namespace
}  // namespace kinema::test
