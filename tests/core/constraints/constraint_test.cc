#include <cmath>
#include <string>

#include "gtest/gtest.h"
#include "tests/support/matchers.h"
#include "tests/support/scenes.h"

namespace kinema::test {
namespace {

// The node `n` hangs from a turned and scaled `base`, and `t` is listed after.
absl::StatusOr<TestWorld> Load(const std::string& fields) {
  return TestWorld::FromText(R"(nodes:
  - {name: n, parent: base, )" +
                             fields +
                             R"(}
  - {name: base, position: [1, 0, 0], scale: 2, rotation: {euler_degrees: [0, 90, 0]}}
  - {name: stand, position: [0, 0, 5]}
  - name: t
    parent: stand
    scale: 3
    rotation: {axis: [1, 0, 0], degrees: 40}
    tracks: [{property: position, formula: "4 * t, 2, 0"}])");
}

TestWorld AfterASecond(const std::string& fields) {
  TestWorld world = Must(Load(fields));
  world.Step(60);
  return world;
}

constexpr Vec3 kTarget = {4, 2, 5}, kBase = {1, 0, 0};

TEST(LookAt, PointsAtAMovingTargetWithoutLagAndStaysLevel) {
  const Affine pose =
      AfterASecond("constraints: [{look_at: {target: t}}]").Pose("n");
  EXPECT_TRUE(Near(pose.z, Normalized(kTarget - kBase) * 2, 1e-5F));
  EXPECT_NEAR(pose.x.y, 0, 1e-5);
  EXPECT_GT(pose.y.y, 0);
  EXPECT_TRUE(Near(pose.origin, kBase, 1e-6F));
}

TEST(LookAt, TakesAnotherAxisAndUp) {
  const Affine pose = AfterASecond(
                          "constraints: [{look_at: {point: [1, 0, 9], "
                          "axis: [-1, 0, 0], up: [1, 0, 0]}}]")
                          .Pose("n");
  EXPECT_TRUE(Near(pose.x, {0, 0, -2}, 1e-5F));
  EXPECT_TRUE(Near(pose.y, {2, 0, 0}, 1e-5F));
}

TEST(LookAt, IsSteadyStraightUpAndAtItsOwnPlace) {
  EXPECT_TRUE(Near(
      AfterASecond("constraints: [{look_at: {point: [1, 7, 0]}}]").Pose("n").z,
      {0, 2, 0}, 1e-5F));
  EXPECT_TRUE(
      Near(AfterASecond("constraints: [{look_at: {target: base}}]").Pose("n").z,
           {2, 0, 0}, 1e-5F));
}

TEST(Copy, TakesTheChosenPartsInTheWorldOrTheParent) {
  TestWorld both = AfterASecond("constraints: [{copy: {target: t}}]");
  EXPECT_TRUE(Near(both.Pose("n").origin, kTarget, 1e-5F));
  EXPECT_TRUE(Near(both.Pose("n").y, both.Pose("t").y * (2.0F / 3), 1e-5F));

  const Affine scaled =
      AfterASecond("constraints: [{copy: {target: t, scale: true}}]").Pose("n");
  EXPECT_TRUE(Near(scaled.origin, kBase, 1e-6F));
  EXPECT_TRUE(Near(scaled.y, {0, 3, 0}, 1e-5F));

  EXPECT_TRUE(Near(AfterASecond("constraints: [{copy: {target: t, position: "
                                "true, local: true, offset: [1, 0, 0]}}]")
                       .Pose("n")
                       .origin,
                   {1, 4, -14}, 1e-5F));
}

TEST(Constraints, BlendByTheirWeightsInOrder) {
  TestWorld world = AfterASecond(
      "constraints: [{copy: {target: stand}}, {copy: {target: t}, weight: 0}], "
      "tracks: [{property: 'constraints[1].weight', formula: t / 4}]");
  const Transform pose = Decompose(world.Pose("n"));
  EXPECT_TRUE(Near(pose.position, {1, 0.5F, 5}, 1e-5F));
  EXPECT_TRUE(Near(pose.rotation, AxisAngle({1, 0, 0}, Radians(10)), 1e-5F));
}

TEST(Limit, HoldsPositionInABoxAndOnALeash) {
  EXPECT_TRUE(Near(AfterASecond("position: [-5, 5, 0.5], constraints: [{limit: "
                                "{min_position: [-1, 0, 0], max_position: [1, "
                                "1, 1]}}]")
                       .Pose("n")
                       .origin,
                   {2, 2, 2}, 1e-5F));
  for (const auto& [bound, distance] :
       {std::pair{"max_distance: 2", 2.0F}, {"min_distance: 9", 9.0F}}) {
    EXPECT_TRUE(
        Near(AfterASecond(std::string("constraints: [{limit: {target: t, ") +
                          bound + "}}]")
                 .Pose("n")
                 .origin,
             kTarget + Normalized(kBase - kTarget) * distance, 1e-5F));
  }
}

TEST(Limit, HoldsATurretThatTurnsPastARightAngle) {
  TestWorld world = Must(TestWorld::FromText(R"(nodes:
  - name: turret
    tracks: [{property: rotation.euler_degrees.y, formula: 600 * t}]
    constraints: [{limit: {min_degrees: [0, -125, 0], max_degrees: [0, 125, 0]}}])"));
  for (int step = 0; step < 36; ++step, world.Step()) {
    if (step == 18) continue;
    const double expected =
        std::clamp(std::remainder(10.0 * step, 360), -125.0, 125.0);
    EXPECT_TRUE(Near(Decompose(world.Pose("turret")).rotation,
                     AxisAngle({0, 1, 0}, Radians(expected)), 1e-4F))
        << step;
  }
}

TEST(Limit, HoldsAHeadSteadyAsItsTargetGoesBehindIt) {
  TestWorld world = Must(TestWorld::FromText(R"(nodes:
  - {name: fly, tracks: [{property: position, formula: '2 * sin(t), 0.3, 2 * cos(t)'}]}
  - name: head
    constraints:
      - look_at: {target: fly}
      - limit: {min_degrees: [-30, -70, -10], max_degrees: [30, 70, 10]})"));
  for (int step = 0; step < 170; ++step) {
    const Quat before = Decompose(world.Pose("head")).rotation;
    world.Step();
    ASSERT_TRUE(Near(Decompose(world.Pose("head")).rotation, before, 0.03F))
        << step;
  }
}

constexpr const char* kFigure = R"(
  - name: figure
    position: [0, 1, 0]
    skeleton:
      joints:
        - {name: neck}
        - {name: head, parent: neck, offset: [0, 1, 0]}
        - {name: tail, parent: neck, offset: [0, 0, -1]}
    constraints:
      - {joint: head, look_at: {target: fly}}
      - {joint: tail, copy: {target: figure/head, rotation: true, local: true}, weight: 0.5}
)";

TEST(JointConstraints, ReachWhatHangsFromTheJointInTheSameStep) {
  TestWorld world = Must(TestWorld::FromText(std::string(R"(nodes:
  - {name: watcher, constraints: [{copy: {target: nose}}]}
  - {name: nose, parent: figure/head, position: [0, 0, 1]}
  - {name: fly, parent: figure, tracks: [{property: position, formula: 'sin(t), 1, cos(t)'}]})") +
                                             kFigure));
  world.Step(60);
  EXPECT_TRUE(Near(world.Pose("watcher").origin,
                   {std::sin(1.0F), 2, std::cos(1.0F)}, 1e-5F));
  EXPECT_TRUE(Near(world.Pose("figure/tail").z,
                   {std::sin(0.5F), 0, std::cos(0.5F)}, 1e-5F));
}

TEST(JointConstraints, ATargetThatTheJointsCarryIsACycle) {
  EXPECT_TRUE(
      Fails(TestWorld::FromText(
                std::string("nodes:\n  - {name: fly, parent: figure/head}") +
                kFigure),
            {"nodes[1].constraints[0].look_at.target", "cycle", "\"fly\""}));
}

TEST(Constraints, BadOnesNameTheirField) {
  for (const auto& [constraint, words] : {
           std::pair{"{}", "constraints[0]: needs one of"},
           {"{look_at: {target: tt}}", "look_at.target: no node"},
           {"{look_at: {target: n}}",
            "look_at.target: the targets form a cycle"},
           {"{look_at: {axis: [0, 0, 0]}}", "look_at.axis: needs a direction"},
           {"{look_at: {}, weight: 2}", "weight: must be from 0 to 1"},
           {"{look_at: {}, joint: hip}", "joint: \"n\" has no joints"},
           {"{copy: {}}", "copy.target: is needed"},
           {"{limit: {}}", "limit: needs a bound"},
           {"{limit: {min_distance: 2, max_distance: 1}}",
            "max_distance: is less"},
           {"{limit: {min_degrees: [0, 9, 0], max_degrees: [0, 1, 0]}}",
            "max_degrees: is less"},
       }) {
    EXPECT_TRUE(Fails(Load(std::string("constraints: [") + constraint + "]"),
                      {"scene.yaml:2", words}));
  }
  TestWorld world = Must(Load("constraints: [{look_at: {target: t}}]"));
  EXPECT_TRUE(Fails(world.Remove("t"), {"n.constraints[0].look_at.target"}));
}

}  // namespace
}  // namespace kinema::test
