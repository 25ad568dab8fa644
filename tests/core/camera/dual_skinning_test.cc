#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/base/arena.h"
#include "core/rig/posed_vertices.h"
#include "gtest/gtest.h"
#include "tests/core/camera/dual_twin.h"
#include "tests/core/rig/random_rigs.h"
#include "tests/core/rig/simd_targets.h"
#include "tests/support/matchers.h"
#include "tests/support/scenes.h"

namespace kinema::test {
namespace {

using enum Skinning;

constexpr int kJoints = 12;
constexpr Affine kPlacement = {{0, 2, 0}, {-1, 0, 0}, {0, 0, 0.5F}, {1, 2, 3}};

TwinVertices Deform(const Rig& rig, std::span<const Affine> joints,
                    Skinning skinning, const Affine& placement = {},
                    std::span<const float> morph_weights = {}) {
  Arena arena;
  const auto [positions, normals] =
      PoseVertices(rig, joints, morph_weights, placement, arena, skinning);
  for (Vec3& normal : normals) normal = Normalized(normal);
  return {{positions.begin(), positions.end()},
          {normals.begin(), normals.end()}};
}

// Each axis of each joint scales by up to `stretch` either way.
std::vector<Affine> RandomJoints(RandomRigs& random, float stretch) {
  std::vector<Affine> joints(kJoints);
  for (Affine& joint : joints) {
    joint = ToAffine({random.Vector(1), random.Rotation()}) *
            ToAffine({{}, {}, Vec3::All(1) + random.Vector(stretch)});
  }
  return joints;
}

constexpr float kRadius = 0.1F;
constexpr float kElbow = 5;
constexpr int kSides = 8, kRings = 11;

// A tube along X, far from the origin, whose second joint takes over along it.
Rig Tube() {
  Rig rig;
  AddJoint(rig, "upper", kNoJoint, {.position = {kElbow - 1, 0, 0}});
  AddJoint(rig, "lower", 0, {.position = {1, 0, 0}});
  Mesh mesh = {.influences = 2};
  for (int ring = 0; ring < kRings; ++ring) {
    const float share = static_cast<float>(ring) / (kRings - 1);
    for (int side = 0; side < kSides; ++side) {
      const float angle = 2 * kPi * static_cast<float>(side) / kSides;
      const Vec3 out = {0, std::cos(angle), std::sin(angle)};
      mesh.positions.push_back(Vec3{kElbow + share - 0.5F} + out * kRadius);
      mesh.normals.push_back(out);
      mesh.skin_joints.insert(mesh.skin_joints.end(), {0, 1});
      mesh.skin_weights.insert(mesh.skin_weights.end(), {1 - share, share});
    }
  }
  AddSkinnedPart(rig, mesh);
  return rig;
}

std::vector<Affine> TubePose(Quat upper, Quat lower, float lower_scale = 1) {
  const Affine first = ToAffine({{kElbow - 1, 0, 0}, upper});
  return {first, first * ToAffine({{1, 0, 0}, lower, Vec3::All(lower_scale)})};
}

Quat Twist(float degrees) { return AxisAngle({1, 0, 0}, Radians(degrees)); }
float RadiusOf(Vec3 point) { return std::hypot(point.y, point.z); }
constexpr int kMiddle = kSides * (kRings / 2);

TEST(DualSkinning, MatchesItsTwinForAnyCountOfVerticesAndInfluences) {
  RandomRigs random(1);
  for (const int influences : {1, 2, 4, 7}) {
    for (const size_t count : {1, 3, 16, 17, 131}) {
      SCOPED_TRACE(testing::Message() << count << " by " << influences);
      Rig rig = random.Joints(kJoints, 0);
      Mesh mesh = random.Vertices(count, influences, kJoints, 0);
      // So that the heaviest joint is not always the first.
      std::ranges::reverse(mesh.skin_weights);
      AddSkinnedPart(rig, mesh);
      const std::vector<Affine> joints = RandomJoints(random, 0);
      const TwinVertices twin = SkinDuallyAndSlowly(rig, joints, kPlacement);
      OnEachTarget([&] {
        const TwinVertices fast =
            Deform(rig, joints, kDualQuaternion, kPlacement);
        EXPECT_LT(WorstError(fast.positions, twin.positions), 1e-5F);
        EXPECT_LT(WorstError(fast.normals, twin.normals), 1e-5F);
      });
    }
  }
}

TEST(DualSkinning, MatchesItsTwinWhenJointsScaleUnevenly) {
  RandomRigs random(2);
  Rig rig = random.Joints(kJoints, 0.2F);
  AddSkinnedPart(rig, random.Vertices(200, 4, kJoints, 0));
  const std::vector<Affine> joints = RandomJoints(random, 0.7F);
  EXPECT_LT(
      WorstError(Deform(rig, joints, kDualQuaternion, kPlacement).positions,
                 SkinDuallyAndSlowly(rig, joints, kPlacement).positions),
      1e-5F);
}

TEST(DualSkinning, AgreesWithLinearWhereOneJointHasAllTheWeight) {
  RandomRigs random(3);
  Rig rig = random.Joints(kJoints, 0);
  AddSkinnedPart(rig, random.Vertices(700, 1, kJoints, 2));
  std::vector<Affine> joints = RandomJoints(random, 0.7F);
  joints[3].x = -joints[3].x;
  const std::vector<float> morphs = {0.5F, -1};
  const auto deform = [&](Skinning skinning) {
    return Deform(rig, joints, skinning, kPlacement, morphs);
  };
  EXPECT_LT(
      WorstError(deform(kDualQuaternion).normals, deform(kLinear).normals),
      1e-4F);
  joints[5].y = {};
  joints[7] = ToAffine({.position = {1, 2, 3}, .scale = {}});
  EXPECT_LT(
      WorstError(deform(kDualQuaternion).positions, deform(kLinear).positions),
      1e-5F);
}

TEST(DualSkinning, GivesTheSameBitsOnAvx2AndAvx3) {
  RandomRigs random(4);
  Rig rig = random.Joints(kJoints, 0);
  AddSkinnedPart(rig, random.Vertices(203, 4, kJoints, 0));
  const std::vector<Affine> joints = RandomJoints(random, 0.3F);
  ExpectSameBitsOn(HWY_AVX2, HWY_AVX3, [&] {
    return Deform(rig, joints, kDualQuaternion, kPlacement).positions;
  });
}

TEST(DualSkinning, KeepsTheRadiusOfATwistedTubeThatLinearLoses) {
  const Rig rig = Tube();
  const std::vector<Affine> joints = TubePose({}, Twist(170));
  const TwinVertices dual = Deform(rig, joints, kDualQuaternion);
  for (size_t i = 0; i < dual.positions.size(); ++i) {
    const Vec3 point = dual.positions[i];
    EXPECT_NEAR(RadiusOf(point), kRadius, 1e-6);
    EXPECT_TRUE(
        Near(dual.normals[i], Vec3{0, point.y, point.z} / kRadius, 1e-5F));
  }
  EXPECT_NEAR(RadiusOf(Deform(rig, joints, kLinear).positions[kMiddle]),
              kRadius * std::cos(Radians(85)), 1e-6);
}

TEST(DualSkinning, BlendsTheShortWayBetweenOppositeQuaternions) {
  // The joints stand at 170 and 190 degrees, so the middle is at 180.
  EXPECT_TRUE(
      Near(Deform(Tube(), TubePose(Twist(170), Twist(20)), kDualQuaternion)
               .positions[kMiddle],
           {kElbow, -kRadius, 0}, 1e-5F));
}

TEST(DualSkinning, BendsAboutTheJointWhenItAlsoScales) {
  const Quat bend = AxisAngle({0, 0, 1}, kPi / 2);
  const float reach = 1.5F * kRadius * std::sqrt(0.5F);
  EXPECT_TRUE(Near(
      Deform(Tube(), TubePose({}, bend, 2), kDualQuaternion).positions[kMiddle],
      {kElbow - reach, reach, 0}, 1e-5F));
}

TEST(DualSkinning, IsChosenByTheScene) {
  TestWorld scene = Must(TestWorld::FromFile("examples/skinning.yaml"));
  scene.Step(120);
  // The least distance of the skin from the forearm's axis, near the elbow.
  const auto waist = [&](const std::string& name, bool dual) {
    const Affine to_elbow = *Inverse(scene.Pose(name + "/LeftLowerArm"));
    const NodeFrame frame = scene.Look(name, {.vertices = true});
    const auto& skeleton = std::get<SkeletonDrawable>(frame.drawables[0].kind);
    EXPECT_EQ(skeleton.dual_quaternion, dual);
    float least = kInfinity;
    for (const Vec3 vertex : skeleton.vertices.positions) {
      const Vec3 local = to_elbow.Point(vertex);
      if (std::abs(local.x) < 0.03F) least = std::min(least, RadiusOf(local));
    }
    return least;
  };
  // The arm's radius there is 43 to 46 mm.
  EXPECT_NEAR(waist("dual", true), 0.0435, 0.001);
  EXPECT_LT(waist("linear", false), 0.02);
}

}  // namespace
}  // namespace kinema::test
