#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "core/base/parallel.h"
#include "gtest/gtest.h"
#include "tests/core/rig/arm_scenes.h"
#include "tests/core/rig/gltf_writer.h"
#include "tests/core/rig/random_rigs.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

template <typename Kind>
Kind LookAt(TestWorld& world, const std::string& node, bool vertices = true) {
  return std::get<Kind>(world.Look(node, {vertices}).drawables.at(0).kind);
}

// How far the first vertex is from where it is bound. Along Y that is the
// weight of `lift`, and along Z that of `push`.
Vec3 MorphOffset(TestWorld& world) {
  return LookAt<SkeletonDrawable>(world, "arm").vertices.positions[0] -
         Vec3{0, kArmRadius, 0};
}

Vec3 FirstParticle(TestWorld& world) {
  return LookAt<PointsDrawable>(world, "drop").positions[0];
}

// From each of the model's vertices to the surface of its capsules, in order.
std::vector<float> GapsToCapsules(TestWorld& world, const std::string& name) {
  const Model& model = world.world().model();
  const Node& node = model.node(Must(model.FindNode(name)));
  const auto posed = LookAt<SkeletonDrawable>(world, name);
  std::vector<float> gaps;
  for (const Vec3 vertex : posed.vertices.positions) {
    float gap = kInfinity;
    for (const JointSolid& solid : node.collider->joint_solids) {
      const Affine pose =
          world.Pose(name) * posed.joints[solid.joint] * solid.placement;
      const Vec3 local = Inverse(pose).value().Point(vertex);
      const float half = solid.shape.length / 2;
      const Vec3 on_axis = {0, std::clamp(local.y, -half, half), 0};
      gap = std::min(gap, (Distance(local, on_axis) - solid.shape.radius) *
                              Length(pose.x));
    }
    gaps.push_back(std::abs(gap));
  }
  std::ranges::sort(gaps);
  return gaps;
}

TEST(Character, GivesVerticesInWorldSpaceOnlyWhenAsked) {
  TestWorld world = Must(LoadNodes(R"(
- name: arm
  position: [0, 10, 0]
  scale: 2
  model: {file: arm.glb, morphs: {push: 0}}
  play: {clip: bend})"));
  world.Step(10);
  const auto pose = LookAt<SkeletonDrawable>(world, "arm", false);
  EXPECT_EQ(pose.joints.size(), 3);
  EXPECT_TRUE(pose.vertices.positions.empty());
  const auto positions =
      LookAt<SkeletonDrawable>(world, "arm").vertices.positions;
  ASSERT_EQ(positions.size(), 21 * 12);
  EXPECT_TRUE(Near(positions[0], {8, 10.2F, 0}, 1e-5F));
  EXPECT_TRUE(Near(positions[240], {9.8F, 12, 0}, 1e-5F));
}

TEST(Character, MorphsRestAtTheFilesWeightsAndFollowAClip) {
  TestWorld resting = Must(LoadArm("play: {speed: 0}"));
  EXPECT_TRUE(Near(MorphOffset(resting), {0, 0, 0.25F}, 1e-6F));
  TestWorld flexing = Must(LoadArm("play: {clip: flex}"));
  flexing.Step(3);
  EXPECT_TRUE(Near(MorphOffset(flexing), {0, 0.3F, 0}, 1e-6F));
}

TEST(Character, AMorphWeightInTheSceneOverrulesTheClip) {
  TestWorld world = Must(
      LoadNodes("- {name: arm, model: {file: arm.glb, morphs: {push: -2}}, "
                "play: {clip: flex}}"));
  world.Step(3);
  EXPECT_TRUE(Near(MorphOffset(world), {0, 0.3F, -2}, 1e-6F));
}

TEST(Character, AnEditedMorphWeightOverrulesTheClipUntilReset) {
  TestWorld world = Must(LoadArm("play: {clip: flex}"));
  Must(world.Set("arm.model.morphs.lift", "0.9"));
  world.Step(3);
  EXPECT_TRUE(Near(MorphOffset(world), {0, 0.9F, 0}, 1e-6F));
  Must(world.Reset("arm.model.morphs.lift"));
  EXPECT_TRUE(Near(MorphOffset(world), {0, 0.3F, 0}, 1e-6F));
}

TEST(Character, AnEditedJointOverrulesTheClipUntilReset) {
  TestWorld world = Must(LoadArm("play: {clip: bend}"));
  Must(world.Set("arm/elbow.rotation.euler_degrees", "[0, 90, 0]"));
  Must(world.Set("arm/elbow.scale", "2"));
  world.Step(10);
  EXPECT_TRUE(Near(world.Pose("arm/wrist").origin, {5, 0, -2}, 1e-6F));
  Must(world.Reset("arm/elbow.rotation"));
  EXPECT_TRUE(Near(world.Pose("arm/wrist").origin, {5, 2, 0}, 1e-6F));
}

TEST(Character, ATrackOnOneAxisOfAJointLeavesTheOthersToTheClip) {
  TestWorld world =
      Must(LoadArm("play: {}, tracks: [{joint: shoulder, property: position.y, "
                   "formula: 3 * t}]"));
  world.Step(5);
  EXPECT_TRUE(Near(world.Pose("arm/shoulder").origin, {0.5F, 1.5F, 0}, 1e-6F));
}

TEST(Character, CarriesANodeOnAJointWithoutLagOrTheFilesUnit) {
  TestWorld world = Must(LoadNodes(R"(
- {name: ring, parent: arm/wrist, position: [0.5, 0, 0]}
- name: arm
  model: {file: arm.glb, meters_per_unit: 0.01}
  play: {clip: bend})"));
  world.Step(10);
  const Affine ring = world.Pose("ring");
  EXPECT_TRUE(Near(ring.origin, {0.05F, 0.51F, 0}, 1e-6F));
  EXPECT_TRUE(Near(ring.x, {0, 1, 0}, 1e-6F));
}

TEST(Character, TheHatOnTheFoxKeepsItsSize) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  TestWorld world = Must(TestWorld::FromFile(folder / "scenes/character.yaml"));
  const Vec3 start = world.Pose("hat").origin;
  for (int i = 0; i < 6; ++i) {
    world.Step(10);
    const Affine hat = world.Pose("hat");
    const Vec3 size = LookAt<ShapeDrawable>(world, "hat").shape.size;
    for (int axis = 0; axis < 3; ++axis) {
      EXPECT_NEAR(Length(hat.Vector(Vec3::Axis(axis) * size[axis])), 0.08F,
                  1e-5F);
    }
    EXPECT_EQ(hat.origin, world.Pose("fox/b_Head_05").origin);
    EXPECT_NEAR(hat.origin.y, 0.56F, 0.05F);
    EXPECT_NE(hat.origin, start);
  }
}

TEST(Character, ParticlesRestOnItsSkinAndMissWhereItHasMovedAway) {
  const auto height_after_drop = [](const std::string& play) {
    TestWorld world = Must(LoadNodes(R"(
- name: drop
  position: [0.5, 1, 0]
  particles: {count: 1, radius: 0.01}
- {name: arm, model: {file: arm.glb}, collider: {}, play: )" +
                                     play + "}"));
    world.Step(10);
    return FirstParticle(world).y;
  };
  EXPECT_NEAR(height_after_drop("{speed: 0}"), kArmRadius + 0.01F, 2e-3F);
  EXPECT_LT(height_after_drop("{clip: bend}"), -3);
}

TEST(Character, CapsulesKeepCloseToTheWalkingFoxsSkin) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  TestWorld world = Must(TestWorld::FromFile(folder / "scenes/character.yaml",
                                             {"fox.collider={}"}));
  world.Step(20);
  const std::vector<float> gaps = GapsToCapsules(world, "fox");
  // The fox is 1.5 m long.
  EXPECT_LT(gaps[gaps.size() / 2], 0.02F);
  EXPECT_LT(gaps.back(), 0.1F);
}

