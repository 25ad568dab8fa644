#include <cmath>
#include <string>

#include "tests/core/fluid/fluid_scene.h"

namespace kinema::test {
namespace {

// In m³/s, through the layer of cells at `x`.
double FlowAlongX(const Cells& cells, int x) {
  double sum = 0;
  for (int z = 0; z < cells.resolution[2]; ++z) {
    for (int y = 0; y < cells.resolution[1]; ++y)
      sum += cells.velocities[cells.IndexOf({x, y, z})].x;
  }
  return sum * std::pow(cells.size.x / cells.resolution[0], 2);
}

TEST(Gas, HasNoDivergenceSoATunnelCarriesOneFlowPastAnObstacle) {
  FluidScene scene(R"(
nodes:
- {name: air, rotation: {euler_degrees: [10, 20, 30]}, shape: {box: {size: [2, 1, 1]}},
   gas: {spacing: 0.0625, closed: true, sides: {left: {velocity: [1.5, 0, 0]}, right: {open: true}}}}
- {name: ball, shape: {sphere: {radius: 0.3}}, collider: {}})");
  scene.Run(0.5);
  const Cells cells = scene.CellsOf("air");
  for (int x = 0; x < 32; ++x)
    EXPECT_NEAR(FlowAlongX(cells, x), 1.5, 0.005) << x;
  EXPECT_EQ(cells.velocities[cells.IndexOf({16, 8, 8})], Vec3());
  EXPECT_GT(cells.velocities[cells.IndexOf({16, 14, 8})].x, 2);
  EXPECT_LT(scene.Signal("air", "divergence"), 0.02);
}

TEST(Gas, StaysCalmWhereAPlumeLeavesThroughAnOpenSide) {
  FluidScene scene(R"(
nodes:
- {name: air, position: [0, 1, 0], shape: {box: {size: [1, 2, 1]}}, gas: {spacing: 0.0625, fire: {}}}
- {name: vent, position: [0, 0.3, 0], shape: {sphere: {radius: 0.15}}, gas_source: {fuel: 1, heat: 300}})");
  for (int second = 0; second < 8; ++second) {
    scene.Run(1);
    // No faster than the hottest air would rise through the whole box.
    const double lift = kGravity * scene.Signal("air", "max_heat") / 293;
    ASSERT_LT(scene.Signal("air", "max_speed"), std::sqrt(2 * lift * 2))
        << second;
  }
}

TEST(Gas, ShearsEvenlyBetweenAStillWallAndAMovingOneInAnyPlane) {
  for (const bool upright : {true, false}) {
    FluidScene scene(
        "nodes: [{name: air, shape: {box: {size: $0}}, gas: {spacing: 0.0625, "
        "viscosity: 0.5, sides: $1}}]",
        upright ? Vec3{8, 1, 0} : Vec3{8, 0, 1},
        upright ? "{bottom: {}, top: {velocity: [0.1, 0, 0]}}"
                : "{back: {}, front: {velocity: [0.1, 0, 0]}}");
    scene.Run(2);
    const Cells cells = scene.CellsOf("air");
    for (int i = 0; i < 16; ++i) {
      EXPECT_NEAR(cells
                      .velocities[cells.IndexOf(upright ? Cell{64, i, 0}
                                                        : Cell{64, 0, i})]
                      .x,
                  0.1 * (i + 0.5) / 16, 0.002);
    }
  }
}

TEST(Gas, LiftsAWarmBallAtTwoThirdsOfItsBuoyancy) {
  FluidScene scene(R"(
nodes:
- {name: air, shape: {box: {size: 2}}, gas: {spacing: 0.0625, cooling: 0}}
- {name: warmth, shape: {sphere: {radius: 0.3}}, gas_source: {heat: 10}})");
  scene.Run(0.2);
  const Cells cells = scene.CellsOf("air");
  EXPECT_NEAR(cells.velocities[cells.IndexOf({16, 16, 16})].y /
                  (0.2 * kGravity * 10 / 303),
              2.0 / 3, 0.03);
}

TEST(Gas, GoesWithTheWindAndFadesAtItsRate) {
  FluidScene scene(R"(
nodes:
- {name: air, shape: {box: {size: [4, 2, 0]}}, gas: {spacing: 0.05, dissipation: 0.7}}
- {name: wind, field: {wind: {velocity: [1.5, 0.2, 0]}}}
- {name: puff, position: [-1, 0, 0], shape: {sphere: {radius: 0.3}}, gas_source: {smoke: 1}})");
  scene.Step();
  Must(scene.Remove("puff"));
  const Cells before = scene.CellsOf("air");
  scene.Run(1);
  const Cells after = scene.CellsOf("air");
  EXPECT_TRUE(
      Near(after.Centroid() - before.Centroid(), {1.5F, 0.2F, 0}, 0.05F));
  EXPECT_NEAR(after.Total() / before.Total(), std::exp(-0.7), 0.02);
}

TEST(Gas, FlowsFromASourceToASinkInASealedBox) {
  FluidScene scene(R"(
nodes:
- {name: air, shape: {box: {size: [2, 0.5, 0.5]}}, gas: {spacing: 0.0625, closed: true}}
- {name: in, position: [-0.8, 0, 0], shape: {sphere: {radius: 0.1}}, gas_source: {flow: 0.2, smoke: 1}}
- {name: out, position: [0.8, 0, 0], shape: {sphere: {radius: 0.1}}, sink: {flow: 0.2}})");
  scene.Run(4);
  const Cells cells = scene.CellsOf("air");
  EXPECT_NEAR(FlowAlongX(cells, 16), 0.2, 0.002);
  EXPECT_GT(cells.density[cells.IndexOf({20, 4, 4})], 5);
}

TEST(Gas, IsPushedByAPistonAndKeptBackByAThinWall) {
  FluidScene scene(R"(
nodes:
- {name: air, shape: {box: {size: [2, 0.5, 0.5]}}, gas: {spacing: 0.0625, closed: true, sides: {left: {open: true}, right: {open: true}}}}
- {name: piston, rotation: {euler_degrees: [0, 0, 90]}, shape: {grid: {size: 2}}, collider: {},
   tracks: [{property: position.x, formula: 0.5 * t - 0.5}]})");
  scene.Run(0.5);
  for (const int x : {1, 30})
    EXPECT_NEAR(FlowAlongX(scene.CellsOf("air"), x), 0.5 * 0.25, 0.002);

  FluidScene room(R"(
nodes:
- {name: air, shape: {box: {size: [1, 2, 0]}}, gas: {spacing: 0.04}}
- {name: ceiling, position: [0, 0.013, 0], shape: {grid: {size: 4}}, collider: {}}
- {name: stove, position: [0, -0.7, 0], shape: {sphere: {radius: 0.1}}, gas_source: {smoke: 1, heat: 100}})");
  room.Run(3);
  const Cells cells = room.CellsOf("air");
  EXPECT_GT(cells.Within([](Vec3 at) { return at.y > -0.1 && at.y < 0; }), 100);
  EXPECT_LT(cells.Within([](Vec3 at) { return at.y > 0.013; }),
            1e-4 * cells.Total());
}

TEST(Gas, KeepsMoreOfItsEddiesWithConfinement) {
  const auto energy_left = [](double confinement) {
    FluidScene scene(R"(
nodes:
- {name: air, shape: {box: {size: [1, 1, 0]}}, gas: {spacing: 0.02, closed: true, vorticity_confinement: $0}}
- {name: puff, shape: {sphere: {radius: 0.15}}, gas_source: {velocity: [0.3, 0, 0]}})",
                     confinement);
    scene.Step(2);
    Must(scene.Remove("puff"));
    scene.Run(0.5);
    const double start = scene.Signal("air", "kinetic_energy");
    scene.Run(3);
    return scene.Signal("air", "kinetic_energy") / start;
  };
  const double plain = energy_left(0);
  EXPECT_GT(plain, 0.75);
  EXPECT_LT(plain, 1.01);
  EXPECT_GT(energy_left(2), plain + 0.05);
}

TEST(Gas, BlowsParticlesAndClothButOnlyWithinItsBox) {
  FluidScene scene(R"(
gravity: [0, 0, 0]
nodes:
- {name: air, rotation: {euler_degrees: [0, 90, 0]}, shape: {box: {size: [6, 1, 1]}},
   gas: {spacing: 0.25, closed: true, sides: {left: {velocity: [2, 0, 0]}, right: {open: true}}}}
- {name: inside, particles: {count: 1, drag: 3}}
- {name: outside, position: [2, 0, 0], particles: {count: 1, drag: 3}}
- {name: sail, rotation: {euler_degrees: [90, 0, 0]}, shape: {grid: {size: 0.4, resolution: 4}}, cloth: {}})");
  scene.Step();
  scene.Run(1);
  EXPECT_TRUE(Near(scene.Point("inside", 0),
                   {0, 0, -2 * (1 + std::expm1(-3.0F) / 3)}, 0.01F));
  EXPECT_EQ(scene.Point("outside", 0), (Vec3{2, 0, 0}));
  EXPECT_LT(scene.Middle("sail").z, -1);
}

TEST(Fire, BurnsOnlyOnceLitAndGivesItsHeatAndSootForItsFuel) {
  FluidScene scene(R"(
nodes:
- {name: air, shape: {box: {}}, gas: {spacing: 0.25, closed: true, buoyancy: 0, cooling: 0,
   fire: {burn_rate: 2, heat: 1000, soot: 0.5, expansion: 0, hottest: 2000}}}
- {name: leak, shape: {box: {size: 3}}, gas_source: {fuel: 0.8, heat: 150}})");
  scene.Run(0.5);
  EXPECT_EQ(scene.Signal("air", "smoke"), 0);
  Must(scene.Set("leak.gas_source.heat", "250"));
  scene.Step();
  Must(scene.Remove("leak"));
  scene.Run(1);
  const double burnt = -0.8 * std::expm1(-2);
  EXPECT_NEAR(scene.Signal("air", "max_heat"), 250 + 1000 * burnt, 1);
  EXPECT_NEAR(scene.Signal("air", "smoke"), 0.5 * burnt, 1e-3);
  EXPECT_NEAR(scene.CellsOf("air").heat.at(0), (250 + 1000 * burnt) / 2000,
              1e-3);
}

}  // namespace
}  // namespace kinema::test
