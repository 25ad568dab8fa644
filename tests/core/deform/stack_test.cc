#include "tests/core/deform/shaped.h"
#include "tests/support/files.h"

namespace kinema::test {
namespace {

TEST(Stacks, ActInOrder) {
  const std::string grow = "{formula: {position: '2 * x, y, z'}}",
                    shift = "{formula: {position: 'x + 1, y, z'}}";
  EXPECT_FLOAT_EQ(BoundsOf(MeshWith("shape: {box: {}}, deformers: [" + grow +
                                    ", " + shift + "]")
                               .positions)
                      .max.x,
                  2);
  EXPECT_FLOAT_EQ(BoundsOf(MeshWith("shape: {box: {}}, deformers: [" + shift +
                                    ", " + grow + "]")
                               .positions)
                      .max.x,
                  3);
}

TEST(Stacks, KeepSmoothNormalsSmoothAndCreasesSharp) {
  const Mesh egg = MeshWith(
      "shape: {sphere: {radius: 1}}, scale: [1, 1, 3], deformers: [{formula: "
      "{position: '2 * x, y, z'}}]");
  for (size_t i = 0; i < egg.positions.size(); ++i)
    ASSERT_TRUE(Near(Normalized(egg.normals[i]),
                     Normalized(egg.positions[i] * Vec3{0.25F, 1, 1.0F / 9}),
                     0.06));
  const Mesh box = MeshWith(
      "shape: {box: {}, segments: 2}, deformers: [{formula: {position: 'x + y, "
      "y, z'}}]");
  for (size_t i = 0; i < box.triangles.size(); ++i) {
    const auto [a, b, c] = box.Corners(i);
    for (const uint32_t corner : box.triangles[i])
      ASSERT_TRUE(
          Near(box.normals[corner], Normalized(Cross(b - a, c - a)), 1e-5));
  }
}

TEST(Stacks, TakeASkinnedModelInItsPose) {
  const TestWorld::Files files = {
      {"h.glb", ReadFile("examples/assets/humanoid.glb").value_or("")}};
  const std::string model =
      "position: [5, 0, 0], model: {file: h.glb}, play: {clip: run}";
  TestWorld plain = Must(WorldOfOne(model, files)),
            tall = Must(WorldOfOne(
                model + ", deformers: [{formula: {position: 'x, 2 * y, z'}}]",
                files));
  plain.Step(10);
  tall.Step(10);
  const Bounds box =
      BoundsOf(std::get<SkeletonDrawable>(
                   plain.Look("a", {.vertices = true}).drawables[0].kind)
                   .vertices.positions);
  const Bounds stretched = BoundsOf(DrawnMesh(tall).positions);
  EXPECT_TRUE(Near(stretched.max, box.max * Vec3{1, 2, 1}, 1e-5) &&
              Near(stretched.min, box.min * Vec3{1, 2, 1}, 1e-5));
  EXPECT_NE(tall.Look("a")
                .drawables[0]
                .material.value_or(Material())
                .color_texture.image,
            nullptr);
}

TEST(Stacks, SmoothClothWithoutChangingHowItMoves) {
  const std::string cloth =
      "shape: {grid: {resolution: 9}}, cloth: {pins: [{vertices: [0, 8]}]}";
  TestWorld plain = Must(WorldOfOne(cloth)),
            smooth = Must(WorldOfOne(cloth + ", deformers: [{subdivide: {}}]"));
  plain.Step(20);
  smooth.Step(20);
  EXPECT_EQ(DrawnMesh(smooth).positions.size(), 33 * 33);
  EXPECT_LT(SurfaceGap(DrawnMesh(smooth), DrawnMesh(plain)), 0.02);
  EXPECT_EQ(smooth.Signal("a", "worst_strain"),
            plain.Signal("a", "worst_strain"));
}

TEST(Stacks, GiveABodyItsShapeOnce) {
  TestWorld scene =
      Must(WorldOfOne("shape: {box: {}}, rigid: {density: 1}, deformers: "
                      "[{taper: {factor: 0.5}}]"));
  EXPECT_NEAR(scene.Signal("a", "mass"), 7.0 / 12, 1e-4);
  EXPECT_TRUE(
      Fails(scene.Set("a.deformers[0].taper.factor", "1"), {"no property"}));
}

TEST(Stacks, SayWhatTheyCannotTake) {
  EXPECT_TRUE(Fails(WorldOfOne("deformers: [{twist: {}}]"),
                    {"deformers", "need a shape"}));
  EXPECT_TRUE(Fails(WorldOfOne("shape: {plane: {}}, deformers: [{pull: {}}]"),
                    {"grid"}));
  EXPECT_TRUE(
      Fails(WorldOfOne("shape: {grid: {}}, deformers: [{bend: {degrees: 9}}]"),
            {"flat", "rotation"}));
  EXPECT_TRUE(Fails(WorldOfOne("shape: {box: {}}, deformers: [{}]"),
                    {"deformers[0]", "needs one of"}));
  EXPECT_TRUE(Fails(
      WorldOfOne("shape: {box: {}}, deformers: [{pull: {}, carrier: nobody}]"),
      {"deformers[0].carrier", "nobody"}));
  EXPECT_TRUE(
      Fails(WorldOfOne(
                "shape: {box: {}}, deformers: [{formula: {position: 'x, y'}}]"),
            {"three expressions"}));
  EXPECT_TRUE(Fails(WorldOfOne("shape: {box: {}}, patch: {}"),
                    {"cannot go with `shape`"}));
}

TEST(Stacks, ACageActsOnWhatTheDeformerBeforeItMade) {
  const std::string twisted =
      "shape: {box: {}}, deformers: [{twist: {degrees: 70}}";
  EXPECT_LT(
      WorstMiss(
          MeshWith(twisted + "]"),
          MeshWith(twisted + ", {cage: {shape: {box: {size: 3}}, deformers: "
                             "[{formula: {position: '0.1 * x, y + z, z'}}]}}]"),
          [](Vec3 p) { return Vec3{0.1F * p.x, p.y + p.z, p.z}; }),
      1e-5);
}

}  // namespace
}  // namespace kinema::test