TEST(Character, ABareSkeletonsBonesLiftAParticle) {
  TestWorld world = Must(LoadNodes(R"(
- name: drop
  position: [0.5, 0.2, 0]
  particles: {count: 1, radius: 0.01}
- name: arm
  skeleton: {joints: [{name: a}, {name: b, parent: a, offset: [1, 0, 0]}]}
  tracks: [{joint: a, property: position.y, formula: t}]
  collider: {})"));
  world.Step(10);
  EXPECT_NEAR(FirstParticle(world).y, 1.04F, 2e-3F);
}

TEST(Character, ARigidPartCollidesAsItsTriangles) {
  Rig rig;
  AddJoint(rig, "tray", kNoJoint, {{0, 0.5F, 0}});
  rig.parts.push_back({std::make_shared<Mesh>(MakeGrid({2, 2}, 2, 2))});
  TestWorld world = Must(TestWorld::FromText(R"(
nodes:
- {name: drop, position: [0.9, 1, 0.8], particles: {count: 1, radius: 0.01}}
- {name: prop, model: {file: tray.glb}, collider: {}})",
                                             {{"tray.glb", WriteGlb(rig)}}));
  world.Step(60);
  EXPECT_TRUE(Near(FirstParticle(world), {0.9F, 0.51F, 0.8F}, 1e-3F));
}

TEST(Character, ACrowdOfUnlikeRigsIsTheSameOnAnyNumberOfThreads) {
  RandomRigs random(1);
  TestWorld::Files files;
  for (const int count : {5, 300}) {
    ClipKeys clip;
    for (int joint = 0; joint < count; ++joint) {
      clip.channels.push_back(random.Keys(Channel::Path::kRotation, joint,
                                          {0, 0.5F, 1},
                                          Channel::Interpolation::kLinear));
    }
    files[std::to_string(count) + ".glb"] =
        WriteGlb(random.Joints(count, 0), {clip});
  }
  std::string scene = "nodes:\n";
  for (int i = 0; i < 60; ++i) {
    scene += "- {name: n" + std::to_string(i) +
             ", model: {file: " + (i % 2 == 0 ? "300" : "5") +
             ".glb}, play: {offset: " + std::to_string(0.01 * i) + "}}\n";
  }
  const auto hash_on = [&](int threads) {
    TestWorld world = Must(TestWorld::FromText(scene, files));
    ThreadPool(threads).Run([&] { world.Step(6); });
    EXPECT_NEAR(world.Signal("n59", "clip_time"), 0.69, 1e-6);
    return world.world().Hash();
  };
  EXPECT_EQ(hash_on(1), hash_on(4));
}

}  // namespace
}  // namespace kinema::test
