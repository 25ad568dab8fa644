// IK from step to step.

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <string>

#include "tests/core/ik/arms.h"
#include "tests/support/files.h"

namespace kinema::test {
namespace {

// The target goes through the line to the pole, out of reach, round, and back
// in along the straight limb, at under 5 mm a step.
constexpr const char* kSweep = R"(tracks: [{property: position, keys: [
  {time: 0, value: [0.2, 0.4, 0]}, {time: 1.5, value: [-0.2, 0.4, 0]},
  {time: 2.5, value: [-0.3, 0.6, 0]}, {time: 3.7, value: [0, 0.65, 0]},
  {time: 4.7, value: [0, 0.4, 0]}, {time: 5.7, value: [0, 0.65, 0]}]}])";

class Sweep : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Ik, Sweep, testing::ValuesIn(kMethods));

TEST_P(Sweep, HasNoJumpThroughThePoleOrTheStraightLimb) {
  for (const char* elbow : {kElbow, kBall}) {
    for (const char* pole :
         {"", ", pole_point: [0, 1, 0]", ", pole_point: [0, 0, 1]"}) {
      TestWorld world = Arm{.goal = kSweep,
                            .ik = std::string("method: ") + GetParam() + pole,
                            .elbow = elbow}
                            .Load();
      for (int step = 1; step <= 342; ++step) {
        const Vec3 was = At(world, "arm/elbow");
        const Quat faced = Facing(world, "arm/shoulder");
        world.Step();
        const Vec3 middle = At(world, "arm/elbow"),
                   hand = At(world, "arm/hand");
        const Vec3 goal = At(world, "goal");
        const auto where = testing::Message()
                           << elbow << pole << " at step " << step;
        ASSERT_NEAR(Length(middle), kUpper, 1e-5) << where;
        ASSERT_NEAR(Distance(middle, hand), kLower, 1e-5) << where;
        // Leaving straight by 5 mm moves even an exact elbow by 37 mm.
        ASSERT_LT(Distance(middle, was), 0.04) << where;
        ASSERT_LT(AngleBetween(Facing(world, "arm/shoulder"), faced), 0.2)
            << where;
        ASSERT_NEAR(Distance(hand, goal),
                    std::max(Length(goal) - kUpper - kLower, 0.0F), 3e-4)
            << where;
      }
    }
  }
}

TEST_P(Sweep, StandsStillOutOfReach) {
  TestWorld world = Arm{.goal = "position: [0.1, 0.6, 0.3]",
                        .ik = std::string("method: ") + GetParam()}
                        .Load();
  world.Step(60);
  const Vec3 elbow = At(world, "arm/elbow");
  for (int step = 0; step < 20; ++step) {
    world.Step();
    ASSERT_TRUE(Near(At(world, "arm/elbow"), elbow, 1e-3F));
  }
}

TEST_P(Sweep, StandsStillFromTheFirstStep) {
  TestWorld world = Arm{.goal = "position: [-0.1, 0.2, 0.3]",
                        .ik = std::string("method: ") + GetParam()}
                        .Load();
  const Vec3 elbow = At(world, "arm/elbow");
  world.Step(60);
  EXPECT_TRUE(Near(At(world, "arm/elbow"), elbow, 1e-3F));
}

TEST_P(Sweep, PostureUndoesDrift) {
  // Two laps of a cone would leave the limb twisted.
  const auto twist_left = [](const std::string& posture) {
    TestWorld world = Arm{.goal = R"(position: [0.3, 0, 0], tracks: [
        {property: position.y, formula: '0.3 * cos(2 * pi * min(t, 2))'},
        {property: position.z, formula: '0.3 * sin(2 * pi * min(t, 2))'}])",
                          .ik = std::string("method: ") + GetParam() + posture}
                          .Load();
    for (int step = 0; step < 300; ++step) {
      world.Step();
      EXPECT_LE(world.Signal("arm", "ik_residual"), 1e-4) << step;
    }
    return std::abs(At(world, "arm/elbow").z);
  };
  EXPECT_LT(twist_left(""), 1e-3);
  EXPECT_GT(twist_left(", posture: 0"), 0.02);
}

