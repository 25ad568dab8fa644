// Liquids with rigid bodies, cloth and characters.

#include <cmath>
#include <string>

#include "tests/core/fluid/fluid_scene.h"

namespace kinema::test {
namespace {

class Coupled : public testing::TestWithParam<const char*> {
 protected:
  // A grid sees walls only to the nearest cell.
  static double Allowing(double sph, double grid) {
    return std::string_view(GetParam()) == "sph" ? sph : grid;
  }

  static std::string Pond(Vec3 size, float depth, float spacing) {
    return Tank(size, depth,
                Filled("method: $0, spacing: $1", GetParam(), spacing));
  }
};

TEST_P(Coupled, ARaftOfAnyDensityFloatsAsArchimedesSays) {
  for (const double density : {10, 250, 500}) {
    FluidScene scene(Pond({0.8F, 1.2F, 0.8F}, 0.32F, 0.04F) +
                     Filled("- {name: raft, position: [0, 0.45, 0], shape: "
                            "{box: {size: [0.4, 0.16, 0.4]}}, "
                            "rigid: {density: $0}}",
                            density));
    scene.Run(3);
    const double draught = 0.16 * density / 1000, level = 0.32 + draught / 4;
    EXPECT_NEAR(scene.Mean(1, [&] { return scene.Position("raft").y; }),
                level + 0.08 - draught, 0.012)
        << density;
    EXPECT_LT(Length(scene.Velocity("raft")), 0.25) << density;
  }
}

TEST_P(Coupled, ALidThatSealsTheTankRestsOnTheWater) {
  FluidScene scene(Pond({1, 2, 0.6F}, 0.4F, 0.05F) + R"(
- {name: lid, position: [0, 0.5, 0], shape: {box: {size: [0.92, 0.2, 0.52]}}, rigid: {density: 300}})");
  scene.Run(3);
  // It may sink by its draught of 0.06, if water rises round it.
  EXPECT_NEAR(scene.Position("lid").y, 0.49, 0.03);
}

TEST_P(Coupled, ALightShellOfWaterRollsAndSlidesWithoutGainingEnergy) {
  for (const char* shape :
       {"sphere: {radius: 0.3}", "cylinder: {radius: 0.3, length: 0.5}"}) {
    for (const double friction : {0.0, 0.5}) {
      FluidScene scene(R"(
nodes:
- {name: ground, shape: {plane: {}}, collider: {}}
- {name: shell, position: [0, 0.3, 0], rotation: {euler_degrees: [90, 0, 0]}, shape: {$1},
   collider: {hollow: true, friction: $2}, rigid: {mass: 2, velocity: [1, 0, 0]}}
- {name: water, position: [0, 0.15, 0], shape: {box: {size: [0.6, 0.3, 0.5]}}, liquid: {method: $0, velocity: [1, 0, 0]}})",
                       GetParam(), shape, friction);
      scene.Run(4);
      EXPECT_NEAR(scene.Position("shell").y, 0.3, 0.003) << shape << friction;
      EXPECT_LT(scene.Position("shell").x, Allowing(4.05, 4.4))
          << shape << friction;
    }
  }
}

TEST_P(Coupled, OneBallFloatsHalfUnderAndOthersSink) {
  for (const double heavy : {1500, 100000}) {
    FluidScene scene(Pond({1, 1.2F, 0.5F}, 0.5F, 0.05F) + Filled(R"(
- {name: light, position: [-0.25, 0.7, 0], shape: {sphere: {radius: 0.15}}, rigid: {density: 500}}
- {name: heavy, position: [0.25, 0.7, 0], shape: {sphere: {radius: 0.15}}, rigid: {density: $0}})",
                                                                 heavy));
    scene.Run(4);
    const double level = 0.5 + 1.5 * (4 * kPi / 3 * std::pow(0.15, 3)) / 0.5;
    EXPECT_NEAR(scene.Mean(1, [&] { return scene.Position("light").y; }), level,
                Allowing(0.015, 0.04))
        << heavy;
    EXPECT_NEAR(scene.Position("heavy").y, 0.15, 0.025) << heavy;
    EXPECT_GT(scene.Extent("water").min.y, 0);
  }
}

TEST_P(Coupled, WaterSeepsUnderABoxOnTheFloorAndLiftsOnlyALightOne) {
  for (const double density : {500, 1300}) {
    FluidScene scene(
        Pond({0.64F, 1.2F, 0.64F}, 0.48F, 0.04F) +
        Filled(
            "- {name: box, position: [0, 0.12, 0], shape: {box: {size: 0.24}}, "
            "rigid: {density: $0}}",
            density));
    scene.Run(2);
    EXPECT_NEAR(scene.Position("box").y, density < 1000 ? 0.46 : 0.12,
                density < 1000 ? 0.05 : 0.002);
  }
}

TEST_P(Coupled, ABodyTakesTheMomentumThatTheLiquidLoses) {
  for (const double mass : {0.27, 27.0, 2700.0}) {
    FluidScene scene(R"(
gravity: [0, 0, 0]
nodes:
- {name: water, shape: {box: {size: 0.3}}, liquid: {method: $0, velocity: [2, 0, 0]}}
- {name: plate, position: [0.4, 0, 0], shape: {box: {size: [0.2, 0.8, 0.8]}}, rigid: {mass: $1}})",
                     GetParam(), mass);
    const double energy = scene.Signal("water", "energy");
    scene.Run(0.5);
    EXPECT_GT(scene.Momentum().x, 0.6 * 54 * mass / (mass + 27)) << mass;
    EXPECT_NEAR(scene.Momentum().x + scene.MomentumOf("water").x, 54,
                Allowing(0.5, 8))
        << mass;
    EXPECT_LT(scene.Energy() + scene.Signal("water", "energy"), 1.02 * energy)
        << mass;
  }
}

