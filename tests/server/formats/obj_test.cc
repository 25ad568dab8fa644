#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "fmt/core.h"
#include "server/formats/polygon.h"
#include "tests/server/formats/models.h"

namespace kinema::formats {
namespace {

const std::string kSquare = "v 0 0 0\nv 1.5 0 0\nv 1.5 1 0\nv 0 1 0\n";

Mesh ReadMesh(const std::string& text) {
  return FirstMesh(Must(Read("a.obj", text)));
}

// A triangle of the material "m", with `mtl` as its library.
ModelFile ReadWithMtl(const std::string& mtl, MemoryFiles side = {}) {
  side.files["a.mtl"] = mtl;
  return Must(
      Read("a.obj", "mtllib a.mtl\nusemtl m\n" + kSquare + "f 1 2 3\n", side));
}

Material MaterialOfRun(const ModelFile& model, size_t run = 0) {
  return model.rig.parts.at(0).runs.at(run).material;
}

// Triangles that all face one way and sum to a polygon's area cover it exactly.
void ExpectCovered(const std::vector<Vec3>& corners, Vec3 normal, float area) {
  std::string text;
  std::string face = "f";
  for (size_t i = 0; i < corners.size(); ++i) {
    text +=
        fmt::format("v {} {} {}\n", corners[i].x, corners[i].y, corners[i].z);
    face += fmt::format(" {}", i + 1);
  }
  const ModelFile model = Must(Read("a.obj", text + face));
  const Mesh& mesh = FirstMesh(model);
  ASSERT_EQ(mesh.triangles.size(), corners.size() - 2);
  float sum = 0;
  for (size_t i = 0; i < mesh.triangles.size(); ++i) {
    const auto [a, b, c] = mesh.Corners(i);
    const float part = Dot(Cross(b - a, c - a), normal) / 2;
    EXPECT_GE(part, -1e-6F);
    sum += part;
  }
  EXPECT_NEAR(sum, area, 1e-4F * area);
  EXPECT_THAT(model.warnings, IsEmpty());
}

TEST(Obj, IsOneMeshWithTheFilesVertices) {
  const ModelFile model = Must(
      Read("in/tile.obj", kSquare + "v 7 8 9 0.5\no a\ng b\ns 1\nf 1 2 3 4"));
  EXPECT_THAT(JointNames(model), ElementsAre("tile"));
  EXPECT_EQ(FirstMesh(model).positions.at(4), (Vec3{7, 8, 9}));
  EXPECT_THAT(FirstMesh(model).triangles,
              ElementsAre(Triangle{0, 1, 2}, Triangle{0, 2, 3}));
  EXPECT_THAT(model.warnings, IsEmpty());
}

TEST(Obj, ResolvesNegativeIndicesAgainstTheCountSoFar) {
  const std::string block = kSquare + "vt 0 0\nf -3/-1 -2/-1 -1/-1\n";
  const Mesh mesh = ReadMesh(block + block + kSquare);
  EXPECT_THAT(mesh.triangles,
              ElementsAre(Triangle{1, 2, 3}, Triangle{5, 6, 7}));
  EXPECT_THAT(mesh.uv_indices,
              ElementsAre(Triangle{0, 0, 0}, Triangle{1, 1, 1}));
}

TEST(Obj, LetsFacesComeBeforeTheirVertices) {
  EXPECT_THAT(ReadMesh("f 1 2 4\n" + kSquare).triangles,
              ElementsAre(Triangle{0, 1, 3}));
}

TEST(Obj, IndexesNormalsAndUvsApartAndFillsTheirGaps) {
  const Mesh mesh =
      ReadMesh(kSquare +
               "vt 0.25 0.25 0\nvt 1\nvn 3 0 0\n"
               "f 1/2/1 2/1/1 3/1/1\nf 1//1 3//1 4//1\nf 3 2 1\n");
  EXPECT_THAT(mesh.uvs, ElementsAre(Vec2{0.25F, 0.75F}, Vec2{1, 1}, Vec2{}));
  EXPECT_THAT(mesh.uv_indices, ElementsAre(Triangle{1, 0, 0}, Triangle{2, 2, 2},
                                           Triangle{2, 2, 2}));
  EXPECT_THAT(mesh.normals, ElementsAre(Vec3{1, 0, 0}, Vec3{0, 0, -1}));
  EXPECT_EQ(mesh.normal_indices.at(2), (Triangle{1, 1, 1}));
}

TEST(Obj, ReadsVertexColoursAsFractionsOrBytes) {
  for (const char* color : {"1 0.5 0", "255 127.5 0"}) {
    const Mesh mesh = ReadMesh(fmt::format("v 0 0 0\nv 1 0 0 {}\n", color));
    EXPECT_NEAR(mesh.colors.at(0)[2], 1, 1e-6);
    EXPECT_NEAR(mesh.colors.at(1)[1], 0.214041, 1e-5);
  }
}

TEST(Obj, ANameMayEndInABackslash) {
  const ModelFile model =
      Must(Read("a.obj", "o C:\\models\\\n" + kSquare + "g a\\\nf 1 2 3\n"));
  EXPECT_EQ(FirstMesh(model).positions.size(), 4);
  EXPECT_THAT(FirstMesh(model).triangles, ElementsAre(Triangle{0, 1, 2}));
}

TEST(Obj, ContinuesALineOnlyAtAFinalBackslash) {
  MemoryFiles side;
  side.files["sub\\a.mtl"] = "newmtl a\\b\nKd 1 0 0\n";
  const ModelFile model = Must(Read(
      "a.obj",
      kSquare + "mtllib sub\\a.mtl\nusemtl a\\b\n# c:\\\nf 1 \\\r\n2\\\n 3\n",
      side));
  EXPECT_THAT(FirstMesh(model).triangles, ElementsAre(Triangle{0, 1, 2}));
  EXPECT_EQ(MaterialOfRun(model).color, (Color{1, 0, 0, 1}));
}

TEST(Obj, ReadsTheSameHoweverItWasSaved) {
  const std::string text = kSquare + "f 1 2 3 4 # a tile\n";
  const Mesh expected = ReadMesh(text);
  for (const auto& [way, bytes] : AsPeopleSaveIt(text)) {
    const ModelFile model = Must(Read("a.obj", bytes));
    EXPECT_EQ(FirstMesh(model).positions, expected.positions) << way;
    EXPECT_EQ(FirstMesh(model).triangles, expected.triangles) << way;
    EXPECT_THAT(model.warnings, IsEmpty()) << way;
  }
}

TEST(Obj, GivesTheLineAndTheCauseOfAFault) {
  const auto with = [](const char* line) {
    return Read("a.obj", kSquare + line);
  };
  EXPECT_TRUE(Fails(with("v 1 2"), {"a.obj:5", "3 numbers, not 2"}));
  EXPECT_TRUE(Fails(with("v 1 nan 2"), {"a.obj:5", "finite", "nan"}));
  EXPECT_TRUE(Fails(with("f 0 1 2"), {"a.obj:5", "start at 1"}));
  EXPECT_TRUE(
      Fails(with("f 1 2 5\n\ns 1"), {"a.obj:5", "no vertex 5", "has 4"}));
  EXPECT_TRUE(Fails(with("f 1 2 -5"), {"a.obj:5", "-5"}));
  EXPECT_TRUE(
      Fails(with("f 1/1 2/1 3/1"), {"a.obj:5", "texture coordinate 1"}));
  EXPECT_TRUE(Fails(with("f 1//1 2//1 3//1"), {"a.obj:5", "no normal 1"}));
  EXPECT_TRUE(Fails(with("f 1 2 4294967299"), {"a.obj:5", "4294967299"}));
  EXPECT_TRUE(Fails(Read("a.obj", "Not Found"), {"no vertices"}));
}

TEST(Obj, WarnsOfWhatItLeavesOut) {
  const ModelFile model = Must(
      Read("a.obj", kSquare + "f 1 2\nl 1 2\ncurv 0 1 1 2\nvn nan nan nan\n"
                              "usemtl lost\nf 1//1 2//1 3//1\n"));
  EXPECT_TRUE(Warns(model, {"a.obj:5", "fewer than 3 corners"}));
  EXPECT_TRUE(Warns(model, {"lines and points"}));
  EXPECT_TRUE(Warns(model, {"a.obj:7", "curv"}));
  EXPECT_TRUE(Warns(model, {"a.obj:8", "not finite"}));
  EXPECT_TRUE(Warns(model, {"lost", "not defined"}));
}

TEST(Obj, KeepsOnlyTheFirstWarnings) {
  std::string text = kSquare;
  for (int i = 0; i < 100; ++i) text += "f 1 2\n";
  const ModelFile model = Must(Read("a.obj", text));
  EXPECT_EQ(model.warnings.size(), 21);
  EXPECT_TRUE(Warns(model, {"80 more"}));
}

TEST(ObjPolygons, AreCoveredFromAnyFirstCornerInAnyPlane) {
  const std::vector<std::pair<std::vector<Vec2>, float>> shapes = {
      {{{0, 0}, {2, 1}, {4, 0}, {2, 3}}, 4},
      // A U with a corner in the middle of a straight edge.
      {{{0, 0}, {1, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}},
       7},
      // A square with a hole, joined to it by a slit.
      {{{0, 0},
        {3, 0},
        {3, 3},
        {0, 3},
        {0, 0},
        {1, 1},
        {1, 2},
        {2, 2},
        {2, 1},
        {1, 1}},
       8}};
  for (auto [outline, area] : shapes) {
    for (size_t start = 0; start < outline.size(); ++start) {
      std::ranges::rotate(outline, outline.begin() + 1);
      for (const Vec3 normal : {Vec3{0, 0, 1}, Vec3{0, -1, 0}, Vec3{-1, 0, 0},
                                Normalized(Vec3{1, 2, -3})}) {
        SCOPED_TRACE(testing::Message()
                     << area << " " << start << " " << normal);
        const auto [u, v] = Perpendiculars(normal);
        std::vector<Vec3> corners;
        for (const Vec2 point : outline)
          corners.push_back(u * point.x + v * point.y);
        ExpectCovered(corners, normal, area);
      }
    }
  }
}

std::vector<Vec3> RandomStar(int corners) {
  Random random(corners, 0, 0, 0);
  std::vector<Vec3> star;
  for (int i = 0; i < corners; ++i) {
    const float angle = 2 * kPi * i / corners;
    star.push_back(Vec3{std::cos(angle), std::sin(angle), 0} *
                   (0.1F + random.Uniform()));
  }
  return star;
}

TEST(ObjPolygons, AreCoveredHoweverJagged) {
  for (int corners = 4; corners < 80; ++corners) {
    const std::vector<Vec3> star = RandomStar(corners);
    float area = 0;
    for (int i = 0; i < corners; ++i) {
      area += Cross(star[i], star[(i + 1) % corners]).z / 2;
    }
    ExpectCovered(star, {0, 0, 1}, area);
  }
}

TEST(ObjPolygons, BecomeFansOnceTheEffortIsSpent) {
  Triangulator triangulator(1000);
  EXPECT_EQ(triangulator.Cut(RandomStar(500)).size(), 498);
  EXPECT_TRUE(triangulator.gave_up());
}

TEST(Mtl, GivesEachRunOfFacesItsMaterial) {
  MemoryFiles side;
  side.files["my paints.mtl"] = "newmtl Material #1\nKd 1 0 0\n";
  side.files["b.mtl"] = "newmtl grey\nKd 0.5\n";
  const ModelFile model = Must(Read("a.obj", kSquare + R"(
      mtllib my paints.mtl b.mtl
      f 1 2 3
      usemtl Material #1
      f 1 2 3 4
      usemtl Material #1
      f 1 2 3
      usemtl grey
      f 1 2 3)",
                                    side));
  const std::vector<TriangleRun>& runs = model.rig.parts[0].runs;
  ASSERT_EQ(runs.size(), 3);
  EXPECT_EQ(runs[1].count, 3);
  EXPECT_EQ(runs[0].material.color, Material{}.color);
  EXPECT_EQ(runs[1].material.color, (Color{1, 0, 0, 1}));
  EXPECT_EQ(runs[2].material.color, (Color{0.5F, 0.5F, 0.5F, 1}));
}

TEST(Mtl, PrefersOpacityAndRoughnessToTheirOlderForms) {
  const Material old = MaterialOfRun(ReadWithMtl("newmtl m\nTr 0.25\nNs 30\n"));
  EXPECT_EQ(old.color.a, 0.75F);
  EXPECT_EQ(old.alpha_mode, AlphaMode::kBlend);
  EXPECT_NEAR(old.roughness, 0.5, 1e-6);
  const Material both = MaterialOfRun(ReadWithMtl(
      "newmtl m\nd 1\nPr 0.125\nTr 1\nNs 30\nPm 1\nKe 0 1 0\nillum 2\n"));
  EXPECT_EQ(both.alpha_mode, AlphaMode::kOpaque);
  EXPECT_EQ(both.roughness, 0.125F);
  EXPECT_EQ(both.metallic, 1);
  EXPECT_EQ(both.emissive, (Color{0, 1, 0, 1}));
}

TEST(Mtl, ReadsTexturesAndTheirOptions) {
  MemoryFiles side;
  side.files = {{"my wood.png", Png()}, {"dents.jpg", Jpeg()}};
  const ModelFile model = ReadWithMtl(R"(newmtl m
      map_Kd -blendu off -s 2 4 1 -o 0.5 0.25 -clamp on my wood.png
      norm -bm 0.5 C:\art\dents.jpg)",
                                      side);
  ASSERT_THAT(model.warnings, IsEmpty());
  const Material material = MaterialOfRun(model);
  EXPECT_EQ(material.color, (Color{1, 1, 1, 1}));
  EXPECT_EQ(material.color_texture.image->data, Png());
  EXPECT_EQ(material.color_texture.wrap_v, Wrap::kClamp);
  EXPECT_THAT(material.color_texture.transform.value(),
              ElementsAre(Vec2{2, 0}, Vec2{0, 4}, Vec2{0.5F, -3.25F}));
  EXPECT_EQ(material.normal_texture.image->data, Jpeg());
  EXPECT_EQ(material.normal_texture.strength, 0.5F);
}

