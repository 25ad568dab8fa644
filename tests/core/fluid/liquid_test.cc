#include <cmath>
#include <string>

#include "tests/core/fluid/fluid_scene.h"

namespace kinema::test {
namespace {

class EachMethod : public testing::TestWithParam<const char*> {
 protected:
  static std::string Liquid(std::string_view more = "") {
    return Filled("method: $0, $1", GetParam(), more);
  }
};

TEST_P(EachMethod, StandsStillAtItsLevelWithHydrostaticPressure) {
  for (const float depth : {0.5F, 1.0F}) {
    FluidScene scene(Tank({0.5F, 1.5F, 0.5F}, depth, Liquid("density: 800")));
    scene.Run(1.5);
    const double pressure =
        scene.Mean(1, [&] { return scene.Signal("water", "mean_pressure"); });
    EXPECT_NEAR(pressure / (800 * kGravity * depth / 2), 1, 0.1) << depth;
    EXPECT_NEAR(scene.Middle("water").y / (depth / 2), 1, 0.012);
    EXPECT_LT(scene.RmsSpeed("water"), 0.04);
    EXPECT_LT(scene.Signal("water", "density_error"), 0.001);
  }
}

TEST_P(EachMethod, IsStableInATankOfAnyLength) {
  for (const float length : {0.41F, 0.425F, 0.44F, 0.449F, 0.47F, 0.499F}) {
    FluidScene scene(Tank({length, 1, length / 2 + 0.05F}, 0.4F, Liquid()));
    const double start = scene.Signal("water", "energy");
    for (int step = 0; step < 150; ++step) {
      scene.Step();
      ASSERT_LT(scene.Signal("water", "energy"), 1.02 * start) << length;
    }
    const double level =
        scene.Signal("water", "mass") / 1000 / (length * (length / 2 + 0.05));
    EXPECT_NEAR(2 * scene.Middle("water").y / level, 1, 0.04) << length;
    EXPECT_LT(scene.RmsSpeed("water"), 0.06) << length;
    EXPECT_LT(scene.Extent("water").max.x, length / 2);
  }
}

// A far drop sets where the grid's cells lie.
TEST_P(EachMethod, KeepsItsVolumeWhereverWallsCutTheCells) {
  for (const float shift :
       {0.0F, 0.001F, 0.025F, 0.049F, 0.05F, 0.051F, 0.075F}) {
    FluidScene scene(R"(
nodes:
- {name: drop, position: $1, shape: {box: {size: 0.1}}, liquid: {$0 gravity_scale: 0}}
- {name: tank, position: [0, 0.5, 0], shape: {box: {size: [0.6, 1, 0.4]}}, collider: {hollow: true}}
- {name: water, position: [0, 0.2, 0], shape: {box: {size: [0.6, 0.4, 0.4]}}, liquid: {$0}})",
                     Liquid(), Vec3::All(1 + shift));
    scene.Run(2);
    EXPECT_NEAR(scene.Middle("water").y, 0.2, 0.008) << shift;
  }
}

TEST_P(EachMethod, LetsGoOfACeiling) {
  FluidScene scene(R"(
nodes:
- {name: tank, position: [0, 0.5, 0], shape: {box: {size: [0.6, 1, 0.4]}}, collider: {hollow: true, friction: 0}}
- {name: water, position: [0, 0.8, 0], shape: {box: {size: [0.6, 0.4, 0.4]}}, liquid: {$0}})",
                   Liquid());
  scene.Run(0.25);
  EXPECT_NEAR(scene.Middle("water").y, 0.8 - kGravity * 0.0625 / 2, 0.03);
}

TEST_P(EachMethod, LeavesOutWhatOverlapsASolidAndStartsCalmly) {
  FluidScene scene(Tank({0.6F, 1, 0.6F}, 0.5F, Liquid()) + R"(
- {name: pillar, position: [0, 0.5, 0], shape: {box: {size: [0.2, 1, 0.2]}}, collider: {}})");
  EXPECT_EQ(scene.Signal("water", "left_out"), 4 * 4 * 10);
  EXPECT_EQ(scene.Signal("water", "count"), (12 * 12 - 4 * 4) * 10);
  for (int step = 0; step < 30; ++step) {
    scene.Step();
    ASSERT_LT(scene.RmsSpeed("water"), 0.1);
  }
}

