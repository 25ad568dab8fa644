#include "core/rig/kinematics.h"

#include <limits>
#include <string>
#include <vector>

#include "core/rig/file_space.h"
#include "gtest/gtest.h"
#include "tests/core/rig/random_rigs.h"
#include "tests/core/rig/simd_targets.h"
#include "tests/core/rig/twins.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

// Empty if they overflow.
std::vector<Affine> Place(const Rig& rig, KinematicsScratch& scratch) {
  std::vector<Affine> joints(rig.skeleton.size());
  if (!PlaceJoints(Hierarchy(rig.skeleton), Pose(rig), scratch, joints)) {
    joints.clear();
  }
  return joints;
}

// Uneven scales shear the joints below them, and some mirror.
Rig StretchedJoints(RandomRigs& random, int count) {
  Rig rig = random.Joints(count, 0.1F);
  for (Transform& rest : rig.skeleton.rest) {
    rest.scale = Vec3::All(1) + random.Vector(0.2F);
    if (random.Below(4) == 0) rest.scale.y *= -1;
  }
  return rig;
}

TEST(Kinematics, MatchesItsTwinWhateverTheScratchServedBefore) {
  RandomRigs random(1);
  KinematicsScratch scratch;
  for (const int count : {1, 2, 15, 16, 17, 200, 3, 64}) {
    SCOPED_TRACE(count);
    const Rig rig = StretchedJoints(random, count);
    const std::vector<Affine> twin = PoseSlowly(rig, {}).joints;
    OnEachTarget(
        [&] { EXPECT_LT(WorstError(Place(rig, scratch), twin), 5e-6F); });
    EXPECT_LT(WorstError(RestJoints(rig.skeleton), twin), 5e-6F);
  }
}

TEST(Kinematics, GivesTheSameBitsOnAvx2AndAvx3) {
  RandomRigs random(2);
  const Rig rig = StretchedJoints(random, 77);
  KinematicsScratch scratch;
  ExpectSameBitsOn(HWY_AVX2, HWY_AVX3, [&] { return Place(rig, scratch); });
}

TEST(Kinematics, AChainOfEqualTurnsClosesItsCircle) {
  constexpr int kLinks = 360;
  Rig rig;
  for (int i = 0; i < kLinks; ++i) {
    AddJoint(rig, std::to_string(i), i - 1,
             {{0.01F, 0, 0}, AxisAngle({0, 0, 1}, Radians(1))});
  }
  KinematicsScratch scratch;
  const std::vector<Affine> joints = Place(rig, scratch);
  EXPECT_NEAR(Length(joints[kLinks / 2 - 1].origin), 3.6F / kPi, 1e-4F);
  EXPECT_TRUE(Near(joints.back().origin, {}, 1e-4F));
}

TEST(Kinematics, ReportsAnyJointThatOverflows) {
  RandomRigs random(3);
  const Rig sound = random.Joints(19, 1);
  KinematicsScratch scratch;
  OnEachTarget([&] {
    for (int joint = 0; joint < sound.skeleton.size(); ++joint) {
      for (const float bad :
           {-1e13F, kInfinity, std::numeric_limits<float>::quiet_NaN()}) {
        Rig moved = sound;
        moved.skeleton.rest[joint].position[joint % 3] = bad;
        EXPECT_TRUE(Place(moved, scratch).empty()) << joint << " at " << bad;
        Rig scaled = sound;
        scaled.skeleton.rest[joint].scale[joint % 3] = bad;
        EXPECT_TRUE(Place(scaled, scratch).empty()) << joint << " by " << bad;
      }
    }
    EXPECT_FALSE(Place(sound, scratch).empty());
  });
}

TEST(FileSpace, MovesAPosedRigAsAPlacementWouldButScalesNoJoint) {
  RandomRigs random(4);
  Rig rig = StretchedJoints(random, 6);
  AddSkinnedPart(rig, random.Vertices(40, 4, 6, 1));
  rig.rest_morphs = {0.5F};
  ClipKeys keys;
  for (const Channel::Path path :
       {Channel::Path::kPosition, Channel::Path::kRotation,
        Channel::Path::kScale}) {
    keys.channels.push_back(random.Keys(path, random.Below(6), random.Times(3),
                                        Channel::Interpolation::kCubic));
  }
  const Transform z_up_inches = {.rotation = AxisAngle({1, 0, 0}, -kPi / 2),
                                 .scale = Vec3::All(0.0254F)};
  const Rig converted = FromFileSpace(rig, z_up_inches);
  const ClipKeys converted_keys = FromFileSpace(keys, z_up_inches);

  const TwinPose before = PoseSlowly(rig, {{&keys, 1}});
  const TwinPose after = PoseSlowly(converted, {{&converted_keys, 1}});
  EXPECT_LT(
      WorstError(SkinSlowly(converted, after).positions,
                 SkinSlowly(rig, before, ToAffine(z_up_inches)).positions),
      1e-7F);
  for (size_t i = 0; i < after.joints.size(); ++i) {
    EXPECT_NEAR(after.joints[i].Determinant(), before.joints[i].Determinant(),
                1e-5F);
  }
}

}  // namespace
}  // namespace kinema::test
