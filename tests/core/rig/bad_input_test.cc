#include <string>

#include "gtest/gtest.h"
#include "tests/core/rig/arm_scenes.h"
#include "tests/core/rig/gltf_writer.h"
#include "tests/core/rig/random_rigs.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

absl::StatusOr<TestWorld> LoadModel(const std::string& fields) {
  return LoadNodes("- {name: arm, model: {" + fields + "}}");
}

absl::StatusOr<TestWorld> LoadJoints(const std::string& joints,
                                     const std::string& fields = "") {
  return LoadNodes("- {name: arm, skeleton: {joints: [" + joints + "]}, " +
                   fields + "}");
}

TEST(BadModel, NamesTheLineTheFieldAndTheCause) {
  EXPECT_TRUE(Fails(LoadModel("file: leg.glb"),
                    {"scene.yaml:3", "model.file", "leg.glb"}));
  EXPECT_TRUE(Fails(LoadModel(""), {"model.file"}));
  EXPECT_TRUE(Fails(LoadModel("file: arm.glb, meters_per_unit: 0"),
                    {"model.meters_per_unit", "more than 0"}));
  EXPECT_TRUE(Fails(LoadModel("file: arm.glb, morphs: {lfit: 1}"),
                    {"model.morphs", "lfit", "lift"}));
  EXPECT_TRUE(Fails(LoadModel("file: arm.glb, morphs: {lift: .nan}"),
                    {"model.morphs", "lift", "finite"}));
  EXPECT_TRUE(Fails(LoadModel("file: wave.bvh, morphs: {lift: 1}"),
                    {"has no morph targets"}));
  EXPECT_TRUE(Fails(LoadArm("skeleton: {joints: [{name: a}]}"),
                    {"skeleton", "cannot go with a model"}));
  EXPECT_TRUE(Fails(LoadArm("collider: {hollow: true}"), {"collider.hollow"}));
}

TEST(BadPlay, NamesTheLineTheFieldAndTheCause) {
  EXPECT_TRUE(Fails(LoadArm("play: {clip: bent}"),
                    {"scene.yaml:3", "play.clip", "bent", "bend"}));
  EXPECT_TRUE(Fails(LoadArm("play: {clip: 3}"), {"play.clip", "0 to 2"}));
  EXPECT_TRUE(Fails(LoadArm("play: {start: -1}"), {"play.start"}));
  EXPECT_TRUE(Fails(LoadArm("play: {start: 2.5}"), {"play.start", "at 2 s"}));
  EXPECT_TRUE(Fails(LoadArm("play: {start: 1, end: 0.5}"),
                    {"play.end", "negative `speed`"}));
  EXPECT_TRUE(Fails(LoadArm("play: {weight: 2}"), {"play.weight", "0 to 1"}));
  for (const std::string field :
       {"start", "end", "speed", "offset", "weight"}) {
    EXPECT_TRUE(Fails(LoadArm("play: {" + field + ": .nan}"),
                      {"play." + field, "finite"}));
  }
  EXPECT_TRUE(
      Fails(LoadArm("play: {file: run.bvh}"), {"play.file", "run.bvh"}));
  EXPECT_TRUE(Fails(LoadNodes("- {name: a, play: {}}"),
                    {"play", "needs a model or a skeleton"}));
}

TEST(BadPlay, NamesTheLayer) {
  EXPECT_TRUE(Fails(LoadArm("play: {layers: [{}, {clip: fly}]}"),
                    {"play.layers[1].clip", "fly"}));
  EXPECT_TRUE(Fails(LoadArm("play: {layers: [{layers: [{}]}]}"),
                    {"play.layers[0].layers"}));
  std::string layers = "{}";
  for (int i = 0; i < 64; ++i) layers += ", {}";
  EXPECT_TRUE(Fails(LoadArm("play: {layers: [" + layers + "]}"),
                    {"play.layers", "at most 64"}));
}

