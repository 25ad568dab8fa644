#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/core/rig/arm_scenes.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// In the clip `slide`, this is the time.
float ShoulderX(TestWorld& world) {
  return world.Pose("arm/shoulder").origin.x;
}

// Checks the time in the clip now, and then after each half second.
void ExpectTimes(TestWorld& world, const std::vector<float>& times) {
  for (size_t i = 0; i < times.size(); ++i) {
    if (i > 0) world.Step(5);
    EXPECT_NEAR(ShoulderX(world), times[i], 1e-6F)
        << "at " << world.world().time();
    EXPECT_NEAR(world.Signal("arm", "clip_time"), times[i], 1e-6);
  }
}

void ExpectTimes(const std::string& play, const std::vector<float>& times) {
  SCOPED_TRACE(play);
  TestWorld world = Must(LoadArm("play: {" + play + "}"));
  ExpectTimes(world, times);
}

TEST(Playback, PlaysTheFirstClipOnceAndHoldsItsEnd) {
  ExpectTimes("", {0, 0.5, 1, 1.5, 2, 2, 2});
}

TEST(Playback, WithoutPlayTheModelRests) {
  TestWorld world = Must(LoadArm("position: [0, 1, 0]"));
  world.Step(5);
  EXPECT_TRUE(Near(world.Pose("arm/wrist").origin, {2, 1, 0}, 1e-6F));
}

TEST(Playback, LoopsAndPingPongs) {
  ExpectTimes("repeat: loop", {0, 0.5, 1, 1.5, 0, 0.5});
  ExpectTimes("repeat: ping_pong", {0, 0.5, 1, 1.5, 2, 1.5, 1, 0.5, 0, 0.5});
}

TEST(Playback, KeepsWithinItsTrim) {
  ExpectTimes("start: 0.5, end: 1.25", {0.5, 1, 1.25, 1.25});
  ExpectTimes("start: 0.5, end: 1.25, repeat: loop", {0.5, 1, 0.75, 0.5});
  ExpectTimes("start: 1, end: 1, repeat: loop", {1, 1});
  ExpectTimes("start: 2, repeat: loop", {2, 2});
}

TEST(Playback, GoesAtItsSpeed) {
  ExpectTimes("speed: 1.5", {0, 0.75, 1.5, 2});
  ExpectTimes("speed: 0, offset: 0.25", {0.25, 0.25});
  ExpectTimes("speed: -2", {2, 1, 0, 0});
  ExpectTimes("speed: -1.5, repeat: loop", {2, 1.25, 0.5, 1.75});
  ExpectTimes("speed: -1, start: 0.5, end: 1.5, offset: 0.25",
              {1.25, 0.75, 0.5});
}

TEST(Playback, AnOffsetSkipsAheadOrDelays) {
  ExpectTimes("offset: 1.75, repeat: loop", {1.75, 0.25});
  ExpectTimes("offset: -0.75", {0, 0, 0.25, 0.75});
}

TEST(Playback, ANewSpeedGoesOnFromThePresentPose) {
  TestWorld world = Must(LoadArm("play: {}"));
  world.Step(10);
  Must(world.Set("arm.play.speed", "0.5"));
  ExpectTimes(world, {1, 1.25, 1.5});
  Must(world.Set("arm.play.speed", "-1"));
  ExpectTimes(world, {1.5, 1});
}

TEST(Playback, ASpeedThatRisesSteadilyIsSummedExactly) {
  TestWorld world =
      Must(LoadArm("play: {}, tracks: [{property: play.speed, formula: t}]"));
  ExpectTimes(world, {0, 0.125, 0.5, 1.125});
}

TEST(Playback, TurnsBackAtOnceFromAHeldEnd) {
  TestWorld world = Must(LoadArm("play: {}"));
  world.Step(100);
  Must(world.Set("arm.play.speed", "-1"));
  ExpectTimes(world, {2, 1.5});
}

TEST(Playback, ALoopDoesNotDrift) {
  TestWorld world = Must(LoadArm("play: {repeat: loop, speed: 7}"));
  world.Step(20001);
  ExpectTimes(world, {0.7F});
}

TEST(Playback, ANodeAddedLaterStartsFromTheBeginning) {
  TestWorld world = Must(LoadNodes("- {name: first}"));
  world.Step(7);
  Must(world.Add("{name: arm, model: {file: arm.glb}, play: {}}"));
  ExpectTimes(world, {0, 0.5});
}

