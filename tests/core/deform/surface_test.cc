#include "tests/core/deform/shaped.h"
#include "tests/support/files.h"

namespace kinema::test {
namespace {

Mesh SubdividedCube(const std::string& rules) {
  return MeshWith("shape: {box: {size: 2}}, deformers: [{subdivide: {" + rules +
                  "}}]");
}

bool HasVertexAt(const Mesh& mesh, Vec3 place) {
  return std::ranges::any_of(mesh.positions, [&](Vec3 point) {
    return Distance(point, place) < 1e-5F;
  });
}

TEST(Subdivision, ACubeFollowsCatmullAndClarksRules) {
  const Mesh once = SubdividedCube("levels: 1");
  EXPECT_EQ(once.triangles.size(), 48);
  for (const Vec3 place :
       {Vec3{0, 1, 0}, {0.75F, 0.75F, 0}, Vec3::All(5.0F / 9)})
    EXPECT_TRUE(HasVertexAt(once, place)) << place;
  EXPECT_TRUE(IsClosed(SubdividedCube("levels: 3")));
}

TEST(Subdivision, ATetrahedronFollowsLoopsRules) {
  const Mesh once = MeshWith(
      "shape: {hull: {points: [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, "
      "1]]}}, deformers: [{subdivide: {scheme: loop, levels: 1}}]");
  EXPECT_EQ(once.triangles.size(), 16);
  EXPECT_TRUE(HasVertexAt(once, Vec3::All(0.25F)));
  EXPECT_TRUE(HasVertexAt(once, {0.5F, 0, 0}));
}

TEST(Subdivision, CreasesAndBoundariesStay) {
  EXPECT_NEAR(EnclosedVolume(SubdividedCube("crease_degrees: 45")), 8, 1e-5);
  EXPECT_TRUE(
      HasVertexAt(SubdividedCube("creases: [{vertices: [7]}]"), Vec3::All(1)));
  // The rim of the top is then a cubic B-spline in its plane.
  const Mesh capped =
      SubdividedCube("levels: 1, creases: [{vertices: [2, 3, 7, 6, 2]}]");
  EXPECT_TRUE(HasVertexAt(capped, {0.75F, 1, 0.75F}) &&
              HasVertexAt(capped, {1, 1, 0}));
  const float soft = EnclosedVolume(SubdividedCube(
      "levels: 3, creases: [{vertices: [2, 3, 7, 6, 2], sharpness: 0.5}]"));
  EXPECT_GT(soft, EnclosedVolume(SubdividedCube("levels: 3")) + 0.1);
  EXPECT_LT(soft, EnclosedVolume(SubdividedCube(
                      "levels: 3, creases: [{vertices: [2, 3, 7, 6, 2]}]")) -
                      0.1);
  EXPECT_TRUE(
      HasVertexAt(MeshWith("shape: {grid: {}}, deformers: [{subdivide: {}}]"),
                  {0.5F, 0, 0.5F}));
  EXPECT_TRUE(HasVertexAt(MeshWith("shape: {grid: {}}, deformers: [{subdivide: "
                                   "{levels: 1, round_corners: true}}]"),
                          {0.375F, 0, 0.375F}));
}

TEST(Subdivision, TextureCoordinatesStayWithTheSurface) {
  const Mesh sheet =
      MeshWith("shape: {grid: {resolution: 4}}, deformers: [{subdivide: {}}]");
  for (size_t corner = 0; corner < 3 * sheet.triangles.size(); ++corner) {
    const Vec2 uv = sheet.uvs[sheet.uv_indices[corner / 3][corner % 3]];
    ASSERT_TRUE(Near(sheet.positions[sheet.triangles[corner / 3][corner % 3]],
                     {uv.x - 0.5F, 0, uv.y - 0.5F}, 1e-5));
  }
}

TEST(Subdivision, FollowsItsControlMesh) {
  TestWorld scene = Must(
      WorldOfOne("shape: {box: {size: 2}}, deformers: [{subdivide: {}}], "
                 "tracks: [{property: shape.box.size.y, formula: 2 + 4 * t}]"));
  const Mesh before = DrawnMesh(scene);
  scene.Step(60);
  EXPECT_LT(WorstMiss(before, DrawnMesh(scene),
                      [](Vec3 p) { return p * Vec3{1, 3, 1}; }),
            1e-5);
}

TEST(Subdivision, RefusesWhatWouldRunAwayOrIsNoEdge) {
  EXPECT_TRUE(Fails(
      WorldOfOne("shape: {box: {}}, deformers: [{subdivide: {levels: 12}}]"),
      {"subdivide.levels", "faces"}));
  EXPECT_TRUE(Fails(WorldOfOne("shape: {box: {}}, deformers: [{subdivide: "
                               "{creases: [{vertices: [0, 7]}]}}]"),
                    {"no edge joins vertices 0 and 7"}));
}

TEST(Subdivision, SpotsControlMeshGivesItsAuthorsQuads) {
  const std::filesystem::path folder = ReferenceFolder();
  if (folder.empty()) GTEST_SKIP() << "KINEMA_REFERENCE_DIR is not set";
  const auto spot = [&](const std::string& name, const std::string& rest) {
    return MeshWith(
        "shape: {mesh: {file: spot.obj}}" + rest,
        {{"spot.obj", ReadFile(folder / "data/obj" / name).value_or("")}});
  };
  const Mesh ours = spot("spot_control_mesh.obj",
                         ", deformers: [{subdivide: {}}]"),
             theirs = spot("spot_quadrangulated.obj", "");
  EXPECT_EQ(ours.positions.size(), theirs.positions.size());
  EXPECT_EQ(ours.triangles.size(), theirs.triangles.size());
  for (const Vec3 point : theirs.positions)
    ASSERT_TRUE(HasVertexAt(ours, point)) << point << SurfaceGap(ours, theirs);
}

TEST(Patches, ABezierPatchIsBernsteinsSum) {
  const Mesh patch =
      MeshWith("patch: {basis: bezier, moves: [{points: [5], by: [0, 1, 0]}]}");
  const auto truth = [](Vec3 p) {
    const auto second = [](float t) { return 3 * t * (1 - t) * (1 - t); };
    return Vec3{p.x, second(p.x + 0.5F) * second(p.z + 0.5F), p.z};
  };
  EXPECT_LT(WorstMiss(MeshWith("patch: {basis: bezier}"), patch, truth), 1e-6);
  EXPECT_GT(patch.normals[0].y, 0.5);
}

TEST(Patches, ABSplinePointActsWithinTwoSpans) {
  const Mesh patch = MeshWith(
      "patch: {size: 6, resolution: 7, moves: [{points: [24], by: [0, 9, "
      "0]}]}");
  EXPECT_TRUE(HasVertexAt(patch, {0, 4, 0}) && HasVertexAt(patch, {1, 1, 0}) &&
              HasVertexAt(patch, {1, 0.25F, 1}) &&
              HasVertexAt(patch, {2, 0, 0}));
}

TEST(Patches, DetailIsLocalAndRidesOnTheCoarserSurface) {
  const std::string detail =
      "size: 3, details: [{level: 2, point: [6, 6], offset: [0, 0.3, 0]}]";
  const Mesh flat = MeshWith("patch: {" + detail + "}");
  EXPECT_TRUE(HasVertexAt(flat, {0, 0.3F, 0}) &&
              HasVertexAt(flat, {0.5F, 0, 0}));
  EXPECT_LT(
      WorstMiss(flat,
                MeshWith("patch: {" + detail +
                         ", deformers: [{formula: {position: '-y, x, z'}}]}"),
                [](Vec3 p) { return Vec3{-p.y, p.x, p.z}; }),
      1e-5);
}

}  // namespace
}  // namespace kinema::test
