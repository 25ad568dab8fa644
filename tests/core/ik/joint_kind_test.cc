#include <algorithm>
#include <cmath>
#include <string>

#include "tests/core/ik/arms.h"

namespace kinema::test {
namespace {

constexpr Vec3 kX = {1, 0, 0}, kY = {0, 1, 0}, kZ = {0, 0, 1};

Quat Turn(Vec3 axis, double degrees) {
  return AxisAngle(axis, Radians(degrees));
}

TEST(JointKinds, AHingeFollowsItsCoordinateToItsLimit) {
  TestWorld world = Arm{.ik = "",
                        .node =
                            "tracks: [{joint: elbow, property: hinge.degrees, "
                            "formula: 600 * t - 30}]"}
                        .Load();
  for (int step = 0; step < 40; ++step, world.Step()) {
    EXPECT_TRUE(Near(ElbowTurn(world),
                     Turn(kZ, std::clamp(10 * step - 30, 0, 160)), 1e-5F));
  }
  Must(world.Set("arm/elbow.hinge.max_degrees", "45"));
  EXPECT_TRUE(Near(ElbowTurn(world), Turn(kZ, 45), 1e-5F));
}

TEST(JointKinds, AHingeMayGoPastHalfATurn) {
  TestWorld world =
      Arm{.ik = "", .elbow = "hinge: {axis: [0, 0, 2], min_degrees: 0}"}.Load();
  Must(world.Set("arm/elbow.hinge.degrees", "610"));
  EXPECT_TRUE(Near(ElbowTurn(world), Turn(kZ, 250), 1e-5F));
}

TEST(JointKinds, AHingeKeepsOnlyItsOwnPartOfAnEdit) {
  TestWorld world = Arm{.ik = ""}.Load();
  Must(world.Set("arm/elbow.rotation.euler_degrees", "[25, 0, 70]"));
  Must(world.Set("arm/elbow.position", "[1, 2, 3]"));
  EXPECT_TRUE(Near(ElbowTurn(world), Turn(kZ, 70), 1e-5F));
  EXPECT_TRUE(Near(At(world, "arm/elbow"), kX * kUpper, 1e-6F));
  // This is 190 degrees, which is nearer 160 than 0.
  Must(world.Set("arm/elbow.rotation.euler_degrees", "[0, 0, -170]"));
  EXPECT_TRUE(Near(ElbowTurn(world), Turn(kZ, 160), 1e-5F));
}

TEST(JointKinds, ASliderMovesAlongItsOwnAxis) {
  TestWorld world = Arm{.ik = "",
                        .elbow =
                            "rotation: {euler_degrees: [0, 0, 90]}, slider: "
                            "{min_distance: -0.1, max_distance: 0.2}"}
                        .Load();
  Must(world.Set("arm/elbow.position", "[5, -3, 1]"));
  EXPECT_TRUE(Near(At(world, "arm/elbow"), {kUpper, -0.1F, 0}, 1e-6F));
  Must(world.Set("arm/elbow.slider.distance", "0.15"));
  EXPECT_TRUE(Near(At(world, "arm/elbow"), {kUpper, 0.15F, 0}, 1e-6F));
}

TEST(JointKinds, TheFirstOfTwoAxesCarriesTheSecond) {
  TestWorld world =
      Arm{.ik = "", .elbow = "two_axis: {second: {max_degrees: 30}}"}.Load();
  Must(world.Set("arm/elbow.rotation.euler_degrees", "[50, 0, 80]"));
  EXPECT_TRUE(Near(ElbowTurn(world), Turn(kX, 50) * Turn(kZ, 30), 1e-5F));
  Must(world.Set("arm/elbow.two_axis.second.degrees", "-120"));
  EXPECT_TRUE(Near(ElbowTurn(world), Turn(kX, 50) * Turn(kZ, -120), 1e-5F));
}

TEST(JointKinds, ABallLimitsSwingAndTwistApart) {
  TestWorld world = Arm{.ik = "",
                        .elbow =
                            "ball: {swing_degrees: 40, min_twist_degrees: -10, "
                            "max_twist_degrees: 20}"}
                        .Load();
  for (const int swing : {15, 100}) {
    for (const int twist : {-60, 5, 90}) {
      const Quat q = Turn(kY, swing) * Turn(kX, twist);
      Must(world.Set("arm/elbow.rotation", "[" + std::to_string(q.x) + ", " +
                                               std::to_string(q.y) + ", " +
                                               std::to_string(q.z) + ", " +
                                               std::to_string(q.w) + "]"));
      EXPECT_TRUE(Near(
          ElbowTurn(world),
          Turn(kY, std::min(swing, 40)) * Turn(kX, std::clamp(twist, -10, 20)),
          1e-4F));
    }
  }
}

TEST(JointKinds, AFixedJointStaysAtRest) {
  TestWorld world = Arm{.ik = "", .elbow = "fixed: {}"}.Load();
  Must(world.Set("arm/elbow.rotation.euler_degrees", "[10, 20, 30]"));
  Must(world.Set("arm/elbow.position.y", "1"));
  EXPECT_TRUE(Near(At(world, "arm/hand"), kX * (kUpper + kLower), 1e-6F));
}

TEST(JointKinds, LimitsHoldAgainstAConstraint) {
  TestWorld world = Arm{.goal = "rotation: {euler_degrees: [0, 0, -40]}",
                        .ik = "",
                        .elbow = "hinge: {axis: [0, 0, 1], min_degrees: -15}",
                        .node =
                            "constraints: [{joint: elbow, copy: {target: goal, "
                            "rotation: true}}]"}
                        .Load();
  EXPECT_TRUE(Near(ElbowTurn(world), Turn(kZ, -15), 1e-5F));
}

}  // namespace
}  // namespace kinema::test