TEST(BadPlay, SaysWhenThereIsNothingToPlay) {
  EXPECT_TRUE(Fails(LoadJoints("{name: a}", "play: {}"), {"play", "`file`"}));
  EXPECT_TRUE(
      Fails(LoadJoints("{name: fin}", "play: {file: wave.bvh}"),
            {"play.file", "none of the node's joints", "elbow", "fin"}));
  const TestWorld::Files files = {{"still.glb", WriteGlb(MakeArm())}};
  EXPECT_TRUE(Fails(
      TestWorld::FromText(
          "nodes: [{name: a, model: {file: still.glb}, play: {}}]", files),
      {"play", "has no clips"}));
}

TEST(BadSkeleton, NamesTheJoint) {
  EXPECT_TRUE(Fails(LoadJoints(""), {"skeleton.joints", "at least one"}));
  EXPECT_TRUE(Fails(LoadJoints("{name: a}, {}"), {"joints[1].name"}));
  EXPECT_TRUE(Fails(LoadJoints("{name: a}, {name: a}"),
                    {"joints[1].name", "another joint"}));
  EXPECT_TRUE(Fails(LoadJoints("{name: hips}, {name: b, parent: hip}"),
                    {"joints[1].parent", "hips"}));
  EXPECT_TRUE(Fails(LoadJoints("{name: a, parent: a}"), {"cycle"}));
  EXPECT_TRUE(Fails(LoadJoints("{name: a, parent: b}, {name: b, parent: c}, "
                               "{name: c, parent: b}"),
                    {"joints[1].parent", "cycle"}));
  EXPECT_TRUE(Fails(LoadJoints("{name: a, offset: [0, .inf, 0]}"),
                    {"joints[0].offset", "finite"}));
  EXPECT_TRUE(Fails(LoadJoints("{name: a}", "collider: {}"),
                    {"collider", "no triangles or bones"}));
}

TEST(BadJoint, AnUnknownOneGetsTheNearestName) {
  EXPECT_TRUE(Fails(LoadNodes("- {name: arm, model: {file: arm.glb}}\n"
                              "- {name: ring, parent: arm/writs}"),
                    {"scene.yaml:4", "parent", "wrist"}));
}

TEST(BadJoint, AnEditThatOverflowsChangesNothing) {
  TestWorld world = Must(LoadArm("play: {}"));
  Must(world.Set("arm/shoulder.scale", "1e9"));
  const uint64_t before = world.world().Hash();
  EXPECT_TRUE(Fails(world.Set("arm/elbow.scale", "1e9"), {"overflows"}));
  EXPECT_EQ(world.world().Hash(), before);
}

TEST(BadJoint, AClipThatOverflowsStopsTheWorldAndNamesTheNode) {
  const ClipKeys clip = {
      .channels = {
          MakeChannel(Channel::Path::kScale, 0, {0, 1}, {1, 1, 1, 1e8F, 1, 1}),
          MakeChannel(Channel::Path::kScale, 1, {0, 1},
                      {1, 1, 1, 1e8F, 1, 1})}};
  TestWorld world = Must(TestWorld::FromText(
      "nodes: [{name: giant, model: {file: a.glb}, play: {}}]",
      {{"a.glb", WriteGlb(MakeArm(), {clip})}}));
  EXPECT_TRUE(Fails(world.world().Step(), {"giant", "step 1", "overflows"}));
}

TEST(BadModel, ManyNodesOfALargeOneAreRefused) {
  RandomRigs random(1);
  Rig rig = random.Joints(4, 0);
  Mesh mesh = random.Vertices(100000, 4, 4, 0);
  mesh.triangles = {{0, 1, 2}};
  AddSkinnedPart(rig, mesh);
  std::string scene = "nodes:\n";
  for (int i = 0; i < 1000; ++i) {
    scene += "- {name: n" + std::to_string(i) + ", model: {file: a.glb}}\n";
  }
  const absl::Status status =
      TestWorld::FromText(scene, {{"a.glb", WriteGlb(rig)}}).status();
  EXPECT_TRUE(absl::IsResourceExhausted(status));
  EXPECT_TRUE(Fails(status, {"model", "100000 vertices", "limit"}));
}

}  // namespace
}  // namespace kinema::test
