// Walkable space, and ways through it.

#include <cmath>
#include <string>

#include "gmock/gmock.h"
#include "tests/core/agents/agent_scene.h"

namespace kinema::test {
namespace {

class EachRouting : public testing::TestWithParam<const char*> {
 protected:
  static std::string OneFrom(Vec3 start, std::string_view more = "") {
    return Filled(
        "\n- {name: one, position: $0, crowd: {goals: [goal], routing: $1, "
        "$2}}",
        start, GetParam(), more);
  }
};

TEST_P(EachRouting, TakesTheShortWayRoundAWall) {
  AgentScene scene("nodes:\n- {name: goal, position: [6, 0, 0]}" +
                   WallBetween("wall", {0, -4}, {0, 9}) + OneFrom({-6, 0, 0}));
  float length = 0;
  Vec3 last = scene.Middle("one");
  scene.Until(30, [&] {
    length +=
        Distance(std::exchange(last, scene.Middle("one")), scene.Middle("one"));
    return scene.Signal("one", "arrivals") == 1;
  });
  EXPECT_NEAR(length / (2 * std::hypot(6, 4.2) - 0.2), 1.02, 0.025);
}

TEST_P(EachRouting, FindsItsWayOutOfADeadEndAndFollowsEdits) {
  AgentScene scene(
      "nodes:" +
      Region("room", {-4, -4}, {12, 4}, "collider: {hollow: true}", 3) +
      Region("goal", {10, -1}, {11, 1}) +
      WallBetween("back", {2, -2}, {2.1F, 2}) +
      WallBetween("side", {-2, 2}, {2, 2.1F}) +
      WallBetween("other", {-2, -2.1F}, {2, -2}) + OneFrom({1, 0, 0}));
  Must(scene.Add(WallBetween("gate", {6, -4}, {6.1F, 4})));
  scene.Run(11);
  EXPECT_EQ(scene.Signal("one", "cut_off"), 1);
  EXPECT_EQ(scene.Signal("one", "stuck"), 1);
  Must(scene.Set("gate.position.z", "1"));
  EXPECT_LT(scene.UntilArrivals(30, 1), 11 + 16);
}

TEST_P(EachRouting, PassesAGapOnlyIfItFitsWhereverTheCellsLie) {
  for (const float shift : {0.0F, 0.05F, 0.1F, 0.13F}) {
    for (const float width : {0.36F, 0.46F}) {
      AgentScene scene(
          "nodes:" +
          Region("room", {-3, -3}, {3, 3}, "collider: {hollow: true}", 3) +
          Region("goal", {2, -1}, {3, 1}) +
          WallBetween("left", {0, -3}, {0.3F, shift}) +
          WallBetween("right", {0, shift + width}, {0.3F, 3}) +
          OneFrom({-2, 0, 1}));
      EXPECT_EQ(scene.warnings().empty(), width > 0.4F)
          << shift << ' ' << width;
      EXPECT_EQ(scene.UntilArrivals(10, 1) < 10, width > 0.4F)
          << shift << ' ' << width;
    }
  }
}

// The way to the far end of the bridge leads under it, then up the stairs.
TEST_P(EachRouting, GoesUnderABridgeUpStairsAndOverItWithoutFallingOff) {
  std::string text = R"(nodes:
- {name: floor, shape: {plane: {}}, collider: {}}
- {name: deck, position: [0, 2.3, 0], shape: {box: {size: [1.2, 0.2, 12]}}, collider: {}}
- {name: goal, position: [0, 2.4, 5.5], shape: {box: {size: [1, 0, 1]}}})";
  for (int i = 0; i < 12; ++i) {
    const float x = 0.6F + 0.3F * static_cast<float>(i);
    text += Region(Filled("step$0", i), {x, -6}, {x + 0.3F, -4.8F},
                   "collider: {}", 2.4F - 0.2F * static_cast<float>(i));
  }
  AgentScene scene(text + OneFrom({-3, 0, 3}));
  bool went_under = false;
  float highest = 0;
  const double time = scene.Until(40, [&] {
    const Vec3 feet = scene.Middle("one");
    went_under |= std::abs(feet.x) < 0.3 && feet.y == 0;
    highest = std::max(highest, feet.y);
    EXPECT_GT(feet.y, highest - 0.41);
    return scene.Signal("one", "arrivals") == 1;
  });
  EXPECT_LT(time, 25);
  EXPECT_TRUE(went_under);
  EXPECT_NEAR(scene.Middle("one").y, 2.4, 1e-4);
}

TEST_P(EachRouting, StepsOverACrackButNotAChasm) {
  for (const float gap : {0.02F, 0.05F, 0.15F, 0.25F, 0.35F, 0.6F}) {
    AgentScene scene(
        "nodes:\n- {name: floor, shape: {plane: {}}, collider: {}}\n- {name: "
        "goal, position: [3, 2, 0]}" +
        WallBetween("near", {-4, -2}, {0, 2}) +
        WallBetween("far", {gap, -2}, {4, 2}) + OneFrom({-3, 2, 1}));
    const bool crosses = scene.UntilArrivals(8, 1) < 8;
    EXPECT_EQ(scene.warnings().empty(), crosses) << gap;
    EXPECT_TRUE(crosses ? gap < 0.4F : gap > 0.2F) << gap;
    EXPECT_EQ(scene.Middle("one").y, 2) << gap;
  }
}

TEST_P(EachRouting, TakesAnotherDoorIfABodyRestsInOne) {
  AgentScene scene(
      "nodes:\n- {name: floor, shape: {plane: {}}, collider: {}}\n- {name: "
      "goal, position: [4, 0, 0]}" +
      WallBetween("left", {0, -9}, {0.1F, -0.6F}) +
      WallBetween("right", {0, 0.6F}, {0.1F, 4}) +
      Region("crate", {-0.5F, -0.5F}, {0.5F, 0.5F}, "rigid: {}", 1) +
      OneFrom({-4, 0, 0}));
  EXPECT_LT(scene.UntilArrivals(30, 1), 11);
}

TEST_P(EachRouting, WalksOnAHillAndGoesRoundWhatIsTooSteep) {
  AgentScene scene(R"(nodes:
- {name: land, shape: {height_field: {size: 24, resolution: 97, formula: '0.1 * x + 4 * exp(-(x^2 + z^2) / 4)'}}, collider: {}}
- {name: goal, position: [9, 0.9, 0]})" +
                   OneFrom({-9, 0, 0}));
  const double time = scene.Until(30, [&] {
    const auto [x, y, z] = scene.Middle("one");
    EXPECT_NEAR(y, 0.1 * x + 4 * std::exp(-(x * x + z * z) / 4), 0.02);
    EXPECT_GT(std::hypot(x, z), 2);
    return scene.Signal("one", "arrivals") == 1;
  });
  EXPECT_LT(time, 16);
}

