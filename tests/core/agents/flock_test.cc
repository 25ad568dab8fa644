#include <cmath>
#include <string>

#include "tests/core/agents/agent_scene.h"

namespace kinema::test {
namespace {

TEST(Flock, LinesUpKeepsApartAndHoldsTogetherOnlyByItsThreeRules) {
  const auto after = [](const char* rules) {
    AgentScene scene(
        "rate: 30\nnodes: [{name: birds, shape: {sphere: {radius: 5}}, flock: "
        "{count: 150, $0}}]",
        rules);
    scene.Run(20);
    return scene;
  };
  AgentScene all = after("");
  EXPECT_GT(all.Signal("birds", "polarization"), 0.99);
  EXPECT_EQ(all.Signal("birds", "parts"), 1);
  EXPECT_GT(LeastDistance(all.Points()), 0.5);
  EXPECT_NEAR(all.Signal("birds", "mean_speed"), 6, 0.5);
  EXPECT_LT(LeastDistance(after("separation: 0").Points()), 0.3);
  EXPECT_LT(after("alignment: 0").Signal("birds", "polarization"), 0.97);
  EXPECT_GT(after("cohesion: 0").Signal("birds", "parts"), 2);
}

TEST(Flock, DoesNotHeedWhoIsBehindItsFieldOfView) {
  for (const double angle : {200, 360}) {
    AgentScene scene(
        "nodes: [{name: birds, shape: {box: {size: 3}}, flock: {count: 2, "
        "wander: 0, field_of_view_degrees: $0}}]",
        angle);
    const Vec3 facing = scene.TroopOf("birds").facings[0],
               across = Perpendiculars(facing)[0];
    Must(scene.Set("birds[1].position", AsSceneText(scene.Position("birds[0]") -
                                                    facing * 3 + across)));
    AgentScene alone(
        "nodes: [{name: birds, shape: {box: {size: 3}}, flock: {count: 2, "
        "wander: 0, sight: 0.01}}]");
    scene.Step();
    alone.Step();
    EXPECT_EQ(scene.Position("birds[0]") == alone.Position("birds[0]"),
              angle < 360);
  }
}

TEST(Flight, KeepsToItsLimitsAndBanksAsABalancedTurnDoes) {
  AgentScene scene(R"(nodes:
- {name: post, position: [1, 0, 0]}
- {name: bird, flock: {speed: 8, min_speed: 6, top_speed: 9, acceleration: 12, turn_degrees_per_second: 60, speed_variation: 0, hunts: {prey: [post]}}})");
  const agents::Troop& troop = scene.TroopOf("bird");
  for (int step = 0; step < 240; ++step) {
    const Vec3 before = scene.TroopOf("bird").velocities[0];
    scene.Step();
    const Vec3 after = scene.TroopOf("bird").velocities[0];
    ASSERT_TRUE(Length(after) > 5.999 && Length(after) < 9.001);
    ASSERT_LT(60 * Distance(before, after), 12.05);
    ASSERT_LT(60 * Length(Cross(Normalized(before), Normalized(after))),
              Radians(60.1));
    if (step != 90) continue;
    const Vec3 pull = (after - before) * 60,
               lift = pull - troop.facings[0] * Dot(pull, troop.facings[0]) +
                      Vec3{0, kGravity, 0};
    EXPECT_GT(pull.x * pull.x + pull.z * pull.z, 25);
    EXPECT_TRUE(Near(scene.Pose("bird[0]").y, Normalized(lift), 0.03F));
  }
}

TEST(Flock, SplitsAtAPillarAndRejoinsByEachMethod) {
  for (const char* method : {"silhouette", "field", "feelers"}) {
    AgentScene scene(R"(rate: 30
nodes:
- {name: pillar, position: [0, 0, 25], shape: {cylinder: {radius: 5, length: 200}}, collider: {}}
- {name: far, position: [0, 0, 120]}
- {name: birds, shape: {box: {size: [10, 3, 5]}}, flock: {count: 120, avoidance: $0, migration: {waypoints: [far]}}})",
                     method);
    double most_parts = 0;
    scene.Until(20, [&] {
      most_parts = std::max(most_parts, scene.Signal("birds", "parts"));
      for (const Vec3 point : scene.Points())
        EXPECT_GT(std::hypot(point.x, point.z - 25), 5.1) << method;
      return HasFailure();
    });
    EXPECT_GE(most_parts, 2) << method;
    EXPECT_EQ(scene.Signal("birds", "parts"), 1) << method;
    EXPECT_GT(scene.Middle("birds").z, 80) << method;
    EXPECT_LT(scene.Signal("birds", "collisions"), 12) << method;
  }
}

TEST(Flock, StaysInItsHomeOrInAHollowCollider) {
  for (const bool solid : {false, true}) {
    AgentScene scene(R"(rate: 30
nodes:
- {name: cage, shape: {box: {size: [30, 14, 30]}}, $0}
- {name: birds, shape: {sphere: {radius: 4}}, flock: {count: 80, $1}})",
                     solid ? "collider: {hollow: true}" : "",
                     solid ? "" : "home: cage");
    scene.Until(40, [&] {
      for (const Vec3 point : scene.Points()) {
        const Vec3 beyond = Abs(point) - Vec3{15, 7, 15};
        EXPECT_LT(beyond[LargestAxis(beyond)], solid ? -0.1 : 3);
      }
      return HasFailure();
    });
    EXPECT_GT(scene.Signal("birds", "mean_speed"), 4);
  }
}

