#include "core/rig/clip.h"

#include <cmath>
#include <vector>

#include "core/rig/clip_matching.h"
#include "core/rig/clip_sampling.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/core/rig/random_rigs.h"
#include "tests/core/rig/simd_targets.h"
#include "tests/core/rig/twins.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

using enum Channel::Path;
using enum Channel::Interpolation;
using testing::ElementsAre;

Clip MakeClip(const ClipKeys& keys, const Rig& rig) {
  return Must(Clip::Make(keys, rig.skeleton.size(),
                         [](size_t) { return absl::OkStatus(); }));
}

Pose Blend(const Rig& rig, const std::vector<TwinLayer>& layers) {
  Pose pose(rig);
  for (const TwinLayer& layer : layers) {
    BlendClip(MakeClip(*layer.keys, rig), layer.seconds,
              static_cast<float>(layer.weight), pose);
  }
  return pose;
}

Transform SampleOne(const Channel& channel, double seconds) {
  Rig rig;
  AddJoint(rig, "only", kNoJoint);
  const ClipKeys keys = {.channels = {channel}};
  return Blend(rig, {{&keys, seconds}}).Get(0);
}

Channel TwoRotations(Quat a, Quat b) {
  return MakeChannel(kRotation, 0, {0, 1},
                     {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w});
}

// Every joint is a root, so that its matrix shows the sampling alone.
Rig LooseJoints(RandomRigs& random, int count) {
  Rig rig = random.Joints(count, 1);
  rig.rest_morphs.assign(count, 0.25F);
  return rig;
}

// Some properties have no channel. The rest mix every interpolation, and times
// that they share with times of their own.
ClipKeys RaggedClip(RandomRigs& random, int count) {
  const std::vector<float> shared = random.Times(9);
  ClipKeys keys;
  for (const Channel::Path path : {kPosition, kRotation, kScale, kMorph}) {
    for (int target = 0; target < count; ++target) {
      if (random.Below(5) == 0) continue;
      const std::vector<float> times =
          random.Below(2) == 0 ? shared : random.Times(1 + random.Below(12));
      keys.channels.push_back(
          random.Keys(path, target, times,
                      static_cast<Channel::Interpolation>(random.Below(3))));
    }
  }
  return keys;
}

void ExpectLikeTwin(const Rig& rig, const std::vector<TwinLayer>& layers) {
  const TwinPose twin = PoseSlowly(rig, layers);
  OnEachTarget([&] {
    Pose pose = Blend(rig, layers);
    std::vector<Affine> joints(rig.skeleton.size());
    for (int joint = 0; joint < rig.skeleton.size(); ++joint) {
      joints[joint] = ToAffine(pose.Get(joint));
    }
    EXPECT_LT(WorstError(joints, twin.joints), 4e-6F);
    EXPECT_LT(WorstError(pose.morph_weights(), twin.morph_weights), 1e-6F);
  });
}

TEST(ClipSampling, MatchesItsTwinAtAnyJointCount) {
  RandomRigs random(1);
  for (const int count : {1, 7, 8, 16, 17, 41}) {
    SCOPED_TRACE(count);
    const Rig rig = LooseJoints(random, count);
    const ClipKeys keys = RaggedClip(random, count);
    for (const double seconds : {-1.0, 0.13, 0.7, 1.01, 1.85, 3.0}) {
      ExpectLikeTwin(rig, {{&keys, seconds}});
    }
  }
}

TEST(ClipSampling, BlendsLayersLikeItsTwin) {
  RandomRigs random(2);
  const Rig rig = LooseJoints(random, 35);
  const ClipKeys under = RaggedClip(random, 35);
  const ClipKeys over = RaggedClip(random, 35);
  for (const double weight : {0.0, 0.03125, 0.25, 0.5, 0.875, 1.0}) {
    SCOPED_TRACE(weight);
    ExpectLikeTwin(rig, {{&under, 0.4, 0.75}, {&over, 1.3, weight}});
  }
}

TEST(ClipSampling, GivesTheSameBitsOnAvx2AndAvx3) {
  RandomRigs random(3);
  const Rig rig = LooseJoints(random, 45);
  const ClipKeys under = RaggedClip(random, 45);
  const ClipKeys over = RaggedClip(random, 45);
  ExpectSameBitsOn(HWY_AVX2, HWY_AVX3, [&] {
    const Pose pose = Blend(rig, {{&under, 0.4}, {&over, 1.3, 0.3}});
    return std::vector(pose.numbers().begin(), pose.numbers().end());
  });
}

TEST(ClipSampling, AStepTakesEffectAtItsOwnKey) {
  // As a float, 0.1 is a little more than as a double.
  const Channel channel = MakeChannel(kPosition, 0, {0, 0.1F, 1},
                                      {1, 0, 0, 2, 0, 0, 3, 0, 0}, kStep);
  EXPECT_EQ(SampleOne(channel, 0.099).position.x, 1);
  EXPECT_EQ(SampleOne(channel, 0.1).position.x, 2);
  EXPECT_EQ(SampleOne(channel, 0.999).position.x, 2);
  EXPECT_EQ(SampleOne(channel, 1).position.x, 3);
}

TEST(ClipSampling, KeysAtOneTimeMakeAJump) {
  Rig rig;
  AddJoint(rig, "jumps", kNoJoint);
  AddJoint(rig, "glides", kNoJoint);
  const ClipKeys keys = {
      .channels = {MakeChannel(kPosition, 0, {0, 1, 1, 2},
                               {0, 0, 0, 1, 0, 0, 5, 0, 0, 7, 0, 0}),
                   MakeChannel(kPosition, 1, {0, 2}, {0, 0, 0, 2, 0, 0})}};
  for (const auto& [seconds, jumping] :
       {std::pair(0.75F, 0.75F), {1, 5}, {1.5F, 6}}) {
    const Pose pose = Blend(rig, {{&keys, seconds}});
    EXPECT_FLOAT_EQ(pose.Get(0).position.x, jumping);
    EXPECT_FLOAT_EQ(pose.Get(1).position.x, seconds);
  }
}

