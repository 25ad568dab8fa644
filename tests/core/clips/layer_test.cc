#include <algorithm>
#include <string>
#include <vector>

#include "core/rig/pose_blending.h"
#include "gtest/gtest.h"
#include "tests/core/clips/figures.h"
#include "tests/core/rig/simd_targets.h"

namespace kinema::test {
namespace {

// Three poses of a rig whose joints spill into a third block, and a mask.
struct RandomBlend {
  RandomBlend() {
    RandomRigs random(7);
    Rig rig = random.Joints(kJoints, 0.1F);
    rig.rest_morphs = {0};
    for (Pose* pose : {&under, &from, &to}) {
      *pose = Pose(rig);
      pose->morph_weights()[0] = random.Between(0, 1);
      for (int joint = 0; joint < kJoints; ++joint) {
        pose->Set(joint,
                  {random.Vector(1), random.Rotation(), random.Vector(2)});
      }
    }
    for (int joint = 0; joint < kJoints; ++joint) {
      moved.push_back(random.Below(3) > 0);
    }
  }

  static constexpr int kJoints = 37;
  Pose under, from, to;
  std::vector<bool> moved;
};

void ExpectNear(const Transform& actual, const Transform& expected) {
  EXPECT_TRUE(Near(actual.position, expected.position, 1e-5F));
  EXPECT_TRUE(Near(actual.rotation, expected.rotation, 1e-5F));
  EXPECT_TRUE(Near(actual.scale, expected.scale, 1e-5F));
}

TEST(PoseBlending, MatchesAJointByJointTwin) {
  RandomBlend poses;
  OnEachTarget([&] {
    for (const float weight : {0.3F, 1.0F}) {
      Pose blended = poses.under, added = poses.under;
      BlendPose(poses.to, weight, PoseMask(poses.moved, false), blended);
      AddToPose(poses.from, poses.to, weight, PoseMask(poses.moved, true),
                added);
      for (int joint = 0; joint < RandomBlend::kJoints; ++joint) {
        const float w = poses.moved[joint] ? weight : 0;
        const Transform u = poses.under.Get(joint), a = poses.from.Get(joint),
                        b = poses.to.Get(joint);
        ExpectNear(blended.Get(joint), {Lerp(u.position, b.position, w),
                                        Slerp(u.rotation, b.rotation, w),
                                        Lerp(u.scale, b.scale, w)});
        ExpectNear(
            added.Get(joint),
            {u.position + (b.position - a.position) * w,
             u.rotation * Slerp({}, Conjugate(a.rotation) * b.rotation, w),
             u.scale + (b.scale - a.scale) * w});
      }
      const float morph = poses.under.morph_weights()[0];
      EXPECT_EQ(blended.morph_weights()[0], morph);
      EXPECT_NEAR(added.morph_weights()[0],
                  morph + weight * (poses.to.morph_weights()[0] -
                                    poses.from.morph_weights()[0]),
                  1e-6);
    }
  });
}

TEST(PoseBlending, GivesTheSameBitsAtAnyVectorWidth) {
  const RandomBlend poses;
  ExpectSameBitsOn(HWY_AVX2, HWY_AVX3, [&] {
    Pose pose = poses.under;
    BlendPose(poses.to, 0.4F, PoseMask(poses.moved, true), pose);
    AddToPose(poses.from, poses.to, 0.7F, {}, pose);
    return std::vector(pose.numbers().begin(), pose.numbers().end());
  });
}

Vec3 WristAfterASecond(const std::string& layer) {
  TestWorld world =
      Must(LoadFigure("arm", "play: {layers: [{" + layer + "}]}"));
  world.Step(10);
  return world.Pose("a/wrist").origin;
}

TEST(Layers, AMaskPicksTheJoints) {
  EXPECT_TRUE(
      Near(WristAfterASecond("clip: bend, mask: [elbow]"), {2, 1, 0}, 1e-6F));
  EXPECT_TRUE(
      Near(WristAfterASecond("clip: bend, except: [elbow]"), {6, 0, 0}, 1e-6F));
  EXPECT_TRUE(Near(WristAfterASecond("clip: bend, mask: [shoulder]"), {5, 1, 0},
                   1e-6F));
  // The nearer of two listed joints decides.
  EXPECT_TRUE(
      Near(WristAfterASecond("clip: bend, mask: [elbow], except: [shoulder]"),
           {2, 1, 0}, 1e-6F));
}

TEST(Layers, AnAdditiveOneAddsItsChangeSinceItsFirstMoment) {
  EXPECT_TRUE(
      Near(WristAfterASecond("clip: bend, additive: true"), {2, 1, 0}, 1e-6F));
  EXPECT_TRUE(
      Near(WristAfterASecond("start: 0.5, additive: true, weight: 0.25"),
           {3.25F, 0, 0}, 1e-6F));
  EXPECT_TRUE(Near(WristAfterASecond("speed: -0.5, additive: true"),
                   {2.5F, 0, 0}, 1e-6F));
  EXPECT_TRUE(Near(WristAfterASecond("additive: true, state_machine: {states: "
                                     "[{name: s, play: {clip: bend}}]}"),
                   {2, 1, 0}, 1e-6F));
}

TEST(Layers, AFadeIsTheSameFunctionOfTimeAtAnyRate) {
  for (const double rate : {4, 60, 1000}) {
    TestWorld world = Must(LoadFigure("arm", R"(
      play: {clip: bend, layers: [{at: 0.33, until: 1.6, fade: 0.8}]})",
                                      rate));
    for (int quarter = 0; quarter <= 12; ++quarter) {
      const double t = quarter / 4.0;
      RunTo(world, t);
      const auto faded = [&](double from) {
        return Smoothstep(std::clamp((t - from) / 0.8, 0.0, 1.0));
      };
      EXPECT_NEAR(world.Pose("a/shoulder").origin.x,
                  std::lerp(4.0, t - 0.33, faded(0.33) * (1 - faded(1.6))),
                  1e-5)
          << t << " s at " << rate;
      EXPECT_FALSE(JointsJumped(world));
    }
  }
}

TEST(Layers, WithoutAFadeItCutsOnTheStepAndSaysSo) {
  TestWorld world = Must(LoadFigure(
      "arm", "play: {speed: 0, layers: [{clip: bend, at: 1.1, until: 1.4}]}"));
  for (int step = 0; step < 16; ++step, world.Step()) {
    EXPECT_EQ(world.Pose("a/shoulder").origin.x,
              step >= 11 && step < 14 ? 4 : 0);
    EXPECT_EQ(JointsJumped(world), step == 11 || step == 14) << step;
  }
}

TEST(Layers, TimesCountFromWhenTheNodeJoins) {
  TestWorld world = Must(LoadFigure("arm", "play: {}"));
  world.Step(7);
  Must(world.Add("{name: b, model: {file: arm.glb}, play: {at: 0.5}}"));
  world.Step(8);
  EXPECT_NEAR(world.Pose("b/shoulder").origin.x, 0.3F, 1e-6F);
}

TEST(Layers, ASeamIsAJumpOnlyInJointsThatShow) {
  for (const bool shows : {true, false}) {
    TestWorld world =
        Must(LoadFigure("arm", fmt::format("play: {{repeat: loop, mask: [{}]}}",
                                           shows ? "shoulder" : "elbow")));
    world.Step(19);
    EXPECT_FALSE(JointsJumped(world));
    world.Step();
    EXPECT_EQ(JointsJumped(world), shows);
  }
}

}  // namespace
}  // namespace kinema::test