TEST_P(EachMethod, FallsFreelyAndKeepsItsMomentumWhenBlobsMeet) {
  FluidScene scene(R"(
nodes:
- {name: a, position: [-0.3, 0, 0], shape: {sphere: {radius: 0.2}}, liquid: {$0 velocity: [1, 0, 0]}}
- {name: b, position: [0.3, 0.1, 0], shape: {sphere: {radius: 0.2}}, liquid: {$0 velocity: [-1, 0, 0], density: 2000}})",
                   Liquid());
  const auto mass = static_cast<float>(scene.Signal("a", "mass"));
  EXPECT_NEAR(mass / (4000 * kPi / 3 * 0.008), 1, 0.06);
  scene.Run(0.5);
  EXPECT_LT(scene.MomentumOf("a").x, 0.5 * mass);
  EXPECT_TRUE(Near((scene.MomentumOf("a") + scene.MomentumOf("b")) / (3 * mass),
                   {-1.0F / 3, -kGravity / 2, 0},
                   std::string_view(GetParam()) == "sph" ? 1e-3F : 0.05F));
}

TEST_P(EachMethod, SloshesWithAirysPeriod) {
  FluidScene scene("gravity: [0.8, -9.81, 0]\n" +
                   Tank({1, 1, 0.1F}, 0.4F, Liquid("spacing: 0.025"), 0));
  scene.Run(0.6);
  Must(scene.Set("gravity", "[0, -9.81, 0]"));
  const double period =
      2 * kPi / std::sqrt(kGravity * kPi * std::tanh(kPi * 0.4));
  EXPECT_NEAR(
      scene.Period(3.6, [&] { return scene.Middle("water").x; }) / period, 1,
      0.06);
}

TEST_P(EachMethod, RunsDownASlopeAsAViscousFilmDoes) {
  FluidScene scene(R"(
gravity: [1.7, -9.66, 0]
nodes:
- {name: floor, shape: {plane: {}}, collider: {}}
- {name: banks, position: [0, 0.4, 0], shape: {box: {size: [6, 1, 0.1]}}, collider: {hollow: true, friction: 0}}
- {name: honey, position: [0, 0.05, 0], shape: {box: {size: [1.2, 0.1, 0.1]}}, liquid: {$0}})",
                   Liquid("spacing: 0.0125, viscosity: 100"));
  scene.Run(0.3);
  const double speed =
      scene.MomentumOf("honey").x / scene.Signal("honey", "mass");
  // Nusselt's mean speed, g sin(slope) depth² / (3 viscosity / density).
  EXPECT_NEAR(speed / (1.7 * 0.01 / 0.3), 1, 0.25);
}

TEST_P(EachMethod, PutsTheDenserLiquidUnderneath) {
  FluidScene scene(
      Tank({0.6F, 1.2F, 0.1F}, 0.2F, Liquid("spacing: 0.025, density: 600")) +
      Filled("- {name: brine, position: [0.05, 0.32, 0], shape: {box: {size: "
             "[0.5, 0.2, 0.1]}}, "
             "liquid: {$0}}",
             Liquid("spacing: 0.025, density: 1200")));
  scene.Run(6);
  EXPECT_GT(scene.Middle("water").y, scene.Middle("brine").y + 0.08);
}

TEST_P(EachMethod, PoursItsSectionTimesItsSpeedUntilShutAndDrains) {
  FluidScene scene(R"(
nodes:
- {name: tap, position: [0, 1, 0], rotation: {euler_degrees: [0, 0, 40]}, shape: {box: {size: [0.2, 0, 0.15]}},
   liquid: {$0 velocity: [0, -2, 0], pour: {}}}
- {name: drain, shape: {plane: {}}, sink: {}})",
                   Liquid());
  scene.Run(1);
  const auto poured = [&] {
    return scene.Signal("tap", "count") + scene.Signal("tap", "drained");
  };
  EXPECT_NEAR(poured() * std::pow(0.05, 3) / (0.2 * 0.15 * 2), 1, 0.03);
  EXPECT_GT(scene.Extent("tap").min.y, 0);
  Must(scene.Set("tap.liquid.pour.open", "0"));
  const double all = poured();
  scene.Run(1);
  EXPECT_EQ(scene.Signal("tap", "drained"), all);
  EXPECT_EQ(scene.Signal("tap", "count"), 0);
}

TEST_P(EachMethod, StaysInAThinMeshCupThatMoves) {
  constexpr int kSides = 12;
  std::string vertices = "[0, 0, 0]", triangles;
  for (const auto& [radius, height] : {std::pair(0.2F, 0.0F), {0.25F, 0.9F}}) {
    for (int i = 0; i < kSides; ++i) {
      const float angle = 2 * kPi * static_cast<float>(i) / kSides;
      vertices += ", " + AsSceneText(Vec3{radius * std::cos(angle), height,
                                          radius * std::sin(angle)});
    }
  }
  for (int i = 1; i <= kSides; ++i) {
    const int j = i % kSides + 1;
    triangles += Filled("0, $0, $1, $0, $2, $1, $1, $2, $3, ", i, j, i + kSides,
                        j + kSides);
  }
  FluidScene scene(R"yaml(
nodes:
- name: cup
  shape: {mesh: {vertices: [$0], triangles: [$1]}}
  collider: {}
  tracks:
  - {property: position.x, formula: "0.3 * (1 - cos(3 * t))"}
  - {property: position.y, formula: "0.1 * (1 - cos(5 * t))"}
  - {property: rotation.euler_degrees.z, formula: "15 * sin(2 * t)"}
- {name: water, position: [0, 0.2, 0], shape: {cylinder: {radius: 0.17, length: 0.36}}, liquid: {$2}})yaml",
                   vertices, triangles, Liquid("spacing: 0.04"));
  scene.Run(10);
  const Affine to_cup = *Inverse(scene.Pose("cup"));
  for (const Vec3 point : scene.Points("water")) {
    const Vec3 own = to_cup.Point(point);
    ASSERT_TRUE(own.y > 0 &&
                std::hypot(own.x, own.z) < 0.2 + 0.05 * own.y / 0.9)
        << own;
  }
}