TEST_P(EachRouting, CatchesUpWithAGoalThatMovesBehindAWall) {
  AgentScene scene(
      "nodes:\n- {name: goal, position: [0, 0, 3], tracks: [{property: "
      "position.x, formula: 0.5 * t}]}" +
      WallBetween("wall", {-3, 0}, {30, 0.1F}) + OneFrom({0, 0, -3}));
  EXPECT_LT(scene.UntilArrivals(30, 1), 14);
}

INSTANTIATE_TEST_SUITE_P(, EachRouting,
                         testing::Values("field", "shortest_path", "quickest"),
                         [](const auto& test) { return test.param; });

TEST(Itinerary, VisitsWaypointsInOrderAndRepeats) {
  AgentScene scene(R"(nodes:
- {name: a, position: [4, 0, 0]}
- {name: b, position: [4, 0, 3]}
- {name: c}
- {name: one, crowd: {waypoints: [a, b], goals: [c], on_arrival: repeat}})");
  const double first = scene.UntilArrivals(20, 1);
  EXPECT_NEAR(first, 12 / 1.34, 0.6);
  EXPECT_NEAR(scene.UntilArrivals(20, 2) - first, 12 / 1.34, 0.6);
}

TEST(Itinerary, ChoosesTheNearestExitByTheWalkOrTheQuickestOrAny) {
  const auto use_of_the_far_one = [](const char* choice) {
    AgentScene scene(
        "rate: 10\nnodes:" +
        Region("room", {-16, -5}, {9, 5}, "collider: {hollow: true}", 3) +
        WallBetween("left", {6, -5}, {6.1F, -0.45F}) +
        WallBetween("right", {6, 0.45F}, {6.1F, 5}) +
        Region("near", {7, -1}, {8, 1}) + Region("far", {-16, -5}, {-15, 5}) +
        Region("people", {-2, -4}, {5, 4},
               Filled("crowd: {count: 120, goals: [near, far], on_arrival: "
                      "leave, goal_choice: $0}",
                      choice)));
    const double time = scene.UntilArrivals(120, 120);
    return std::pair(std::ranges::count_if(
                         scene.Events(EventKind::kArrival),
                         [](const Event& event) { return event.point.x < 0; }),
                     time);
  };
  const auto nearest = use_of_the_far_one("nearest"),
             quickest = use_of_the_far_one("quickest");
  EXPECT_EQ(nearest.first, 0);
  EXPECT_GT(quickest.first, 20);
  EXPECT_LT(quickest.second, 0.8 * nearest.second);
  EXPECT_NEAR(static_cast<double>(use_of_the_far_one("random").first), 60, 16);
}

