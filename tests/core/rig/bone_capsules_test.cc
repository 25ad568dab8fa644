#include "core/rig/bone_capsules.h"

#include <cmath>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "tests/core/rig/figures.h"
#include "tests/core/rig/random_rigs.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

TEST(BoneCapsules, FitATubeAndMeetAtTheJoint) {
  const std::vector<BoneCapsule> capsules = FitCapsulesToSkin(MakeArm());
  ASSERT_EQ(capsules.size(), 2) << "the wrist carries no skin";
  // The last ring of the upper arm is at 1, and the next at 1.1.
  const std::vector<std::pair<float, float>> spans = {{0, 1.05F}, {0.05F, 1}};
  for (const int joint : {0, 1}) {
    const BoneCapsule& capsule = capsules[joint];
    EXPECT_EQ(capsule.joint, joint);
    EXPECT_NEAR(capsule.radius, kArmRadius, 1e-3F);
    EXPECT_TRUE(
        Near(Min(capsule.from, capsule.to), {spans[joint].first, 0, 0}, 0.01F));
    EXPECT_TRUE(Near(Max(capsule.from, capsule.to), {spans[joint].second, 0, 0},
                     0.01F));
  }
}

TEST(BoneCapsules, FollowTheSkinWhereTheBonePointsElsewhere) {
  Rig rig = MakeArm();
  rig.skeleton.rest[2].position = {0, 1, 0};
  const BoneCapsule forearm = FitCapsulesToSkin(rig).at(1);
  EXPECT_NEAR(forearm.radius, kArmRadius, 1e-3F);
  EXPECT_NEAR(std::abs(forearm.to.x - forearm.from.x), 0.95F, 0.02F);
}

TEST(BoneCapsules, SkinWithoutThicknessGetsNone) {
  Rig rig;
  AddJoint(rig, "only", kNoJoint);
  AddSkinnedPart(rig, {.positions = {{1, 2, 3}, {1, 2, 3}},
                       .influences = 1,
                       .skin_joints = {0, 0},
                       .skin_weights = {1, 1}});
  EXPECT_TRUE(FitCapsulesToSkin(rig).empty());
}

TEST(BoneCapsules, ABareSkeletonGetsOneForEachBoneWithALength) {
  Rig rig;
  AddJoint(rig, "hip", kNoJoint, {{0, 2, 0}});
  AddJoint(rig, "socket", 0);
  AddJoint(rig, "ankle", 1, {{0, -2, 0}});
  rig.skeleton.tips[2] = {0, 0, 0.1F};
  const std::vector<BoneCapsule> capsules = FitCapsulesToBones(rig.skeleton);
  ASSERT_EQ(capsules.size(), 2);
  EXPECT_EQ(capsules[0].joint, 1);
  EXPECT_EQ(capsules[0].to, (Vec3{0, -2, 0}));
  EXPECT_NEAR(capsules[0].radius, 0.06F, 1e-3F) << "3% of the figure";
  EXPECT_EQ(capsules[1].joint, 2);
  EXPECT_NEAR(capsules[1].radius, 0.03F, 1e-6F) << "30% of a short bone";
}

}  // namespace
}  // namespace kinema::test