TEST(Mtl, FaultsAreWarnings) {
  const ModelFile model = ReadWithMtl("newmtl m\nKd red\nmap_Kd lost.png\n");
  EXPECT_TRUE(Warns(model, {"a.mtl:2", "Kd", "red"}));
  EXPECT_TRUE(Warns(model, {"a.mtl:3", "lost.png", "no such file"}));
  EXPECT_TRUE(Warns(Must(Read("a.obj", "mtllib lost.mtl\n" + kSquare)),
                    {"a.obj:1", "lost.mtl"}));
}

TEST(Mtl, AsksForAllItsImagesInOneRound) {
  MemoryFiles side;
  side.files["sub/a.mtl"] = "newmtl m\nmap_Kd a.png\nnewmtl n\nmap_Kd b.png\n";
  side.awaited = {"a.png", "b.png"};
  EXPECT_TRUE(absl::IsFailedPrecondition(
      Read("in/a.obj", "mtllib sub/a.mtl\n" + kSquare, side).status()));
  using testing::Pair;
  EXPECT_THAT(side.asked, ElementsAre(Pair("in/a.obj", "sub/a.mtl"),
                                      Pair("in/sub/a.mtl", "a.png"),
                                      Pair("in/sub/a.mtl", "b.png")));
}

// A client sends a texture only for a referrer that it knows by that name.
TEST(Mtl, IsAReferrerUnderTheNameThatItWasUploadedAs) {
  MemoryFiles side;
  side.files["./a.mtl"] = "newmtl m\nmap_Kd a.png\n";
  Must(Read("in/a.obj", "mtllib ./a.mtl\n" + kSquare, side));
  EXPECT_EQ(side.asked.at(1).first, "in/a.mtl");
}