TEST(Terrain, AMovingWallPushesAndOneThatAppearsIsWalkedOutOf) {
  AgentScene scene(
      "nodes:\n- {name: plough, position: [0, 1, 0], shape: {box: {size: "
      "[0.05, 2, 9]}}, collider: {}, "
      "tracks: [{property: position.x, formula: t - 1}]}" +
      Region("people", {0, -2}, {2, 2}, "crowd: {count: 12}"));
  scene.Run(6);
  for (const Vec3 point : scene.Points()) EXPECT_GT(point.x, 5.15);
  Must(scene.Remove("plough"));
  Must(scene.Add(WallBetween("house", {3, -4}, {9, 4})));
  scene.Run(5);
  for (const Vec3 point : scene.Points())
    EXPECT_GT(std::max(std::abs(point.x - 6) - 3, std::abs(point.z) - 4), 0.1);
}

TEST(Terrain, NobodyCrossesAThinWallAtAnySpeedOrRate) {
  for (const double rate : {0.5, 10.0, 500.0}) {
    AgentScene scene(
        Filled("rate: $0\nnodes:\n- {name: dog, position: [-9, 0, 0]}", rate) +
        WallBetween("wall", {3, -4}, {3, 4}) +
        WallBetween("left", {-4, -4}, {3, -4}) +
        WallBetween("right", {-4, 4}, {3, 4}) +
        Region("sheep", {0, -2}, {2, 2},
               "crowd: {count: 30, top_speed: 20, acceleration: 200, flees: "
               "{threats: [dog], range: 99}}"));
    scene.Run(2);
    for (const Vec3 point : scene.Points())
      EXPECT_TRUE(point.x < 2.803 && std::abs(point.z) < 3.803) << rate;
    EXPECT_GT(scene.Middle("sheep").x, 1.5) << rate;
  }
}

TEST(Hunting, OnFootGoesRoundAWallAndDoesNotReachThroughIt) {
  AgentScene scene("nodes:" + WallBetween("wall", {0, -3}, {0, 3}) + R"(
- {name: hare, position: [0.25, 0, 0], crowd: {}}
- {name: fox, position: [-0.25, 0, 0], crowd: {hunts: {prey: [hare]}}})");
  const double time =
      scene.Until(10, [&] { return scene.Signal("hare", "count") == 0; });
  EXPECT_GT(time, 5.5 / 3.35);
  EXPECT_LT(time, 5);
}

}  // namespace
}  // namespace kinema::test