TEST(Flock, MigratesAndDriftsWithTheWind) {
  AgentScene scene(R"(nodes:
- {name: wind, field: {wind: {velocity: [0, 0, 2]}}}
- {name: birds, shape: {sphere: {radius: 3}}, flock: {count: 40, migration: {direction: [-5, 0, 0]}}})");
  scene.Run(12);
  const Vec3 before = scene.Middle("birds");
  scene.Run(5);
  EXPECT_TRUE(Near((scene.Middle("birds") - before) / 5, {-6, 0, 2}, 0.5F));
}

TEST(Hunting, PredictionCatchesSoonerAndCaptureIsAnEvent) {
  const auto time_with = [](double prediction) {
    AgentScene scene(R"(nodes:
- {name: dove, position: [24, 0, 0], flock: {speed: 6, radius: 0.05}}
- {name: hawk, flock: {speed: 10, top_speed: 10, radius: 0.05, acceleration: 300, turn_degrees_per_second: 2000,
                       hunts: {prey: [dove], prediction: $0, range: 99}}})",
                     prediction);
    const double time =
        scene.Until(9, [&] { return scene.Signal("dove", "count") == 0; });
    const Event event = scene.Events(EventKind::kCapture).at(0);
    EXPECT_EQ(event.subject.node, scene.Look("hawk").id);
    EXPECT_TRUE(
        Near(event.point, {24, 0, 6 * static_cast<float>(time)}, 0.01F));
    EXPECT_EQ(scene.Signal("hawk", "captures"), 1);
    return time;
  };
  // A straight line to the meeting point, and Bouguer's pursuit curve.
  EXPECT_NEAR(time_with(9), 24 / std::sqrt(100 - 36), 0.1);
  EXPECT_NEAR(time_with(0), 24.0 * 10 / (100 - 36), 0.1);
}

TEST(Hunting, NimblePreyThatFleesIsCaughtLessOften) {
  const auto caught = [](const char* more) {
    AgentScene scene(R"(rate: 30
nodes:
- {name: sky, shape: {box: {size: 40}}}
- {name: doves, shape: {sphere: {radius: 6}}, flock: {count: 100, home: sky, acceleration: 40, turn_degrees_per_second: 500, $0}}
- {name: hawk, position: [0, 0, -20], flock: {speed: 7, top_speed: 11, turn_degrees_per_second: 120, hunts: {prey: [doves], range: 99, rest_seconds: 0}}})",
                     more);
    scene.Run(60);
    return scene.Signal("doves", "captured");
  };
  const double idle = caught("");
  EXPECT_GT(idle, 10);
  EXPECT_LT(caught("flees: {threats: [hawk]}"), idle / 2);
}

}  // namespace
}  // namespace kinema::test
