#include <string>

#include "tests/core/ik/arms.h"
#include "tests/support/files.h"

namespace kinema::test {
namespace {

absl::Status Load(const Arm& arm) {
  return TestWorld::FromText(arm.Text()).status();
}

absl::Status LoadHumanoid(const std::string& joints, const std::string& ik) {
  return TestWorld::FromText(
             "nodes: [{name: a, model: {file: a.glb, joints: [" + joints +
                 "]}, ik: [" + ik + "]}]",
             {{"a.glb", ReadFile("examples/assets/humanoid.glb").value()}})
      .status();
}

TEST(IkBadInput, JointKinds) {
  EXPECT_TRUE(Fails(Load({.elbow = "hinge: {axis: [0, 0, 0]}"}),
                    {"skeleton.joints[1].hinge.axis", "zero"}));
  EXPECT_TRUE(Fails(Load({.hand = "ball: {axis: [0, 0, 0]}"}),
                    {"joints[2].ball.axis", "zero"}));
  EXPECT_TRUE(Fails(Load({.elbow = "hinge: {min_degrees: 5, max_degrees: 4}"}),
                    {"hinge.min_degrees", "max_degrees"}));
  EXPECT_TRUE(
      Fails(Load({.elbow = "slider: {min_distance: 1, max_distance: 0}"}),
            {"slider.min_distance"}));
  EXPECT_TRUE(Fails(Load({.elbow = "two_axis: {second: {axis: [-2, 0, 0]}}"}),
                    {"two_axis.second.axis", "parallel"}));
  EXPECT_TRUE(Fails(Load({.hand = "ball: {swing_degrees: 181}"}),
                    {"ball.swing_degrees"}));
}

TEST(IkBadInput, AModelsJoints) {
  EXPECT_TRUE(Fails(LoadHumanoid("{name: Hed, fixed: {}}", ""),
                    {"model.joints[0].name", "Head"}));
  EXPECT_TRUE(Fails(LoadHumanoid("{name: Head}", ""),
                    {"model.joints[0]", "needs one of"}));
  EXPECT_TRUE(
      Fails(LoadHumanoid("{name: Head, offset: [0, 1, 0], ball: {}}", ""),
            {"joints[0].offset"}));
  EXPECT_TRUE(
      Fails(LoadHumanoid("{name: Head, ball: {}}, {name: Head, fixed: {}}", ""),
            {"joints[1].name", "twice"}));
}

TEST(IkBadInput, ACoordinateOfAnotherKind) {
  EXPECT_TRUE(Fails(
      Load(
          {.node =
               "tracks: [{joint: hand, property: hinge.degrees, formula: t}]"}),
      {"tracks[0].property", "hinge"}));
  TestWorld world = Arm{}.Load();
  EXPECT_TRUE(
      Fails(world.Set("arm/hand.hinge.degrees", "5"), {"hand", "hinge"}));
  world.Step();
}

TEST(IkBadInput, Goals) {
  EXPECT_TRUE(Fails(LoadHumanoid("", "{effector: LeftHnd}"),
                    {"ik[0].effector", "LeftHand"}));
  EXPECT_TRUE(Fails(LoadHumanoid("", "{effector: Head, root: LeftFoot}"),
                    {"ik[0].root", "does not hang"}));
  EXPECT_TRUE(Fails(LoadHumanoid("", "{effector: Head, target: cup}"),
                    {"ik[0].target", "cup"}));
  EXPECT_TRUE(Fails(
      LoadHumanoid("", "{effector: Head}, {effector: LeftHand, method: ccd}"),
      {"ik[1].method", "same method"}));
  EXPECT_TRUE(Fails(Load({.ik = "iterations: 0"}), {"ik[0].iterations"}));
  EXPECT_TRUE(Fails(Load({.ik = "weight: 2"}), {"ik[0].weight"}));
  EXPECT_TRUE(
      Fails(Load({.ik = "method: ccd, damping: 1"}), {"ik[0].damping"}));
  EXPECT_TRUE(
      Fails(Load({.ik = "method: two_bone, root: elbow"}), {"ik[0].method"}));
  EXPECT_TRUE(Fails(Load({.ik = "root: elbow, pole: goal"}), {"ik[0].pole"}));
  EXPECT_TRUE(Fails(Load({.ik = "root: hand", .hand = "fixed: {}"}),
                    {"ik[0].effector", "fixed"}));
  EXPECT_TRUE(
      Fails(TestWorld::FromText("nodes: [{name: a, ik: [{effector: b}]}]"),
            {"ik", "needs a model"}));
}

TEST(IkBadInput, ATargetThatTheChainCarries) {
  EXPECT_TRUE(
      Fails(Load({.goal = "parent: arm/hand"}), {"ik[0].target", "cycle"}));
}

TEST(IkBadInput, DegenerateGoalsStayFinite) {
  for (const std::string method : kMethods) {
    for (const Arm& arm :
         {Arm{.goal = "position: [0, 0, 0]",
              .ik = "pole: goal, method: " + method,
              .elbow = kBall},
          Arm{.goal = "position: [1e9, 1e9, 0]", .ik = "method: " + method},
          Arm{.goal = "scale: 0",
              .ik = "rotation_weight: 1e9, tolerance: 0, method: " + method},
          Arm{.ik = "position_weight: 0, pole_point: [0, 1, 0], method: " +
                    method},
          Arm{.ik = "method: " + method, .node = "scale: 0"},
          Arm{.ik = "method: " + method,
              .node = "tracks: [{joint: shoulder, property: scale, formula: "
                      "'0'}]"}}) {
      TestWorld world = arm.Load();
      world.Step(2);
      EXPECT_TRUE(IsFinite(world.Pose("arm/hand"))) << arm.Text();
    }
  }
}

}  // namespace
}  // namespace kinema::test