TEST(ClipSampling, CubicTangentsArePerSecond) {
  // x = t^3 from t = 1 to 3. The outer tangents play no part.
  const Channel channel = MakeChannel(
      kPosition, 0, {1, 3},
      {99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0}, kCubic);
  for (const double t : {1.0, 1.5, 2.0, 2.9}) {
    EXPECT_NEAR(SampleOne(channel, t).position.x, t * t * t, 1e-5);
  }
}

TEST(ClipSampling, EqualCubicKeysStillFollowTheirTangents) {
  const Channel channel = MakeChannel(
      kPosition, 0, {0, 1},
      {0, 0, 0, 0, 0, 0, 4, 0, 0, -4, 0, 0, 0, 0, 0, 0, 0, 0}, kCubic);
  EXPECT_FLOAT_EQ(SampleOne(channel, 0.5).position.x, 1);
}

TEST(ClipSampling, ACubicRotationThroughZeroStaysOfUnitLength) {
  const Channel channel = MakeChannel(
      kRotation, 0, {0, 1},
      {0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0, 0, 0, 0},
      kCubic);
  for (const double t : {0.25, 0.5, 0.75}) {
    EXPECT_FLOAT_EQ(std::abs(SampleOne(channel, t).rotation.w), 1);
  }
}

TEST(ClipSampling, AQuaternionAndItsNegativeStandStill) {
  const Quat q = AxisAngle(Normalized(Vec3{1, 2, 3}), 1);
  for (const double t : {0.0, 0.25, 0.5, 0.9}) {
    const Quat sampled = SampleOne(TwoRotations(q, -q), t).rotation;
    EXPECT_NEAR(Dot(sampled, sampled), 1, 1e-6F);
    EXPECT_TRUE(Near(sampled, q, 1e-5F));
  }
}

TEST(ClipSampling, BlendingAQuaternionWithItsNegativeStandsStill) {
  const Quat q = AxisAngle({0, 1, 0}, 2);
  Rig rig;
  AddJoint(rig, "only", kNoJoint, {.rotation = q});
  const ClipKeys keys = {.channels = {TwoRotations(-q, -q)}};
  const Quat blended = Blend(rig, {{&keys, 0, 0.5}}).Get(0).rotation;
  EXPECT_NEAR(Dot(blended, blended), 1, 1e-6F);
  EXPECT_TRUE(Near(blended, q, 1e-5F));
}

TEST(ClipSampling, TurnsTheShortWayAtAConstantRate) {
  const Vec3 axis = {0, 0, 1};
  for (const auto& [keyed, shortest] :
       {std::pair(0.01, 0.01), {90, 90}, {179.9, 179.9}, {270, -90}}) {
    const Channel channel = TwoRotations({}, AxisAngle(axis, Radians(keyed)));
    for (const double t : {0.1, 0.5, 0.8}) {
      EXPECT_TRUE(Near(SampleOne(channel, t).rotation,
                       AxisAngle(axis, Radians(shortest * t)), 2e-6F));
    }
  }
}

TEST(ClipLayout, UnevenKeysDoNotMultiplyItsMemory) {
  RandomRigs random(4);
  ClipKeys keys;
  size_t keyed_bytes = 0;
  for (int joint = 0; joint < 32; ++joint) {
    const int count = joint % 16 == 0 ? 5000 : 200;
    keys.channels.push_back(
        random.Keys(kRotation, joint, random.Times(count), kLinear));
    keyed_bytes += count * (sizeof(float) + sizeof(Quat));
  }
  size_t claimed = 0;
  Must(Clip::Make(keys, 32, [&](size_t bytes) {
    claimed += bytes;
    return absl::OkStatus();
  }));
  EXPECT_GT(claimed, keyed_bytes / 2);
  EXPECT_LT(claimed, 8 * keyed_bytes);
}

TEST(ClipLayout, FailsIfItsMemoryIsRefused) {
  const ClipKeys keys = {.channels = {TwoRotations({}, {1, 0, 0, 0})}};
  const auto refuse = [](size_t) {
    return absl::ResourceExhaustedError("no room");
  };
  EXPECT_TRUE(Fails(Clip::Make(keys, 1, refuse), {"no room"}));
}

TEST(ClipMatching, GoesByNameAndListsWhatIsLeftOnce) {
  Rig from = {.morph_names = {"smile", "blink", "smile"}};
  AddJoint(from, "tail", kNoJoint);
  AddJoint(from, "hip", kNoJoint);
  Rig to = {.morph_names = {"frown", "smile", "smile"}};
  AddJoint(to, "hip", kNoJoint);
  RandomRigs random(5);
  ClipKeys keys;
  for (const auto& [path, target] : {std::pair(kPosition, 0),
                                     {kScale, 0},
                                     {kPosition, 1},
                                     {kMorph, 0},
                                     {kMorph, 1},
                                     {kMorph, 2}}) {
    keys.channels.push_back(random.Keys(path, target, {0}, kLinear));
  }
  const MatchedClip matched = MatchClip(keys, from, to);
  EXPECT_THAT(matched.unmatched, ElementsAre("tail", "blink"));
  const auto aims_at = [](int target) {
    return testing::Field(&Channel::target, target);
  };
  EXPECT_THAT(matched.keys.channels,
              ElementsAre(aims_at(0), aims_at(1), aims_at(2)));
}

}  // namespace
}  // namespace kinema::test
