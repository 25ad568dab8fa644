#include <cmath>
#include <vector>

#include "tests/core/fluid/fluid_scene.h"

namespace kinema::test {
namespace {

// By bisection of Airy's relation.
double WaveNumber(double deep_wavelength, double depth) {
  const double deep = 2 * kPi / deep_wavelength;
  double low = deep, high = 100 * deep;
  for (int i = 0; i < 50; ++i) {
    const double middle = (low + high) / 2;
    (middle * std::tanh(middle * depth) < deep ? low : high) = middle;
  }
  return low;
}

// Where heights rise through zero, along a line of `count` points.
std::vector<double> Rises(const std::vector<Vec3>& points, size_t first,
                          size_t count) {
  std::vector<double> rises;
  for (size_t i = first + 1; i < first + count; ++i) {
    const Vec3 a = points[i - 1], b = points[i];
    if (a.y < 0 && b.y >= 0) rises.push_back(Lerp(a.x, b.x, a.y / (a.y - b.y)));
  }
  return rises;
}

TEST(Ocean, WavesHaveAirysSpeedForTheirDepth) {
  for (const double depth : {500.0, 4.0, 0.5}) {
    FluidScene scene(R"(
nodes:
- {name: sea, shape: {grid: {size: [100, 0.25], resolution: [401, 2]}},
   water: {ocean: {depth: $0, swells: [{wavelength: 20, height: 0.05}]}}})",
                     depth);
    const double number = WaveNumber(20, depth);
    const std::vector<double> before = Rises(scene.Points("sea"), 0, 401);
    EXPECT_NEAR((before[3] - before[2]) * number / (2 * kPi), 1, 0.005);
    scene.Run(0.5);
    const std::vector<double> after = Rises(scene.Points("sea"), 0, 401);
    const double moved =
        *std::ranges::upper_bound(after, before[2]) - before[2];
    EXPECT_NEAR(
        moved / 0.5 / std::sqrt(kGravity * std::tanh(number * depth) / number),
        1, 0.01)
        << depth;
  }
}

TEST(Ocean, OverAShoalWavesShortenTurnBySnellsLawAndGrow) {
  FluidScene scene(R"yaml(
nodes:
- {name: bed, shape: {height_field: {size: 200, resolution: 101, formula: "-21 + 20 * smoothstep(-80, 40, x)"}}, collider: {}}
- {name: sea, shape: {grid: {size: 200, resolution: 401}},
   water: {ocean: {choppiness: 0, swells: [{wavelength: 30, height: 0.1, direction_degrees: -40}]}}})yaml");
  const std::vector<Vec3> points = scene.Points("sea");
  const size_t row = size_t{401} * 300;
  const std::vector<double> rises = Rises(points, row + 300, 100),
                            beside = Rises(points, row + 401 + 300, 100);
  const double number = WaveNumber(30, 1),
               along_z = WaveNumber(30, 21) * std::sin(Radians(40));
  const double along_x = std::sqrt(number * number - along_z * along_z);
  EXPECT_NEAR((rises[2] - rises[1]) * along_x / (2 * kPi), 1, 0.01);
  EXPECT_NEAR((rises[1] - beside[1]) / 0.5 / (along_z / along_x), 1, 0.03);
  const double group =
      (1 + 2 * number / std::sinh(2 * number)) * (2 * kPi / 30) / number;
  const double growth =
      std::sqrt(std::cos(Radians(40)) / (group * along_x / number));
  EXPECT_NEAR(BoundsOf(std::span(points).subspan(row + 300, 100)).max.y /
                  (0.05 * growth),
              1, 0.03);
  EXPECT_EQ(scene.Signal("sea", "foam"), 0);
}

TEST(Ocean, WavesBreakAndFoamWhereTheyAreTooHighForTheDepth) {
  FluidScene scene(R"(
nodes:
- {name: beach, rotation: {euler_degrees: [0, 0, 3]}, shape: {plane: {}}, collider: {}}
- {name: sea, position: [-50, 0, 0], shape: {grid: {size: [100, 1], resolution: [401, 5]}},
   water: {ocean: {choppiness: 0, swells: [{wavelength: 30, height: 1}]}}})");
  const Vertices vertices =
      std::get<MeshDrawable>(scene.Look("sea").drawables.at(0).kind).vertices;
  int white = 0;
  for (size_t i = 0; i < vertices.positions.size(); ++i) {
    const Vec3 point = vertices.positions[i];
    const double depth = -point.x * std::tan(Radians(3));
    ASSERT_LE(std::abs(point.y), 0.39 * depth + 0.01);
    if (vertices.colors[i][0] < 200) continue;
    ++white;
    ASSERT_LT(depth, 2);
  }
  EXPECT_GT(white, 20);
}

TEST(Ocean, TheWindRaisesPiersonAndMoskowitzsHeight) {
  for (const double wind : {5, 12}) {
    FluidScene scene(
        "nodes: [{name: sea, shape: {grid: {size: $1, resolution: 256}}, "
        "water: {ocean: {wind_speed: $0}}}]",
        wind, 6 * wind * wind);
    EXPECT_NEAR(scene.Signal("sea", "significant_height") /
                    (0.21 * wind * wind / kGravity),
                1, 0.07);
  }
}

TEST(Ripples, SpreadAtTheirSpeedWithTheirSourcesFrequency) {
  FluidScene scene(R"(
nodes:
- {name: pond, shape: {grid: {size: 6, resolution: 241}}, water: {ripples: {speed: 0.8, open: true}}}
- {name: drip, water_source: {amplitude: 0.05, frequency: 1.6}})");
  scene.Run(3);
  const std::vector<Vec3> points = scene.Points("pond");
  const size_t middle = size_t{241} * 120 + 120;
  const std::vector<double> rises = Rises(points, middle + 20, 65);
  EXPECT_NEAR(rises[2] - rises[1], 0.5, 0.01);
  EXPECT_LT(std::abs(points[middle + 106].y), 1e-5);
  EXPECT_GT(BoundsOf(std::span(points).subspan(middle + 80, 16)).size().y,
            3e-4);
  Must(scene.Remove("drip"));
  scene.Run(7);
  EXPECT_LT(scene.Signal("pond", "max_amplitude"), 2e-4);
}

TEST(ShallowWater, LiesStillOverUnevenGround) {
  FluidScene scene(R"yaml(
nodes:
- {name: ground, shape: {height_field: {size: 8, formula: "sin(x) * cos(z) - 0.4"}}, collider: {}}
- {name: lake, shape: {grid: {size: 8, resolution: 41}}, water: {shallow: {}}})yaml");
  const double volume = scene.Signal("lake", "volume");
  scene.Run(2);
  EXPECT_LT(scene.Signal("lake", "max_speed"), 1e-4);
  EXPECT_NEAR(scene.Signal("lake", "volume") / volume, 1, 1e-6);
}

TEST(ShallowWater, CarriesAWaveAtTheRootOfGravityTimesDepth) {
  for (const double depth : {0.1, 1.6}) {
    FluidScene scene(R"(
nodes:
- {name: canal, shape: {grid: {size: [40, 0.05], resolution: [801, 2]}}, water: {shallow: {depth: $0, roughness: 0}}}
- {name: paddle, position: [-20, 0, 0], shape: {box: {size: 0.3}}, water_source: {amplitude: 0.002, frequency: 0.5}})",
                     depth);
    scene.Run(5);
    const std::vector<double> rises = Rises(scene.Points("canal"), 8, 700);
    EXPECT_NEAR((rises.at(1) - rises.at(0)) / 2 / std::sqrt(kGravity * depth),
                1, 0.02);
  }
}

