#include <algorithm>
#include <cmath>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/core/clips/figures.h"

namespace kinema::test {
namespace {

TestWorld Cart(const std::string& play, double rate = 10,
               const std::string& fields = "") {
  return Must(LoadFigure("cart", "play: {" + play + "}, " + fields, rate));
}

Vec3 PlaceAt(TestWorld world, double seconds) {
  RunTo(world, seconds);
  return world.Pose("a").origin;
}

TEST(RootMotion, GoesOnFromLoopToLoopAtAnyRate) {
  for (const double rate : {4.0 / 1001, 4.0, 28.0}) {
    TestWorld world = Cart("clip: surge, repeat: loop, root_motion: {}", rate);
    EXPECT_TRUE(world.warnings().empty());
    RunTo(world, 250.25);
    EXPECT_TRUE(Near(world.Pose("a").origin, {0, 0, 500.75F}, 1e-4F)) << rate;
    EXPECT_TRUE(Near(world.Pose("a/mast").origin, {0, 2, 500.75F}, 1e-4F));
  }
}

TEST(RootMotion, ATurningClipClosesACircle) {
  // The faster one plays a hundred circles in each step.
  for (const double speed : {1, 3201}) {
    TestWorld world = Cart(
        fmt::format("clip: turn, repeat: loop, speed: {}, root_motion: {{}}",
                    speed),
        8);
    for (int step = 0; step <= 32; ++step, world.Step()) {
      const float yaw = kPi / 16 * static_cast<float>(step);
      const Vec3 ahead = {std::sin(yaw), 0, std::cos(yaw)};
      // The keys are floats, so each lap is off by some 1e-7.
      const auto tolerance = static_cast<float>(1e-5 + 4e-7 * speed * step / 8);
      EXPECT_TRUE(Near(world.Pose("a").origin,
                       {2 - 2 * ahead.z, 0, 2 * ahead.x}, tolerance));
      EXPECT_TRUE(Near(world.Pose("a").z, ahead, tolerance));
      EXPECT_TRUE(Near(world.Pose("a/body").z * 2, ahead, tolerance));
      EXPECT_FALSE(JointsJumped(world));
    }
  }
}

TEST(RootMotion, TurningAndClimbingAreChoices) {
  TestWorld straight =
      Cart("clip: turn, repeat: loop, root_motion: {turn: false}");
  straight.Step(20);
  EXPECT_TRUE(Near(straight.Pose("a").origin, {4, 0, 4}, 1e-5F));
  EXPECT_TRUE(Near(straight.Pose("a").z, {0, 0, 1}, 1e-6F));
  EXPECT_TRUE(JointsJumped(straight));
  EXPECT_TRUE(
      Near(PlaceAt(Cart("clip: climb, repeat: loop, root_motion: {}"), 2.5),
           {0, 0, 2.5F}, 1e-5F));
  for (const std::string play : {"clip: climb, repeat: loop",
                                 "blend: {gaits: [{clip: climb}], speed: 1}"}) {
    TestWorld world =
        Cart(play + ", root_motion: {vertical: true, joint: mast}");
    world.Step(25);
    EXPECT_TRUE(Near(world.Pose("a").origin, {0, 1.25F, 2.5F}, 1e-5F));
    EXPECT_TRUE(Near(world.Pose("a/body").origin, {0, 2.25F, 2.5F}, 1e-5F));
  }
}

TEST(RootMotion, FollowsHowTheClipIsPlayed) {
  const auto z = [](const std::string& play) {
    return PlaceAt(Cart("clip: surge, root_motion: {}, " + play), 1.5).z;
  };
  EXPECT_NEAR(z("repeat: hold"), 2, 1e-5);
  EXPECT_NEAR(z("repeat: ping_pong"), 1.5, 1e-5);
  EXPECT_NEAR(z("repeat: loop, speed: -1"), -2.5, 1e-5);
  EXPECT_NEAR(z("repeat: loop, offset: 0.5"), 2.5, 1e-5);
  EXPECT_NEAR(z("repeat: loop, start: 0.5"), 1.5, 1e-5);
  EXPECT_NEAR(z("repeat: loop, weight: 0.5"), 1.75, 1e-5);
  EXPECT_NEAR(z("repeat: loop, at: 0.25"), 2.75, 1e-5);
}

TEST(RootMotion, StartsAtTheNodeAndGoesAlongItsAxes) {
  EXPECT_TRUE(
      Near(PlaceAt(Cart("clip: aside, repeat: loop, root_motion: {}", 10,
                        "position: [1, 0, 0], scale: 2, rotation: "
                        "{euler_degrees: [0, -90, 0]}"),
                   3),
           {-5, 0, 0}, 1e-5F));
}

TEST(RootMotion, TheNodesRotationSteers) {
  const std::string play = "clip: slow, repeat: loop, root_motion: {}";
  TestWorld world = Cart(play);
  world.Step(20);
  Must(world.Set("a.rotation.euler_degrees.y", "90"));
  EXPECT_TRUE(Near(world.Pose("a").origin, {0, 0, 2}, 1e-5F));
  world.Step(10);
  EXPECT_TRUE(Near(world.Pose("a").origin, {1, 0, 2}, 1e-5F));
  EXPECT_TRUE(Near(PlaceAt(Cart(play, 60,
                                "tracks: [{property: rotation.euler_degrees.y, "
                                "formula: 45 * t}]"),
                           4),
                   {8 / kPi, 0, 0}, 1e-4F));
}

TEST(RootMotion, GoesThroughALayersFade) {
  // An even fade covers half the difference in speed.
  for (const double rate : {1, 7, 240}) {
    EXPECT_NEAR(
        PlaceAt(Cart(R"(clip: slow, repeat: loop, root_motion: {}, layers: [
        {clip: fast, repeat: loop, at: 0.31, fade: 0.5},
        {clip: turn, repeat: loop, mask: [mast]},
        {clip: slow, repeat: loop, additive: true}])",
                     rate),
                2)
            .z,
        2 + 2 * (2 - 0.31 - 0.25), 1e-5)
        << rate;
  }
}

