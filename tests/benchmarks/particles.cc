// A million particles with gravity, drag and a ground plane, and the loop that
// they are measured against.

#include <algorithm>
#include <array>
#include <cstddef>
#include <variant>

#include "core/base/arena.h"
#include "core/base/lanes.h"
#include "core/base/parallel.h"
#include "core/base/status.h"
#include "tests/benchmarks/memory_loop.h"
#include "tests/benchmarks/workload.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

constexpr size_t kParticles = 1000000;
constexpr float kRadius = 0.01F;
constexpr int kSteps = 300;

// The five seconds take in free flight, bouncing, sliding and rest.
constexpr const char* kScene = R"(
nodes:
- {{name: ground, shape: {{plane: {{}}}}, collider: {{restitution: 0.5}}}}
- name: cloud
  position: [0, 11, 0]
  shape: {{box: {{size: [20, 20, 20]}}}}
  particles: {{count: {}, radius: {}, velocity: [0, 5, 0], spread_degrees: 90, drag: 0.3}}
)";

void Fall(benchmark::State& state, size_t count) {
  Meter meter(state);
  World world = LoadWorld(fmt::format(kScene, count, kRadius));
  meter.Time([&] { Must(world.Step()); });

  Arena arena;
  const NodeFrame frame =
      world.Look(Must(world.model().FindNode("cloud")), {}, arena);
  const auto& points = std::get<PointsDrawable>(frame.drawables.at(0).kind);
  if (points.positions.size() != count) {
    state.SkipWithError("particles are missing");
  }
  float depth = 0;
  for (const Vec3 p : points.positions) depth = std::max(depth, kRadius - p.y);
  state.counters["error_mm"] = 1000 * depth;
}

void Particles(benchmark::State& state) { Fall(state, kParticles); }
void ParticlesLarge(benchmark::State& state) { Fall(state, 10 * kParticles); }

void ParticleBytes(benchmark::State& state) {
  constexpr size_t kChunkSize = 4096;
  Meter meter(state);
  std::array<LaneArray<float>, kParticleColumns> columns;
  for (LaneArray<float>& column : columns) column.assign(kParticles, 1);
  meter.Time([&] {
    ParallelFor(kParticles, kChunkSize, [&](size_t begin, size_t end) {
      NegateColumns(columns, begin, end);
    });
  });
}

KINEMA_WORKLOAD(Particles, "particles", kSteps);
KINEMA_WORKLOAD(ParticlesLarge, "particles_large", kSteps);
KINEMA_WORKLOAD(ParticleBytes, "particle_bytes", kSteps);

}  // namespace
}  // namespace kinema::test