TEST(ShallowWater, KeepsWhatASpringGivesAndRunsDownhillAtManningsSpeed) {
  FluidScene scene(R"(
nodes:
- {name: slope, shape: {height_field: {size: [40, 2], formula: 1.1 - 0.05 * x}}, collider: {}}
- {name: stream, shape: {grid: {size: [40, 1], resolution: [161, 5]}}, water: {shallow: {}}}
- {name: spring, position: [-19, 2, 0], shape: {box: {size: 1.1}}, water_source: {flow: 0.1}})");
  scene.Run(20);
  EXPECT_NEAR(scene.Signal("stream", "volume"), 2, 1e-3);
  const Vec3 point = scene.Point("stream", 2 * 161 + 40);
  EXPECT_NEAR((point.y - (1.1 - 0.05 * point.x)) /
                  std::pow(0.1 * 0.03 / std::sqrt(0.05), 0.6),
              1, 0.03);
  Must(scene.Remove("spring"));
  Must(scene.Add("[{name: drain, shape: {box: {size: 90}}, sink: {}}]"));
  scene.Step();
  EXPECT_EQ(scene.Signal("stream", "volume"), 0);
}

TEST(Floating, OnEverySurfaceFollowsArchimedesAndRightsARaft) {
  for (const char* kind : {"ocean: {wind_speed: 0}", "ripples: {open: true}",
                           "shallow: {depth: 3, open: false}"}) {
    for (const double density : {10, 400, 850}) {
      FluidScene scene(R"(
nodes:
- {name: water, position: [0, 2, 0], shape: {grid: {size: 12, resolution: 49}}, water: {$0}}
- {name: raft, position: [0, 2.3, 0], rotation: {euler_degrees: [15, 0, 10]}, shape: {box: {size: [1.2, 0.3, 1]}}, rigid: {density: $1}})",
                       kind, density);
      scene.Run(8);
      EXPECT_NEAR(scene.Mean(2, [&] { return scene.Position("raft").y; }),
                  2.15 - 0.3 * density / 1000, 0.01)
          << kind << density;
      EXPECT_GT(scene.Pose("raft").y.y, 0.998) << kind << density;
    }
  }
}

TEST(Floating, AStoneSinksAndABuoyRidesALongSwell) {
  FluidScene scene(R"(
nodes:
- {name: sea, shape: {grid: {size: 100}}, water: {ocean: {swells: [{wavelength: 60, height: 1.5}]}}}
- {name: stone, position: [5, 0, 5], shape: {sphere: {}}, rigid: {density: 2500}}
- {name: buoy, position: [0, 0.75, 0], shape: {sphere: {}}, rigid: {density: 500}})");
  scene.Run(6);
  const double frequency = std::sqrt(kGravity * 2 * kPi / 60);
  for (int i = 0; i < 12; ++i) {
    scene.Run(0.5);
    const Vec3 at = scene.Position("buoy");
    ASSERT_NEAR(at.y,
                0.75 * std::cos(2 * kPi * at.x / 60 - frequency * scene.time()),
                0.12);
  }
  EXPECT_LT(scene.Position("stone").y, -20);
}

}  // namespace
}  // namespace kinema::test