TEST(IkMotion, AnEditOrARestoreChangesNothingElse) {
  TestWorld world = Arm{.goal = kSweep, .ik = "pole_point: [0, 1, 0]"}.Load();
  world.Step(50);
  const uint64_t hash = world.world().Hash();
  Must(world.Set("arm.ik[0].weight", "0"));
  Must(world.Reset("arm.ik[0].weight"));
  EXPECT_EQ(world.world().Hash(), hash);
  World copy = world.world();
  Must(copy.Apply({}));
  world.Step(10);
  for (int step = 0; step < 10; ++step) Must(copy.Step());
  EXPECT_EQ(copy.Hash(), world.world().Hash());
}

TEST(IkMotion, AJumpForgetsTheLastSolution) {
  const auto elbow_after = [](const std::string& start) {
    TestWorld world =
        Arm{.goal =
                "tracks: [{property: position, interpolation: step, keys: "
                "[{time: 0, value: " +
                start + "}, {time: 0.025, value: [0.3, 0.2, 0.1]}]}]"}
            .Load();
    world.Step(2);
    return world.Pose("arm/elbow");
  };
  EXPECT_EQ(elbow_after("[-0.2, 0.1, -0.3]"), elbow_after("[0.3, 0.15, 0.1]"));
}

TEST(IkMotion, ReachRunsAsWritten) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  TestWorld world = Must(TestWorld::FromFile(folder / "scenes/reach.yaml"));
  for (int step = 0; step <= 130; ++step, world.Step()) {
    ASSERT_TRUE(Near(At(world, "arm/hand"), At(world, "cup"), 1e-4F)) << step;
    const Quat turn = ElbowTurn(world);
    ASSERT_GT(turn.y * turn.w, 0);
    ASSERT_NEAR(std::hypot(turn.x, turn.z), 0, 1e-5);
  }
}

TEST(IkMotion, TheCyclistKeepsHoldOfPedalsAndBar) {
  TestWorld world = Must(TestWorld::FromFile("examples/cycling.yaml"));
  for (int step = 0; step < 120; ++step, world.Step()) {
    ASSERT_LE(world.Signal("rider", "ik_residual"), 1e-4) << step;
    ASSERT_TRUE(Near(world.Pose("rider/LeftFoot").Point({0, -0.08F, 0.11F}),
                     world.Pose("left_pedal").Point({0, 0.012F, 0}), 1e-4F));
    const Vec3 shin =
        At(world, "rider/RightLowerLeg") - At(world, "rider/RightFoot");
    ASSERT_GT(Dot(shin, world.Pose("bicycle").z), 0);
  }
}

struct Figure {
  const char *file, *units, *root, *knee, *foot;
};

// The goal lifts a foot from where a twin, which plays the same clip, has it.
TEST(IkMotion, RealCharactersStayWithTheirClips) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  for (const Figure& figure :
       {Figure{"gltf/Fox.glb", "0.01", "b_LeftLeg01_015", "b_LeftLeg02_016",
               "b_LeftFoot01_017"},
        Figure{"gltf/CesiumMan.glb", "1", "leg_joint_L_1", "leg_joint_L_2",
               "leg_joint_L_3"},
        Figure{"bvh/cmu_12_01_walk.bvh", "0.056", "LeftUpLeg", "LeftLeg",
               "LeftFoot"}}) {
    const std::string name = std::filesystem::path(figure.file).filename();
    const std::string model = "model: {file: " + name +
                              ", meters_per_unit: " + figure.units +
                              "}, play: {offset: 0.1}";
    const std::string foot = figure.foot, knee = figure.knee;
    for (const std::string method : kMethods) {
      std::string scene = "nodes:\n- {name: twin, position: [0, 0.03, 0], ";
      scene.append(model).append("}\n- {name: own, ").append(model);
      scene.append(", ik: [{effector: ")
          .append(foot)
          .append(", root: ")
          .append(figure.root);
      scene.append(", target: twin/")
          .append(foot)
          .append(", method: ")
          .append(method)
          .append("}]}");
      TestWorld world = Must(TestWorld::FromText(
          scene, {{name, ReadFile(folder / "data" / figure.file).value()}}));
      for (int step = 0; step < 100; ++step, world.Step()) {
        ASSERT_TRUE(
            Near(At(world, "own/" + foot), At(world, "twin/" + foot), 1e-4F))
            << name << " " << method << " " << step;
        // Shortening a straight leg by 3 cm moves its knee by 11 cm.
        ASSERT_LT(Distance(At(world, "own/" + knee), At(world, "twin/" + knee)),
                  0.12)
            << name << " " << method << " " << step;
      }
    }
  }
}