TEST_P(Coupled, AWaveWakesASleepingBody) {
  FluidScene scene(R"(
nodes:
- {name: floor, shape: {plane: {}}, collider: {}}
- {name: box, position: [0.6, 0.1, 0], shape: {box: {size: 0.2}}, rigid: {density: 500}})");
  scene.Run(1.5);
  ASSERT_TRUE(scene.IsAsleep("box"));
  Must(
      scene.Add(Filled("[{name: wave, position: [0, 0.15, 0], shape: {box: "
                       "{size: [0.6, 0.3, 0.4]}}, "
                       "liquid: {method: $0, velocity: [2, 0, 0]}}]",
                       GetParam())));
  scene.Run(0.6);
  EXPECT_GT(scene.Position("box").x, 0.7);
}

TEST_P(Coupled, AJetTurnsAWheelThatStaysOnItsAxle) {
  FluidScene scene(R"(
nodes:
- {name: wheel, shape: {box: {size: [1.2, 0.1, 0.4]}}, rigid: {mass: 200}}
- {name: axle, joint: {body: wheel, hinge: {axis: [0, 0, 1]}}}
- {name: jet, position: [0.4, 0.3, 0], shape: {box: {size: [0.2, 0, 0.2]}}, liquid: {method: $0, velocity: [0, -2, 0], pour: {}}})",
                   GetParam());
  scene.Run(0.4);
  // 80 kg/s at about 3 m/s, on an arm of 0.4 m for 0.3 s, against 24 kg m².
  EXPECT_NEAR(scene.Spin("wheel").z, -1.2, 0.45);
  EXPECT_TRUE(Near(scene.Position("wheel"), {}, 2e-3F));
}

TEST_P(Coupled, ClothHoldsWaterAndSagsByTheCubeRootOfItsWeight) {
  const auto sag_under = [&](double density) {
    std::string rim;
    for (int i = 0; i < 15 * 15; ++i) {
      if (i % 15 % 14 == 0 || i / 15 % 14 == 0) rim += Filled("$0, ", i);
    }
    FluidScene scene(R"(
nodes:
- name: sheet
  shape: {grid: {size: 0.64, resolution: 15}}
  cloth: {stretch_stiffness: 20000, ignores: [frame], pins: [{vertices: [$0]}]}
- {name: frame, shape: {box: {size: [0.6, 2, 0.6]}}, collider: {hollow: true, friction: 0}}
- {name: water, position: [0, 0.11, 0], shape: {box: {size: [0.6, 0.2, 0.6]}}, liquid: {method: $1, density: $2}})",
                     rim, GetParam(), density);
    scene.Run(2);
    const double sag =
        -scene.Mean(1, [&] { return scene.Point("sheet", 112).y; });
    EXPECT_GT(scene.Extent("water").min.y, scene.Extent("sheet").min.y);
    EXPECT_LT(scene.RmsSpeed("water"), Allowing(0.3, 0.7));
    Must(scene.Remove("water"));
    scene.Run(1);
    EXPECT_LT(-scene.Mean(0.5, [&] { return scene.Point("sheet", 112).y; }),
              sag / 2);
    return sag;
  };
  EXPECT_NEAR(sag_under(1000) / sag_under(125), 2, 0.5);
}

TEST_P(Coupled, ASoftBodyFloats) {
  FluidScene scene(Pond({0.8F, 1.2F, 0.8F}, 0.4F, 0.04F) +
                   "- {name: jelly, position: [0, 0.55, 0], shape: {box: "
                   "{size: [0.4, 0.2, 0.4]}}, "
                   "soft_body: {density: 500, spacing: 0.08}}");
  scene.Run(2);
  EXPECT_NEAR(scene.Mean(1.5, [&] { return scene.Middle("jelly").y; }), 0.425,
              0.025);
}

INSTANTIATE_TEST_SUITE_P(, Coupled, testing::Values("sph", "apic"),
                         [](const auto& test) { return test.param; });

TEST(Wading, ACharacterDrivesWaterBeforeItAndLosesNone) {
  for (const char* method : {"sph", "flip"}) {
    FluidScene scene(Must(TestWorld::FromFile(
        "examples/splash.yaml",
        {Filled("water.liquid.method=$0", method), "water.liquid.spacing=0.08",
         "water.liquid.surface=false", "stone.position=[9, 0, 0]",
         "crates.position=[12, 0, 0]"})));
    const std::vector<Vec3> before = scene.Points("water");
    scene.Run(1.5);
    const std::vector<Vec3> after = scene.Points("water");
    float farthest = 0;
    for (size_t i = 0; i < before.size(); ++i)
      farthest = std::max(farthest, after[i].x - before[i].x);
    EXPECT_GT(farthest, 0.3) << method;
    EXPECT_GT(scene.Extent("water").min.y, 0) << method;
    EXPECT_LT(scene.RmsSpeed("water"), 0.4) << method;
  }
}

}  // namespace
}  // namespace kinema::test