TEST(Playback, GoesOnAlikeAfterASaveAndARestore) {
  TestWorld world =
      Must(LoadArm("play: {repeat: loop, layers: [{clip: flex}]}"));
  world.Step(3);
  Must(world.Set("arm.play.speed", "0.3"));
  world.Step(3);
  TestWorld restored =
      Must(LoadArm("play: {repeat: loop, layers: [{clip: flex}]}"));
  const World& fresh = restored.world();
  restored.world() = Must(World::Restore(std::make_shared<Model>(fresh.model()),
                                         world.world().Save()));
  world.Step(5);
  restored.Step(5);
  EXPECT_NEAR(ShoulderX(restored), 0.54F, 1e-6F);
  EXPECT_EQ(restored.world().Hash(), world.world().Hash());
}

TEST(Playback, FindsAClipByNameOrIndex) {
  for (const std::string clip : {"bend", "1"}) {
    TestWorld world = Must(LoadArm("play: {clip: " + clip + "}"));
    world.Step(10);
    EXPECT_TRUE(Near(world.Pose("arm/wrist").origin, {5, 1, 0}, 1e-6F));
  }
}

TEST(Playback, ALayerBlendsByItsWeight) {
  TestWorld world =
      Must(LoadArm("play: {layers: [{clip: bend, weight: 0.5}]}"));
  world.Step(10);
  // Half-way from x = 1 to 4, and from straight to 90 degrees.
  const float side = std::sqrt(0.5F);
  EXPECT_TRUE(
      Near(world.Pose("arm/wrist").origin, {3.5F + side, side, 0}, 1e-6F));
  Must(world.Set("arm.play.layers[0].weight", "0"));
  EXPECT_TRUE(Near(world.Pose("arm/wrist").origin, {3, 0, 0}, 1e-6F));
}

TEST(Playback, ATrackCanFadeALayerIn) {
  TestWorld world = Must(LoadArm(R"(
    play: {speed: 0, layers: [{clip: bend}]},
    tracks: [{property: "play.layers[0].weight",
              keys: [{time: 0, value: 0}, {time: 1, value: 1}]}])"));
  EXPECT_EQ(ShoulderX(world), 0);
  world.Step(4);
  EXPECT_NEAR(ShoulderX(world), 1.6F, 1e-6F);
}

TEST(Playback, TakesAClipFromAnotherFileAndNamesWhatItCannotMove) {
  TestWorld world = Must(LoadArm("play: {file: wave.bvh}"));
  world.Step(10);
  EXPECT_TRUE(Near(world.Pose("arm/wrist").origin, {1, 4, 0}, 1e-6F));
  EXPECT_THAT(world.warnings(), ElementsAre(HasSubstr("thumb")));
}

TEST(Playback, ReadsAnotherFileInTheModelsUnitsAndAxes) {
  TestWorld world = Must(LoadNodes(R"(
- name: arm
  model: {file: arm.glb, meters_per_unit: 0.5, up_axis: z}
  play: {file: wave.bvh})"));
  world.Step(10);
  EXPECT_TRUE(Near(world.Pose("arm/wrist").origin, {0.5F, 0, -2}, 1e-6F));
}

TEST(Playback, MovesAWrittenSkeletonWhoseJointsComeInAnyOrder) {
  TestWorld world = Must(LoadNodes(R"(
- name: arm
  skeleton:
    joints:
    - {name: wrist, parent: elbow, offset: [3, 0, 0]}
    - {name: shoulder}
    - {name: elbow, parent: shoulder, offset: [2, 0, 0]}
  play: {file: arm.glb, clip: bend})"));
  world.Step(10);
  EXPECT_TRUE(Near(world.Pose("arm/wrist").origin, {6, 3, 0}, 1e-6F));
}

TEST(Playback, WarnsOfAnEndBeyondTheClipAndHoldsUntilThen) {
  TestWorld world = Must(LoadArm("play: {end: 3, repeat: loop}"));
  EXPECT_THAT(world.warnings(), ElementsAre(HasSubstr("past the clip's end")));
  world.Step(25);
  EXPECT_EQ(ShoulderX(world), 2);
  world.Step(10);
  EXPECT_NEAR(ShoulderX(world), 0.5F, 1e-6F);
}

}  // namespace
}  // namespace kinema::test
