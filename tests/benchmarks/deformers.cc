// 100,000 vertices, moved by a lattice and by cages of 100 points.

#include <chrono>
#include <string>

#include "core/geometry/mesh.h"
#include "fmt/core.h"
#include "tests/benchmarks/workload.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

constexpr int kDeformSteps = 300;

// A turn with growth: a similarity, which each must give back.
constexpr const char* kTurn =
    R"yaml(deformers: [{formula: {position: "(1 + t / 9) * (x * cos(t) + z * sin(t)), (1 + t / 9) * y, (1 + t / 9) * (z * cos(t) - x * sin(t))"}}])yaml";

// A closed tube of 14 rings of 7 points, with a point at each end.
std::string CageOfAHundred() {
  constexpr int kRings = 14, kSides = 7, kBottom = kRings * kSides;
  std::string vertices, triangles;
  for (int i = 0; i < kBottom; ++i) {
    const int ring = i / kSides, next = ring * kSides + (i + 1) % kSides;
    const double angle = 2 * std::numbers::pi * (i % kSides) / kSides;
    vertices +=
        fmt::format("[{}, {}, {}], ", 1.2 * std::sin(angle),
                    -1 + 2.0 * ring / (kRings - 1), 1.2 * std::cos(angle));
    if (ring == 0) triangles += fmt::format("{}, {}, {}, ", kBottom, next, i);
    triangles += ring + 1 == kRings
                     ? fmt::format("{}, {}, {}, ", i, next, kBottom + 1)
                     : fmt::format("{0}, {1}, {2}, {0}, {2}, {3}, ", i, next,
                                   next + kSides, i + kSides);
  }
  return fmt::format(
      "shape: {{mesh: {{vertices: [{}[0, -1.2, 0], [0, 1.2, 0]], triangles: "
      "[{}]}}}}",
      vertices, triangles);
}

void TimeDeformer(benchmark::State& state, const std::string& deformer) {
  const auto load = [](const std::string& stack) {
    return LoadWorld(fmt::format(
        "nodes: [{{name: a, shape: {{height_field: {{resolution: [400, 250], "
        "formula: 'sin(9 * x) * cos(7 * z) / 2'}}}}, deformers: [{}]}}]",
        stack));
  };
  const auto seconds_of = [](const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() -
                                         start)
        .count();
  };
  Meter meter(state);
  std::optional<World> world;
  state.counters["bind_s"] = seconds_of([&] { world = load(deformer); });
  if (!world) return;
  Arena arena;
  const auto look = [&] {
    return std::get<MeshDrawable>(
        world->Look(1, {}, arena).drawables.at(0).kind);
  };
  meter.Time([&] {
    arena.Reset();
    Must(world->Step());
    benchmark::DoNotOptimize(look());
  });
  const MeshDrawable drawn = look();
  const auto time = static_cast<float>(world->time());
  float worst = 0;
  for (size_t i = 0; i < drawn.mesh->positions.size(); ++i)
    worst = std::max(worst, Distance(drawn.vertices.positions[i],
                                     Rotate(AxisAngle({0, 1, 0}, time),
                                            drawn.mesh->positions[i]) *
                                         (1 + time / 9)));
  state.counters["error_mm"] = 1000 * worst;
}

void LatticeOfPoints(benchmark::State& state) {
  TimeDeformer(state, fmt::format("{{lattice: {{resolution: 6, {}}}}}", kTurn));
}
void MeanValueCage(benchmark::State& state) {
  TimeDeformer(state,
               fmt::format("{{cage: {{{}, {}}}}}", CageOfAHundred(), kTurn));
}
void GreenCage(benchmark::State& state) {
  TimeDeformer(state, fmt::format("{{cage: {{coordinates: green, {}, {}}}}}",
                                  CageOfAHundred(), kTurn));
}

KINEMA_WORKLOAD(LatticeOfPoints, "lattice", kDeformSteps);
KINEMA_WORKLOAD(MeanValueCage, "cage", kDeformSteps);
KINEMA_WORKLOAD(GreenCage, "cage_green", kDeformSteps);

}  // namespace

}  // namespace kinema::test