TEST(RootMotion, GoesThroughStates) {
  for (const double rate : {2, 7, 240}) {
    // A quarter circle, 3 m straight on, and half of a fade to a stand.
    EXPECT_TRUE(Near(PlaceAt(Cart(R"(root_motion: {}, state_machine: {
        states: [{name: turn, play: {clip: turn, speed: 1.25}},
                 {name: go, play: {clip: fast, repeat: loop}},
                 {name: stop, play: {clip: still}}],
        transitions: [{from: turn, to: go, at_end: true, fade: 0},
                      {from: go, to: stop, at_end: true, fade: 0.5}]})",
                                  rate),
                             3),
                     {5.75F, 0, 2}, 2e-5F))
        << rate;
  }
}

TEST(RootMotion, AClipOnTheSpotLeavesTheNodeThere) {
  TestWorld world = Must(LoadFigure(
      "humanoid", "play: {clip: walk, repeat: loop, root_motion: {}}"));
  EXPECT_THAT(
      world.warnings(),
      testing::ElementsAre(testing::HasSubstr("none of the clips travels")));
  world.Step(7);
  EXPECT_TRUE(Near(world.Pose("a").origin, {}, 1e-6F));
  EXPECT_TRUE(Near(world.Pose("a").z, {0, 0, 1}, 1e-6F));
}

TEST(RootMotion, ACapturedTurnKeepsItsShape) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  const auto take =
      ReadFile(folder / "data/bvh/accad_Male1_B9_WalkToTurnLeft90.bvh");
  TestWorld world = Must(TestWorld::FromText(R"(
nodes:
  - {name: a, model: &take {file: a.bvh, meters_per_unit: 0.01}, play: {root_motion: {}}}
  - {name: b, model: *take, play: {}})",
                                             {{"a.bvh", take.value()}}));
  const Affine onto_stage =
      world.Pose("b/Hips") * *Inverse(world.Pose("a/Hips"));
  for (int i = 0; i < 17; ++i) {
    world.Step(30);
    EXPECT_TRUE(Near(onto_stage.Point(world.Pose("a/LeftFoot").origin),
                     world.Pose("b/LeftFoot").origin, 1e-4F));
    const Vec3 hips = world.Pose("a/Hips").origin;
    EXPECT_TRUE(Near(world.Pose("a").origin, {hips.x, 0, hips.z}, 1e-5F));
  }
  EXPECT_GT(world.Pose("a").z.x, 0.9F);
}

}  // namespace
}  // namespace kinema::test
