// The particles' kernels against slow twins, and every solver's bits.

#include "core/fluid/sph/kernel.h"

#include <vector>

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/fluid/sph/neighbors.h"
#include "hwy/targets.h"
#include "tests/core/fluid/fluid_scene.h"

namespace kinema::test {
namespace {

TEST(Neighbors, MatchASearchOfAllPairs) {
  using fluid::Kernel;
  fluid::Pool pool;
  pool.spacing = 1;
  pool.portions.emplace_back();
  Random random(2, 0, 0, 0);
  for (uint32_t i = 0; i < 700; ++i) {
    const Vec3 point =
        Vec3{random.Signed(), random.Signed(), random.Signed()} * Vec3{6, 4, 4};
    pool.Add(0, i, i % 100 == 0 ? point * 1e4F : point, {});
  }
  std::vector<quad::Quad> rows(pool.size()), sums(pool.size());
  for (quad::Quad& row : rows)
    row = quad::Quad{random.Signed(), 1, 0, random.Signed()};
  fluid::CellSort cells;
  fluid::Touches touches;
  fluid::Neighbors neighbors;
  Crew::Assemble(2, [&](Crew& crew) {
    cells.Sort(pool, crew);
    touches.Find(pool, fluid::Surroundings(), 1, crew);
    neighbors.Find(pool, cells, touches, crew);
    pool.ForChunks(crew, [&](size_t, size_t begin, size_t end, int) {
      neighbors.Multiply(rows.data(), begin, end,
                         [&](size_t i, quad::Quad sum) { sums[i] = sum; });
    });
  });
  EXPECT_TRUE(std::ranges::is_sorted(cells.keys()));
  for (size_t i = 0; i < pool.size(); ++i) {
    float density = 0, last = 0;
    Vec3 gradient;
    for (size_t j = 0; j < pool.size(); ++j) {
      const Vec3 offset = pool.PositionOf(j) - pool.PositionOf(i);
      const float distance = Length(offset);
      if (distance >= 2) continue;
      density += Kernel(distance);
      if (i == j) continue;
      const float weight =
          (Kernel(distance - 0.005F) - Kernel(distance + 0.005F)) /
          (0.01F * distance);
      gradient += offset * weight;
      last += weight * rows[j][3];
    }
    ASSERT_NEAR(neighbors.Around(i).density, density, 1e-5);
    ASSERT_TRUE(Near(neighbors.Around(i).gradient, gradient, 1e-3F));
    ASSERT_NEAR(sums[i][3], last, 2e-3);
  }
}

constexpr const char* kEveryFluid = R"(
nodes:
- {name: floor, position: [0, -0.1, 0], shape: {plane: {}}, collider: {}}
- {name: ball, position: [0, 0.1, 0], shape: {sphere: {radius: 0.12}}, rigid: {density: 500}}
- {name: sheet, position: [0, -0.02, 0], shape: {grid: {size: 1, resolution: 6}}, cloth: {pins: [{vertices: [0, 5, 30, 35]}]}}
- {name: honey, position: [0, 0.15, 0], shape: {box: {size: [0.9, 0.3, 1]}}, liquid: {viscosity: 300, surface_tension: 1}}
- {name: tap, position: [0, 0.6, 0], shape: {sphere: {radius: 0.1}}, liquid: {density: 700, velocity: [0, -3, 0], pour: {max_count: 99}}}
- {name: apic, position: [2, 0.1, 0], shape: {box: {size: 0.4}}, liquid: {method: apic, viscosity: 50}}
- {name: flip, position: [3, 0.1, 0], shape: {box: {size: 0.4}}, liquid: {method: flip}}
- {name: drain, position: [3, 0.2, 0], shape: {sphere: {radius: 0.1}}, sink: {flow: 0.01}}
- {name: air, position: [2.5, 0.4, 0], shape: {box: {size: [1.5, 1.4, 1.3]}},
   gas: {spacing: 0.07, viscosity: 0.001, vorticity_confinement: 3, fire: {}, moisture: {}}}
- {name: flame, position: [2.5, 0.2, 0], shape: {sphere: {radius: 0.2}}, gas_source: {fuel: 1, heat: 500, noise: 0.5, velocity: [1, 0, 0]}}
- {name: sparks, parent: flame, particles: {count: 20, drag: 5}}
- {name: gusts, field: {turbulence: {}}}
- {name: sea, position: [9, 0, 0], shape: {grid: {size: 4, resolution: 20}}, water: {ocean: {wind_speed: 2}}}
- {name: rock, position: [9, -0.2, 0], shape: {sphere: {}}, collider: {}}
- {name: raft, position: [8, 0.1, 1], shape: {box: {size: 0.3}}, rigid: {density: 300}}
- {name: pond, position: [8, 0.02, 1], shape: {grid: {size: 2, resolution: 12}}, water: {ripples: {open: true}}}
- {name: brook, position: [9, 0, 0], shape: {grid: {size: 3, resolution: 12}}, water: {shallow: {open: true}}}
- {name: spring, position: [8.6, 0, 0.2], water_source: {flow: 0.1, amplitude: 0.01}}
- {name: cloud, shape: {box: {size: 3}}, cloud: {spacing: 0.3, drift: [1, 0, 0]}}
- {name: puffs, shape: {box: {size: 3}}, cloud: {spacing: 0.3, style: ellipsoids}})";

TEST(Fluids, HaveTheSameBitsOnAnyThreadsAndTargetsAndAfterARestore) {
  const auto hash_on = [](int64_t target, int threads, bool restore) {
    hwy::SetSupportedTargetsForTest(target);
    FluidScene scene(kEveryFluid);
    ThreadPool(threads).Run([&] {
      scene.Step(2);
      if (restore) {
        World& world = scene.world();
        Arena arena;
        for (int node = kRoot + 1; node < world.model().node_count(); ++node)
          world.Look(node, {.vertices = true, .surfaces = true}, arena);
        world = Must(World::Restore(
            std::make_shared<const Model>(world.model()), world.Save()));
      }
      scene.Step(2);
    });
    hwy::SetSupportedTargetsForTest(0);
    return scene.world().Hash();
  };
  const uint64_t usual = hash_on(0, 1, false);
  EXPECT_EQ(hash_on(0, 3, true), usual);
  if ((hwy::SupportedTargets() & HWY_AVX3) != 0) {
    EXPECT_EQ(hash_on(HWY_AVX2, 2, false), usual);
  }
}

// Without fused multiply-add the bits differ, but hardly the results.
TEST(Fluids, ComeOutAlikeWithoutVectors) {
  const auto measure = [](int64_t target) {
    hwy::SetSupportedTargetsForTest(target);
    FluidScene scene(kEveryFluid);
    scene.Step(2);
    const std::array signals = {scene.Signal("honey", "potential_energy"),
                                scene.Signal("air", "kinetic_energy"),
                                scene.Signal("sea", "significant_height")};
    hwy::SetSupportedTargetsForTest(0);
    return signals;
  };
  const auto usual = measure(0), plain = measure(HWY_STATIC_TARGET);
  for (size_t i = 0; i < usual.size(); ++i)
    EXPECT_NEAR(plain[i] / usual[i], 1, 2e-3) << i;
}

}  // namespace
}  // namespace kinema::test
