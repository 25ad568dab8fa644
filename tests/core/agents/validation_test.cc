// The default crowd against RiMEA's guideline and published measurements.

#include <cmath>
#include <string>
#include <vector>

#include "tests/core/agents/agent_scene.h"
#include "tests/support/files.h"

namespace kinema::test {
namespace {

TEST(Rimea, Test1OneWalksFortyMetresInTime) {
  AgentScene scene(
      "nodes:" +
      Region("corridor", {-1, -1}, {42, 1}, "collider: {hollow: true}", 3) +
      Region("end", {40, -1}, {41, 1}) +
      "\n- {name: one, crowd: {speed: 1.33, goals: [end]}}");
  EXPECT_NEAR(scene.UntilArrivals(60, 1), 40 / 1.33, 0.5);
}

double SpeedInCorridor(double density) {
  AgentScene scene(Must(
      TestWorld::FromFile("tests/core/agents/scenes/corridor.yaml",
                          {Filled("people.crowd.count=$0", 400 * density)})));
  scene.Run(10);
  double sum = 0, count = 0;
  for (int second = 0; second < 60; ++second) {
    const std::vector<Vec3> before = scene.Points();
    scene.Run(1);
    const std::vector<Vec3> after = scene.Points();
    for (size_t i = 0; i < before.size(); ++i) {
      if (before[i].x < -90 || before[i].x > -40) continue;
      sum += after[i].x - before[i].x;
      ++count;
    }
  }
  EXPECT_NEAR(count / 60 / 100 / density, 1, 0.06);
  return sum / count;
}

TEST(Rimea, Test4SpeedFallsWithDensityAsWeidmannFound) {
  for (const double density : {0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0}) {
    EXPECT_NEAR(
        SpeedInCorridor(density),
        std::max(1.34 * (1 - std::exp(-1.913 * (1 / density - 1 / 5.4))), 0.0),
        0.15)
        << density;
  }
}

TEST(Rimea, Test6TwentyTurnACornerAndNoneCrossesAWall) {
  AgentScene scene(
      "nodes:" +
      Region("hall", {0, 0}, {12, 13}, "collider: {hollow: true}", 3) +
      WallBetween("inner", {0, 2}, {10, 2}) +
      WallBetween("further", {10, 2}, {10, 13}) +
      Region("end", {10, 12}, {12, 13}) +
      Region("people", {0, 0}, {6, 2},
             "crowd: {count: 20, goals: [end], on_arrival: leave}"));
  const double time = scene.Until(60, [&] {
    for (const auto [x, y, z] : scene.Points()) {
      EXPECT_TRUE(x > 0.197 && z > 0.197 && x < 11.803 &&
                  std::hypot(std::max(x - 10, 0.0F), std::max(2 - z, 0.0F)) >
                      0.197);
    }
    return scene.Points().empty() || HasFailure();
  });
  EXPECT_LT(time, 35);
}

TEST(Rimea, Test9HalfTheExitsTakeTwiceTheTime) {
  const auto time_with = [](const char* goals) {
    std::string text = "nodes:" + WallBetween("west", {-0.1F, 0}, {0, 20}) +
                       WallBetween("east", {30, 0}, {30.1F, 20});
    for (const float z : {-0.1F, 20.0F}) {
      const std::string side = z < 0 ? "south" : "north";
      const float out = z < 0 ? -2 : 21;
      text += WallBetween(side + "_a", {0, z}, {4, z + 0.1F}) +
              WallBetween(side + "_b", {5, z}, {25, z + 0.1F}) +
              WallBetween(side + "_c", {26, z}, {30, z + 0.1F}) +
              Region(side + "1", {3, out}, {6, out + 1}) +
              Region(side + "2", {24, out}, {27, out + 1});
    }
    AgentScene scene(
        text +
        Region("people", {0.5F, 0.5F}, {29.5F, 19.5F},
               Filled("crowd: {count: 1000, on_arrival: leave, goals: [$0]}",
                      goals)));
    return scene.Until(500, [&] { return scene.Points().empty(); });
  };
  EXPECT_NEAR(
      time_with("south1, south2") / time_with("south1, south2, north1, north2"),
      2, 0.4);
}

TEST(Rimea, Test12ThereIsAJamAtTheCorridorAndNoneAtTheExit) {
  AgentScene scene(
      "nodes:" +
      Region("house", {0, -5}, {28, 5}, "collider: {hollow: true}", 3) +
      WallBetween("a", {10, -5}, {15, -0.5F}) +
      WallBetween("b", {10, 0.5F}, {15, 5}) +
      WallBetween("c", {25, -5}, {25.1F, -0.5F}) +
      WallBetween("d", {25, 0.5F}, {25.1F, 5}) +
      Region("out", {27, -2}, {28, 2}) +
      Region("people", {0, -5}, {5, 5},
             "crowd: {count: 150, goals: [out], on_arrival: leave}"));
  ptrdiff_t at_corridor = 0, at_exit = 0;
  const double time = scene.Until(250, [&] {
    const std::vector<Vec3> points = scene.Points();
    const auto before = [&](float x) {
      return std::ranges::count_if(points, [&](Vec3 point) {
        return point.x < x && Distance(point, {x, 0, 0}) < 2;
      });
    };
    at_corridor = std::max(at_corridor, before(10));
    at_exit = std::max(at_exit, before(25));
    return points.empty();
  });
  EXPECT_LT(time, 200);
  // In 6.3 m².
  EXPECT_GT(at_corridor, 18);
  EXPECT_LT(at_exit, 7);
}

TEST(Door, ItsFlowIsWithinAFifthOfSeries2006EG) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  int compared = 0;
  for (const std::vector<double>& row :
       ReadTable(folder, "bottleneck_flow.csv", "2006EG")) {
    const double width = row[0];
    AgentScene scene(Must(TestWorld::FromFile(
        "tests/core/agents/scenes/door.yaml",
        {Filled("left.position=[0, 1, $0]", -10 - width / 2),
         Filled("right.position=[0, 1, $0]", 10 + width / 2)})));
    const double start = scene.UntilArrivals(60, 20);
    EXPECT_NEAR(140 / (scene.UntilArrivals(200, 160) - start) / row[1], 1, 0.2)
        << width;
    ++compared;
  }
  EXPECT_EQ(compared, 10);
}

TEST(Door, TheContractsSceneEmpties) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  AgentScene scene(Must(TestWorld::FromFile(folder / "scenes/doorway.yaml")));
  EXPECT_TRUE(scene.warnings().empty());
  EXPECT_EQ(scene.Points().size(), 150);
  const double first = scene.UntilArrivals(30, 1);
  EXPECT_NEAR(149 / (scene.UntilArrivals(120, 150) - first) / 2.312, 1, 0.2);
  EXPECT_TRUE(scene.Points().empty());
}

TEST(Stadium, EverybodyLeaves) {
  AgentScene scene(Must(TestWorld::FromFile("examples/stadium.yaml")));
  EXPECT_EQ(scene.Points().size(), 5000);
  EXPECT_LT(scene.Until(400, [&] { return scene.Points().empty(); }), 300);
}

}  // namespace
}  // namespace kinema::test
