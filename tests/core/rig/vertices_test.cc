#include <array>
#include <memory>
#include <span>
#include <vector>

#include "core/base/arena.h"
#include "core/base/parallel.h"
#include "core/rig/posed_vertices.h"
#include "core/rig/rest_mesh.h"
#include "core/rig/skinning.h"
#include "gtest/gtest.h"
#include "tests/core/rig/random_rigs.h"
#include "tests/core/rig/simd_targets.h"
#include "tests/core/rig/twins.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

constexpr int kJoints = 12;
constexpr Affine kPlacement = {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {1, 2, 3}};

TwinPose RandomPose(RandomRigs& random, const Rig& rig) {
  TwinPose pose;
  for (int i = 0; i < rig.skeleton.size(); ++i) {
    pose.joints.push_back(ToAffine({random.Vector(1), random.Rotation()}));
  }
  for (size_t i = 0; i < rig.rest_morphs.size(); ++i) {
    pose.morph_weights.push_back(i % 3 == 1 ? 0 : random.Between(-1, 1));
  }
  return pose;
}

TwinVertices Deform(const Rig& rig, const TwinPose& pose,
                    const Affine& placement = kPlacement) {
  Arena arena;
  const auto [positions, normals] =
      PoseVertices(rig, pose.joints, pose.morph_weights, placement, arena);
  return {{positions.begin(), positions.end()},
          {normals.begin(), normals.end()}};
}

void ExpectLikeTwin(const Rig& rig, const TwinPose& pose) {
  const TwinVertices twin = SkinSlowly(rig, pose, kPlacement);
  OnEachTarget([&] {
    const TwinVertices skinned = Deform(rig, pose);
    EXPECT_LT(WorstError(skinned.positions, twin.positions), 2e-6F);
    EXPECT_LT(WorstError(skinned.normals, twin.normals), 1e-6F);
  });
}

// Skinned, morphed and rigid parts that straddle the chunks of the parallel
// loop and the tiles of the morphing.
Rig ManyParts(RandomRigs& random) {
  Rig rig = random.Joints(kJoints, 0);
  AddSkinnedPart(rig, random.Vertices(8191, 4, kJoints, 0));
  AddSkinnedPart(rig, random.Vertices(1500, 3, kJoints, 4));
  AddSkinnedPart(rig, random.Vertices(7003, 0, kJoints, 2));
  rig.parts.back().skin.reset();
  rig.parts.back().joint = 5;
  rig.parts.push_back(rig.parts[0]);
  return rig;
}

std::vector<Vec3> AllNumbers(TwinVertices vertices) {
  vertices.positions.insert(vertices.positions.end(), vertices.normals.begin(),
                            vertices.normals.end());
  return vertices.positions;
}

Mesh SlopingTriangle() {
  const Vec3 normal = Normalized(Vec3{1, 1, 1});
  return {.positions = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
          .triangles = {{0, 1, 2}},
          .normals = {normal, normal, normal}};
}

Vec3 FaceNormal(const std::array<Vec3, 3>& corners) {
  return Normalized(Cross(corners[1] - corners[0], corners[2] - corners[0]));
}

TEST(Skinning, MatchesItsTwinForAnyCountOfVerticesAndInfluences) {
  RandomRigs random(1);
  for (const int influences : {1, 2, 3, 4, 5, 8, 12}) {
    for (const size_t count : {1, 2, 3, 4, 5, 16, 17, 131}) {
      SCOPED_TRACE(testing::Message() << count << " by " << influences);
      Rig rig = random.Joints(kJoints, 0);
      Mesh mesh = random.Vertices(count, influences, kJoints, 0);
      if (random.Below(3) == 0) mesh.normals.clear();
      AddSkinnedPart(rig, mesh);
      ExpectLikeTwin(rig, RandomPose(random, rig));
    }
  }
}

TEST(Skinning, MatchesItsTwinOverManyParts) {
  RandomRigs random(2);
  const Rig rig = ManyParts(random);
  ExpectLikeTwin(rig, RandomPose(random, rig));
}

TEST(Skinning, GivesTheSameBitsOnAvx2AndAvx3) {
  RandomRigs random(3);
  const Rig rig = ManyParts(random);
  const TwinPose pose = RandomPose(random, rig);
  ExpectSameBitsOn(HWY_AVX2, HWY_AVX3,
                   [&] { return AllNumbers(Deform(rig, pose)); });
}

