#include <cmath>
#include <string>

#include "fmt/core.h"
#include "gtest/gtest.h"
#include "tests/support/matchers.h"
#include "tests/support/scenes.h"

namespace kinema::test {
namespace {

TestWorld Ball(std::string_view settings, std::string_view position,
               int rate = 60) {
  return Must(TestWorld::FromText(fmt::format(
      "rate: {}\nnodes: [{{name: ball, squash_and_stretch: {{{}}}, tracks: "
      "[{{property: position, formula: '{}'}}]}}]",
      rate, settings, position)));
}

TEST(Stretch, FollowsTheVelocityUpToItsLimit) {
  for (const auto& [stretch, length] :
       {std::pair{"stretch: 0.1", 1.5F}, {"stretch: 9, limit: 3", 3.0F}}) {
    TestWorld world = Ball(stretch, "3 * t, 4 * t, 0");
    world.Step(10);
    const Affine pose = world.Pose("ball");
    const Vec3 along = {0.6F, 0.8F, 0};
    EXPECT_TRUE(Near(pose.Vector(along), along * length, 1e-4F));
    EXPECT_TRUE(Near(pose.z, {0, 0, 1 / std::sqrt(length)}, 1e-4F));
  }
}

TEST(Squash, WearsOffAlikeAtAnyRateAndLeavesThePivotOnTheFloor) {
  for (const int rate : {20, 60, 1000}) {
    TestWorld world = Ball("squash: 0.1, recovery: 0.3, pivot: [0, -1, 0]",
                           "0, 1 + max(0, 4 - 8 * t), 0", rate);
    world.Step(6 * rate / 10);
    const Affine pose = world.Pose("ball");
    EXPECT_NEAR(pose.y.y, 1 / (1 + 0.1 * (8 * std::exp(-1) - 0.981)), 1e-3)
        << rate;
    EXPECT_TRUE(Near(pose.Point({0, -1, 0}), {}, 1e-5F));
  }
}

TEST(Squash, IsNotCausedByFallingFreely) {
  TestWorld world = Ball("stretch: 0", "0, 9.81 * (t - t^2 / 2), 0");
  world.Step(60);
  EXPECT_NEAR(world.Pose("ball").y.y, 1, 1e-5);
}

TEST(SquashAndStretch, KeepVolumeThroughEveryBounce) {
  TestWorld world =
      Ball("factor: 1.3, axis: [1, 0, 1]", "2 * t, 3 * abs(sin(4 * t)), 0");
  float flattest = 1, tallest = 0;
  for (int step = 0; step < 120; ++step, world.Step()) {
    const Affine pose = world.Pose("ball");
    ASSERT_NEAR(pose.Determinant(), 1, 1e-5);
    flattest = std::min(flattest, pose.y.y);
    tallest = std::max(tallest, pose.y.y);
  }
  EXPECT_LT(flattest, 0.6);
  EXPECT_GT(tallest, 1.2);
}

TEST(SquashAndStretch, TakeNeitherAJumpNorAnEditForSpeed) {
  TestWorld world = Ball("", "50 * step(0.1, t), 0, 0");
  for (int step = 0; step < 10; ++step) {
    world.Step();
    EXPECT_EQ(world.Pose("ball").x, (Vec3{1, 0, 0}));
  }
  Must(world.Add("{name: still, squash_and_stretch: {}}"));
  world.Step(2);
  Must(world.Set("still.position.x", "100"));
  world.Step();
  EXPECT_EQ(world.Pose("still").x, (Vec3{1, 0, 0}));
  Must(world.Set("still.squash_and_stretch.factor", "4"));
  EXPECT_TRUE(
      Near(Decompose(world.Pose("still")).scale, {0.5F, 4, 0.5F}, 1e-6F));
}

TEST(SquashAndStretch, BadSettingsNameTheirField) {
  for (const auto& [settings, words] :
       {std::pair{"axis: [0, 0, 0]", "axis: needs a direction"},
        {"limit: 0.5", "limit: must be from 1"},
        {"factor: 0", "factor: must be from"}}) {
    EXPECT_TRUE(Fails(
        TestWorld::FromText(fmt::format(
            "nodes: [{{name: n, squash_and_stretch: {{{}}}}}]", settings)),
        {"nodes[0].squash_and_stretch.", words}));
  }
}

}  // namespace
}  // namespace kinema::test