TEST_P(EachMethod, IsStoppedByAThinWallAtAnySpeed) {
  for (const char* wall :
       {"grid: {size: 40, resolution: 30}", "box: {size: [40, 0, 40]}"}) {
    FluidScene scene(R"(
nodes:
- {name: wall, shape: {$0}, collider: {}}
- {name: jet, position: [0, 1, 0], shape: {box: {size: 0.2}}, liquid: {$1 velocity: [3, -60, 0]}})",
                     wall, Liquid());
    scene.Run(0.1);
    EXPECT_GT(scene.Extent("jet").min.y, 0) << wall;
  }
}

TEST_P(EachMethod, KeepsTwoLevelsApartByAThinWall) {
  FluidScene scene(R"(
nodes:
- {name: tank, position: [0, 0.5, 0], shape: {box: {size: [0.8, 1, 0.3]}}, collider: {hollow: true}}
- {name: wall, position: [0, 0.5, 0], rotation: {euler_degrees: [0, 0, 90]}, shape: {grid: {size: 2}}, collider: {}}
- {name: deep, position: [-0.2, 0.3, 0], shape: {box: {size: [0.4, 0.6, 0.3]}}, liquid: {$0}}
- {name: low, position: [0.2, 0.1, 0], shape: {box: {size: [0.4, 0.2, 0.3]}}, liquid: {$0}})",
                   Liquid());
  scene.Run(2);
  EXPECT_LT(scene.Extent("deep").max.x, 0);
  EXPECT_TRUE(Near(scene.Middle("deep"), {-0.2F, 0.3F, 0}, 0.005F));
  EXPECT_TRUE(Near(scene.Middle("low"), {0.2F, 0.1F, 0}, 0.005F));
}

INSTANTIATE_TEST_SUITE_P(, EachMethod, testing::Values("sph", "apic", "flip"),
                         [](const auto& test) { return test.param; });

TEST(SurfaceTension, RoundsADropThatWobblesWithRayleighsPeriod) {
  for (const auto& [size, tension] : {std::pair(Vec3{0.12F, 0.1F, 0.1F}, 2.0),
                                      {{0.17F, 0.14F, 0.14F}, 6.0}}) {
    FluidScene scene(R"(
gravity: [0, 0, 0]
nodes: [{name: drop, shape: {box: {size: $0}}, liquid: {spacing: 0.01, surface_tension: $1}}])",
                     size, tension);
    const double radius = std::cbrt(0.75 * size.x * size.y * size.z / kPi);
    const auto elongation = [&] {
      double sum = 0;
      for (const Vec3 point : scene.Points("drop"))
        sum += 3 * point.x * point.x - SquaredLength(point);
      return sum;
    };
    const double period =
        2 * kPi * std::sqrt(1000 * std::pow(radius, 3) / (8 * tension));
    EXPECT_NEAR(scene.Period(2 * period, elongation) / period, 1, 0.1)
        << tension;
    for (const Vec3 point : scene.Points("drop"))
      ASSERT_LT(Length(point), 1.02 * radius);
    EXPECT_TRUE(Near(scene.Middle("drop"), {}, 1e-4F));
  }
}

TEST(Liquid, FeelsFieldsAndCanJoinAndLeaveALiveWorld) {
  FluidScene scene(R"(
gravity: [0, 0, 0]
nodes:
- {name: pull, shape: {box: {size: 9}}, field: {gravity: {acceleration: [2, 0, 0]}}}
- {name: a, shape: {box: {size: 0.2}}, liquid: {}})");
  scene.Run(0.5);
  EXPECT_NEAR(scene.RmsSpeed("a"), 1, 1e-3);
  Must(
      scene.Add("[{name: b, position: [0.25, 0, 0], shape: {box: {size: 0.4}}, "
                "liquid: {}}]"));
  EXPECT_GE(scene.Signal("b", "left_out"), 64);
  Must(scene.Remove("a"));
  scene.Run(0.5);
  EXPECT_NEAR(scene.RmsSpeed("b"), 1, 1e-3);
}

}  // namespace
}  // namespace kinema::test