TEST(IkMotion, AGoalFadesInBesideAnotherWithoutAJump) {
  TestWorld world = Must(TestWorld::FromText(
      R"(
nodes:
- name: a
  model: {file: a.glb}
  tracks:
  - {property: 'ik[1].weight', keys: [{time: 0.5, value: 0}, {time: 2.5, value: 1}]}
  ik:
  - {effector: LeftHand, root: Spine, point: [0.2, 1.4, 0.7]}
  - {effector: RightHand, root: Spine, point: [-0.3, 1.2, 0.2]})",
      {{"a.glb", ReadFile("examples/assets/humanoid.glb").value()}}));
  for (int step = 0; step < 160; ++step) {
    const Vec3 was = At(world, "a/RightHand");
    world.Step();
    ASSERT_LT(Distance(At(world, "a/RightHand"), was), 0.02) << step;
    ASSERT_TRUE(Near(At(world, "a/LeftHand"), {0.2F, 1.4F, 0.7F}, 1e-3F))
        << step;
  }
  EXPECT_TRUE(Near(At(world, "a/RightHand"), {-0.3F, 1.2F, 0.2F}, 1e-4F));
}

TEST(IkMotion, AModelsLimitsHoldAgainstItsClip) {
  const TestWorld::Files files = {
      {"a.glb", ReadFile("examples/assets/humanoid.glb").value()}};
  TestWorld world = Must(TestWorld::FromText(R"(
nodes:
- {name: free, model: {file: a.glb}, play: {clip: run}}
- name: stiff
  model: {file: a.glb, joints: [{name: LeftLowerLeg, hinge: {max_degrees: 40}}]}
  play: {clip: run})",
                                             files));
  const auto knee = [&](const std::string& node) {
    return AngleBetween(Facing(world, node + "/LeftUpperLeg"),
                        Facing(world, node + "/LeftLowerLeg"));
  };
  float most = 0;
  for (int step = 0; step < 40; ++step, world.Step()) {
    most = std::max(most, knee("free"));
    EXPECT_NEAR(knee("stiff"), std::min(knee("free"), Radians(40)), 1e-4);
  }
  EXPECT_GT(most, Radians(60));
}

TEST(IkMotion, EveryMethodBendsAStraightArmAsItsTargetComesBack) {
  for (const std::string method : kMethods) {
    TestWorld world = Arm{.goal =
                              "tracks: [{property: position.x, formula: 0.55 + "
                              "0.2 * sin(2 * t)}]",
                          .ik = "method: " + method}
                          .Load();
    for (int step = 0; step < 200; ++step, world.Step()) {
      const float reachable = std::min(At(world, "goal").x, kUpper + kLower);
      ASSERT_TRUE(Near(At(world, "arm/hand"), {reachable, 0, 0}, 1e-3F))
          << method << " at step " << step;
    }
  }
}

TEST(IkMotion, ASecondGoalOnASharedChainFadesInWithoutAJump) {
  TestWorld world = Must(TestWorld::FromText(
      R"(rate: 600
nodes:
- name: a
  model: {file: a.glb}
  ik:
  - {effector: LeftHand, root: Spine, point: [0.3, 1.2, 0.5]}
  - {effector: RightHand, root: Spine, point: [-0.3, 1.7, 0.3]}
  tracks: [{property: 'ik[1].weight', formula: 'clamp(t - 0.01, 0, 1)'}])",
      {{"a.glb", ReadFile("examples/assets/humanoid.glb").value()}}));
  for (int step = 0; step < 30; ++step) {
    const Vec3 before = At(world, "a/RightHand");
    world.Step();
    ASSERT_TRUE(Near(At(world, "a/RightHand"), before, 0.01F)) << step;
  }
}

}  // namespace
}  // namespace kinema::test