TEST(Skinning, GivesTheSameBitsOnAnyNumberOfThreads) {
  RandomRigs random(4);
  const Rig rig = ManyParts(random);
  const TwinPose pose = RandomPose(random, rig);
  const auto on_threads = [&](int threads) {
    std::vector<Vec3> numbers;
    ThreadPool(threads).Run([&] { numbers = AllNumbers(Deform(rig, pose)); });
    return numbers;
  };
  EXPECT_TRUE(on_threads(1) == on_threads(4));
}

TEST(Skinning, AVertexGetsTheSameBitsAloneAsAmongOthers) {
  RandomRigs random(6);
  Rig rig = random.Joints(kJoints, 0);
  const Mesh mesh = random.Vertices(33, 4, kJoints, 0);
  AddSkinnedPart(rig, mesh);
  Rig split = rig;
  split.parts.clear();
  for (size_t v = 0; v < mesh.positions.size(); ++v) {
    const auto joints = std::span(mesh.skin_joints).subspan(4 * v, 4);
    const auto weights = std::span(mesh.skin_weights).subspan(4 * v, 4);
    const Mesh single = {.positions = {mesh.positions[v]},
                         .normals = {mesh.normals[v]},
                         .influences = 4,
                         .skin_joints = {joints.begin(), joints.end()},
                         .skin_weights = {weights.begin(), weights.end()}};
    split.parts.push_back({.mesh = std::make_shared<Mesh>(single), .skin = 0});
  }
  const TwinPose pose = RandomPose(random, rig);
  OnEachTarget([&] {
    EXPECT_EQ(AllNumbers(Deform(split, pose)), AllNumbers(Deform(rig, pose)));
  });
}

TEST(Skinning, WritesNothingBeyondItsVertices) {
  RandomRigs random(5);
  const std::vector matrices(kJoints, Padded(Affine()));
  constexpr Vec3 kGuard = {7, 8, 9};
  for (size_t count = 0; count < 20; ++count) {
    const Mesh mesh = random.Vertices(count, 4, kJoints, 0);
    OnEachTarget([&] {
      std::vector<Vec3> room(2 * count + 3, kGuard);
      SkinVertices(
          {.matrices = matrices,
           .influences = 4,
           .joints = mesh.skin_joints,
           .weights = mesh.skin_weights,
           .positions = mesh.positions,
           .skinned_positions = std::span(room).subspan(1, count),
           .normals = mesh.normals,
           .skinned_normals = std::span(room).subspan(count + 2, count)});
      EXPECT_EQ(room.front(), kGuard);
      EXPECT_EQ(room[count + 1], kGuard);
      EXPECT_EQ(room.back(), kGuard);
    });
  }
}

TEST(Skinning, NormalsStayPerpendicularUnderUnevenScale) {
  Rig rig;
  AddJoint(rig, "stretched", kNoJoint,
           {.rotation = AxisAngle({0, 1, 0}, 1), .scale = {3, 1, 0.5F}});
  rig.parts.push_back({std::make_shared<Mesh>(SlopingTriangle())});
  const auto [p, normals] = Deform(rig, PoseSlowly(rig, {}));
  ASSERT_EQ(normals.size(), 3);
  for (const Vec3 normal : normals) {
    EXPECT_TRUE(
        Near(Normalized(normal), FaceNormal({p[0], p[1], p[2]}), 1e-6F));
  }
}

TEST(RestMesh, JoinsThePartsAndKeepsMirroredOnesFacingOut) {
  Rig rig;
  const auto mesh = std::make_shared<Mesh>(SlopingTriangle());
  rig.parts.push_back({mesh, AddJoint(rig, "plain", kNoJoint)});
  rig.parts.push_back(
      {mesh, AddJoint(rig, "mirrored", 0, {{5, 0, 0}, {}, {-1, 2, 1}})});
  const Mesh whole = RestMesh(rig, {.scale = Vec3::All(2)});
  ASSERT_EQ(whole.positions.size(), 6);
  ASSERT_EQ(whole.triangles.size(), 2);
  EXPECT_TRUE(Near(whole.positions[3], {8, 0, 0}, 1e-6F));
  EXPECT_TRUE(Near(whole.normals[3], Normalized(Vec3{-2, 1, 2}), 1e-6F));
  for (const size_t triangle : {0, 1}) {
    EXPECT_TRUE(Near(FaceNormal(whole.Corners(triangle)),
                     whole.normals[3 * triangle], 1e-6F));
  }
}

}  // namespace
}  // namespace kinema::test
