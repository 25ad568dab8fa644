// Against published measurements, and runs that take long.

#include <cmath>
#include <string>
#include <vector>

#include "tests/core/fluid/fluid_scene.h"
#include "tests/support/files.h"

namespace kinema::test {
namespace {

// `values` lie at whole numbers.
double Between(const std::vector<double>& values, double at) {
  const auto low = std::min(static_cast<size_t>(at), values.size() - 2);
  return std::lerp(values[low], values[low + 1], at - static_cast<double>(low));
}

TEST(DamBreak, TheFrontIsWithinFifteenPercentOfMartinAndMoyce) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  FluidScene scene(
      Must(TestWorld::FromFile("tests/core/fluid/scenes/column.yaml")));
  std::vector<double> fronts;
  for (int step = 0; step <= 56; ++step, scene.Step()) {
    // The few that skate ahead, in a film thinner than a particle, are no
    // front.
    std::vector<Vec3> points = scene.Points("water");
    std::ranges::sort(points, std::greater(), &Vec3::x);
    fronts.push_back(points[points.size() / 200].x + 0.02);
  }
  int compared = 0;
  for (const std::vector<double>& row :
       ReadTable(folder, "dam_break_martin_moyce_1952.csv")) {
    if (row[1] > 4.1) continue;
    EXPECT_NEAR(Between(fronts, 60 * row[1] / std::sqrt(2 * kGravity)) / row[2],
                1, 0.15)
        << row[1];
    ++compared;
  }
  EXPECT_EQ(compared, 13);
}

TEST(DamBreak, TheContractsSceneLiftsItsBlockAndLosesNoWater) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  FluidScene scene(Must(TestWorld::FromFile(folder / "scenes/dam-break.yaml")));
  EXPECT_EQ(scene.Signal("water", "count"), 25 * 50 * 12);
  scene.Run(6);
  // Its mean level over one swing of the slosh.
  EXPECT_NEAR(scene.Mean(3.7, [&] { return scene.Position("block").y; }), 0.487,
              0.05);
  const Bounds water = scene.Extent("water");
  EXPECT_TRUE(water.min.x > 0 && water.max.x < 4 && water.min.y > 0 &&
              water.size().z < 0.5);
}

TEST(Cavity, IsWithinThreeHundredthsOfGhia) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  for (const int column : {1, 2}) {
    FluidScene scene(Must(TestWorld::FromFile(
        "tests/core/fluid/scenes/cavity.yaml",
        {Filled("cavity.gas.viscosity=$0", column == 1 ? 0.01 : 0.001)})));
    scene.Run(column == 1 ? 20 : 50);
    const Cells cells = scene.CellsOf("cavity");
    const int side = cells.resolution[0];
    for (const int axis : {0, 1}) {
      std::vector<double> speeds;
      for (int i = 0; i < side; ++i) {
        const auto at = [&](int middle) {
          return cells.velocities[cells.IndexOf(
              axis == 0 ? Cell{middle, i, 0} : Cell{i, middle, 0})][axis];
        };
        speeds.push_back((at(side / 2 - 1) + at(side / 2)) / 2);
      }
      for (const std::vector<double>& row :
           ReadTable(folder, axis == 0 ? "cavity_ghia_1982_u.csv"
                                       : "cavity_ghia_1982_v.csv")) {
        if (row[0] == 0 || row[0] == 1) continue;
        EXPECT_NEAR(Between(speeds, row[0] * side - 0.5), row[column], 0.03)
            << column << " " << axis << " " << row[0];
      }
    }
  }
}

TEST(GridLiquid, PouredThroughSmallHolesKeepsItsVolume) {
  std::string bars;
  for (const double at : {-0.26, -0.087, 0.087, 0.26}) {
    bars += Filled(
        "{shape: {box: {size: [0.6, 0.03, 0.1]}}, position: [0, 0, $0]}, "
        "{shape: {box: {size: [0.1, 0.03, 0.6]}}, position: [$0, 0, 0]}, ",
        at);
  }
  for (const char* method : {"apic", "flip"}) {
    FluidScene scene(R"(
nodes:
- {name: tank, position: [0, 0.75, 0], shape: {box: {size: [0.6, 1.5, 0.6]}}, collider: {hollow: true}}
- {name: sieve, position: [0, 0.6, 0], shape: {compound: {parts: [$0]}}, collider: {}}
- {name: water, position: [0, 0.8, 0], shape: {box: {size: [0.6, 0.3, 0.6]}}, liquid: {spacing: 0.02, method: $1}})",
                     bars, method);
    scene.Run(8);
    double heights = 0, count = 0;
    for (const Vec3 point : scene.Points("water")) {
      if (point.y > 0.58) continue;
      heights += point.y;
      ++count;
    }
    EXPECT_GT(count, 0.95 * scene.Signal("water", "count")) << method;
    EXPECT_NEAR(2 * heights / count * 0.36 / (count * std::pow(0.02, 3)), 1,
                0.05)
        << method;
  }
}

}  // namespace
}  // namespace kinema::test