TEST(Obj, TakesKeywordsInAnyCase) {
  MemoryFiles side;
  side.files = {{"a.mtl", "NEWMTL m\nMAP_KD -CLAMP ON a.png"},
                {"a.png", Png()}};
  const ModelFile model = Must(
      Read("a.obj",
           "MTLLIB a.mtl\nUseMtl m\nV 0 0 0\nV 2 0 0\nV 0 1 0\nF 1 2 3", side));
  EXPECT_THAT(model.warnings, IsEmpty());
  EXPECT_EQ(FirstMesh(model).positions.at(1), (Vec3{2, 0, 0}));
  EXPECT_THAT(FirstMesh(model).triangles, ElementsAre(Triangle{0, 1, 2}));
  EXPECT_EQ(MaterialOfRun(model).color_texture.wrap_u, Wrap::kClamp);
}

TEST(Obj, SaysWhatAFileReallyIs) {
  using std::string_view_literals::operator""sv;
  for (const auto& [bytes, what] :
       {std::pair{"\n\n<!DOCTYPE html>\n<html>"sv, "web page"},
        {"{\\rtf1\\ansi v 0 0 0}"sv, "rich text"},
        {"PK\3\4\0\0"sv, "zip"},
        {"\x1f\x8b\x08\0"sv, "gzip"},
        {"v\0 \0001\0.\0005\0"sv, "UTF-16 without"},
        {"\xff\xfe\0\0v\0\0\0"sv, "UTF-32"}}) {
    EXPECT_TRUE(Fails(Read("a.obj", bytes), {what}));
  }
}

}  // namespace
}  // namespace kinema::formats
