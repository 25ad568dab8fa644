#include <cmath>
#include <string>

#include "tests/core/ik/arms.h"

namespace kinema::test {
namespace {

class EveryMethod : public testing::TestWithParam<const char*> {
 protected:
  static std::string Method(const std::string& more = "") {
    return std::string("method: ") + GetParam() + more;
  }
};
INSTANTIATE_TEST_SUITE_P(Ik, EveryMethod, testing::ValuesIn(kMethods));

TEST_P(EveryMethod, MatchesTheTwoLinkArmsClosedForm) {
  for (const Vec2 at : {Vec2{0.3F, 0.2F}, Vec2{-0.2F, 0.4F}, Vec2{0.1F, -0.15F},
                        Vec2{0.4F, 0}, Vec2{-0.4F, 0}}) {
    TestWorld world = Arm{.goal = "position: [" + std::to_string(at.x) + ", " +
                                  std::to_string(at.y) + ", 0]",
                          .ik = Method(", tolerance: 0.00001"),
                          .shoulder = "hinge: {axis: [0, 0, 1]}"}
                          .Load();
    const float elbow = std::acos(
        (at.x * at.x + at.y * at.y - kUpper * kUpper - kLower * kLower) /
        (2 * kUpper * kLower));
    const float shoulder =
        std::atan2(at.y, at.x) -
        std::atan2(kLower * std::sin(elbow), kUpper + kLower * std::cos(elbow));
    EXPECT_TRUE(Near(Facing(world, "arm/shoulder"),
                     AxisAngle({0, 0, 1}, shoulder), 3e-4F));
    EXPECT_TRUE(Near(ElbowTurn(world), AxisAngle({0, 0, 1}, elbow), 3e-4F));
    EXPECT_LE(world.Signal("arm", "ik_residual"), 1e-5);
    EXPECT_GE(world.Signal("arm", "ik_iterations"), 1);
  }
}

TEST_P(EveryMethod, GivesTheNearestPoseOutOfReach) {
  for (const float far : {0.56F, 1.0F, 300.0F}) {
    const Vec3 toward = {0, 0.6F, -0.8F};
    TestWorld world = Arm{.goal = "position: [0, " + std::to_string(0.6 * far) +
                                  ", " + std::to_string(-0.8 * far) + "]",
                          .ik = Method()}
                          .Load();
    EXPECT_TRUE(Near(At(world, "arm/hand"), toward * (kUpper + kLower), 1e-3F))
        << far;
    EXPECT_NEAR(world.Signal("arm", "ik_residual"), far - kUpper - kLower,
                1e-4);
  }
}

TEST_P(EveryMethod, StopsAtLimits) {
  TestWorld folded =
      Arm{.goal = "position: [0, 0.03, 0]", .ik = Method()}.Load();
  EXPECT_TRUE(
      Near(ElbowTurn(folded), AxisAngle({0, 0, 1}, Radians(160)), 1e-4F));
  TestWorld coned = Arm{.goal = "position: [0, 0, 2]",
                        .ik = Method(),
                        .shoulder =
                            "ball: {swing_degrees: 30, min_twist_degrees: 0, "
                            "max_twist_degrees: 0}",
                        .elbow = "ball: {swing_degrees: 0}"}
                        .Load();
  EXPECT_TRUE(Near(At(coned, "arm/hand"),
                   Vec3{std::sqrt(0.75F), 0, 0.5F} * (kUpper + kLower), 1e-3F));
}

TEST_P(EveryMethod, MeetsAnOrientationAndFacesThePole) {
  for (const char* elbow : {kElbow, kBall}) {
    for (const char* node :
         {"scale: 1", "scale: 1.2, rotation: {euler_degrees: [20, 50, 0]}",
          "scale: [-1, 1, 1]"}) {
      TestWorld world =
          Arm{.goal =
                  "position: [0, 0, 0.4], rotation: {euler_degrees: [0, 30, "
                  "0]}",
              .ik = Method(
                  ", rotation: {euler_degrees: [40, 0, 0]}, effector_point: "
                  "[0.05, 0, 0], pole_point: [0, -1, 0]"),
              .elbow = elbow,
              .node = node}
              .Load();
      SCOPED_TRACE(std::string(elbow) + node);
      EXPECT_TRUE(Near(world.Pose("arm/hand").Point({0.05F, 0, 0}),
                       {0, 0, 0.4F}, 1e-4F));
      EXPECT_TRUE(Near(
          Facing(world, "arm/hand"),
          AxisAngle({0, 1, 0}, Radians(30)) * AxisAngle({1, 0, 0}, Radians(40)),
          1e-3F));
      const Vec3 wrist = At(world, "arm/hand");
      EXPECT_TRUE(
          Near(Normalized(Cross(wrist, At(world, "arm/elbow"))),
               Normalized(Cross(wrist, world.Pose("arm").Point({0, -1, 0}))),
               3e-3F));
    }
  }
}

TEST_P(EveryMethod, ReachesUnderAnUnevenScale) {
  TestWorld world = Arm{.ik = Method(), .node = "scale: [1, 2, 0.5]"}.Load();
  EXPECT_TRUE(Near(At(world, "arm/hand"), At(world, "goal"), 1e-4F));
}

TEST(IkGoal, WeightBlendsTheJoints) {
  TestWorld world = Arm{}.Load();
  const Quat solved = ElbowTurn(world);
  Must(world.Set("arm.ik[0].weight", "0.25"));
  EXPECT_TRUE(Near(ElbowTurn(world), Slerp({}, solved, 0.25F), 1e-5F));
  Must(world.Set("arm.ik[0].weight", "0"));
  EXPECT_TRUE(Near(At(world, "arm/hand"), {kUpper + kLower, 0, 0}, 1e-6F));
  EXPECT_EQ(world.Signal("arm", "ik_iterations"), 0);
}

TEST(IkGoal, GoalsThatConflictMeetAtTheirWeightedMean) {
  for (const std::string method : kMethods) {
    if (method == "two_bone") continue;
    std::string goals = "position_weight: 3, method: " + method;
    goals.append("}, {effector: hand, point: [0.3, 0, 0.2], method: ")
        .append(method);
    TestWorld world =
        Arm{.goal = "position: [0.3, 0.2, 0]", .ik = goals}.Load();
    EXPECT_TRUE(Near(At(world, "arm/hand"), {0.3F, 0.15F, 0.05F}, 1e-3F))
        << method;
  }
}

TEST(IkGoal, IterationsToleranceAndDampingCount) {
  const auto signal = [](const std::string& ik, const char* name) {
    return Arm{.ik = ik}.Load().Signal("arm", name);
  };
  EXPECT_EQ(signal("iterations: 2", "ik_iterations"), 2);
  EXPECT_GT(signal("iterations: 2", "ik_residual"), 1e-4);
  const double usual = signal("weight: 1", "ik_iterations");
  EXPECT_LT(signal("tolerance: 0.05", "ik_iterations"), usual);
  EXPECT_GT(signal("damping: 0.3", "ik_iterations"), usual);
  EXPECT_EQ(signal("method: two_bone", "ik_iterations"), 1);
}

TEST(IkGoal, APoleTurnsAChainOfHinges) {
  TestWorld world = Must(TestWorld::FromText(R"(
nodes:
- name: arm
  skeleton:
    joints:
    - {name: yaw, hinge: {axis: [0, 1, 0]}}
    - {name: pitch, parent: yaw, hinge: {axis: [0, 0, 1]}}
    - {name: roll, parent: pitch, hinge: {}}
    - {name: elbow, parent: roll, offset: [0.3, 0, 0], hinge: {axis: [0, 0, 1], min_degrees: 0}}
    - {name: hand, parent: elbow, offset: [0.3, 0, 0]}
  ik: [{effector: hand, point: [0.36, 0, 0], pole_point: [0, -1, 1]}])"));
  const float out = 0.24F / std::sqrt(2.0F);
  EXPECT_TRUE(Near(At(world, "arm/elbow"), {0.18F, -out, out}, 1e-3F));
  EXPECT_TRUE(Near(At(world, "arm/hand"), {0.36F, 0, 0}, 1e-4F));
}

}  // namespace
}  // namespace kinema::test
