// A column of water that collapses in a tank, and a plume of smoke.

#include <algorithm>
#include <variant>

#include "core/base/arena.h"
#include "core/base/status.h"
#include "tests/benchmarks/workload.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

constexpr int kDamSteps = 60, kSmokeSteps = 120;

constexpr const char* kDamScene = R"(
nodes:
- {{name: tank, position: [2.5, 2, 0], shape: {{box: {{size: [5, 4, {0}]}}}}, collider: {{hollow: true, friction: 0}}}}
- {{name: water, position: [1, 1.25, 0], shape: {{box: {{size: [2, 2.5, {0}]}}}}, liquid: {{method: {1}}}}}
)";

constexpr const char* kSmokeScene = R"(
nodes:
- {name: air, position: [0, 1, 0], shape: {box: {size: 2}}, gas: {spacing: 0.015625, vorticity_confinement: 2}}
- {name: floor, shape: {plane: {}}, collider: {}}
- {name: ball, position: [0, 1, 0], shape: {sphere: {radius: 0.2}}, collider: {}}
- {name: vent, position: [0, 0.2, 0], shape: {sphere: {radius: 0.15}}, gas_source: {smoke: 1, heat: 100, noise: 0.5}}
)";

double SignalOf(const NodeFrame& frame, std::string_view name) {
  return std::ranges::find(frame.signals, name, &Signal::name)->value;
}

// Looking after each step is timed too, and is under a hundredth of it.
void BreakDam(benchmark::State& state, double width, const char* method) {
  Meter meter(state);
  World world = LoadWorld(fmt::format(kDamScene, width, method));
  const int node = Must(world.model().FindNode("water"));
  Arena arena;
  NodeFrame frame = world.Look(node, {}, arena);
  const double energy = SignalOf(frame, "energy");
  double mean = 0, worst = 0, substeps = 0, iterations = 0;
  meter.TimeFromTheStart([&] {
    Must(world.Step());
    arena.Reset();
    frame = world.Look(node, {}, arena);
    mean += SignalOf(frame, "density_error") / kDamSteps;
    worst = std::max(worst, SignalOf(frame, "density_error"));
    substeps += SignalOf(frame, "substeps");
    iterations += SignalOf(frame, "iterations");
  });
  const auto half = static_cast<float>(width / 2);
  const Bounds tank = {{0, 0, -half}, {5, 4, half}};
  const auto points =
      std::get<PointsDrawable>(frame.drawables.at(0).kind).positions;
  state.counters["escaped"] = static_cast<double>(std::ranges::count_if(
      points, [&](Vec3 point) { return !tank.Overlaps({point, point}); }));
  state.counters["mean_compression_percent"] = 100 * mean;
  state.counters["worst_compression_percent"] = 100 * worst;
  state.counters["energy_kept_percent"] =
      100 * SignalOf(frame, "energy") / energy;
  state.counters["substeps"] = substeps;
  state.counters["iterations"] = iterations;
  state.counters["work"] = iterations * static_cast<double>(points.size());
}

void Dam(benchmark::State& state) { BreakDam(state, 1.25, "sph"); }
void DamLarge(benchmark::State& state) { BreakDam(state, 12.5, "sph"); }
void DamApic(benchmark::State& state) { BreakDam(state, 1.25, "apic"); }

void Smoke(benchmark::State& state) {
  Meter meter(state);
  World world = LoadWorld(kSmokeScene);
  meter.TimeFromTheStart([&] { Must(world.Step()); });
  Arena arena;
  const NodeFrame frame =
      world.Look(Must(world.model().FindNode("air")), {}, arena);
  for (const char* name : {"divergence", "iterations", "substeps"})
    state.counters[name] = SignalOf(frame, name);
}

KINEMA_WORKLOAD(Dam, "dam", kDamSteps);
KINEMA_WORKLOAD(DamLarge, "dam_large", kDamSteps);
KINEMA_WORKLOAD(DamApic, "dam_apic", kDamSteps);
KINEMA_WORKLOAD(Smoke, "smoke", kSmokeSteps);

}  // namespace
}  // namespace kinema::test
