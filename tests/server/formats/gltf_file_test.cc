// Containers, side files, the node tree and what a whole file may ask for.

#include <string>

#include "fmt/core.h"
#include "tests/server/formats/gltf_builder.h"
#include "tests/server/formats/models.h"
#include "tests/support/files.h"

namespace kinema::formats {
namespace {

const std::vector<Vec3> kCorners = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

absl::StatusOr<ModelFile> ReadMembers(const std::string& members) {
  return Read("a.gltf", R"({"asset": {"version": "2.0"}, )" + members + "}");
}

TEST(ModelFile, GoesByTheSuffixInAnyCase) {
  const std::string glb = GltfBuilder().Corners().Glb(Showing());
  for (const char* name : {"a.glb", "A.GLB", "a.vrm", "binary.gltf"}) {
    EXPECT_EQ(FirstMesh(Must(Read(name, glb))).positions, kCorners) << name;
  }
  EXPECT_TRUE(Fails(Read("a.max", glb), {"must be a .gltf"}));
}

TEST(ModelFile, NamesAnEmptyFileAndAnLfsPointer) {
  EXPECT_TRUE(Fails(Read("a.obj", ""), {"empty"}));
  EXPECT_TRUE(Fails(Read("a.glb", "version https://git-lfs.example/spec/v1\n"),
                    {"git lfs pull"}));
}

TEST(GltfFile, ReadsABufferFromADataUri) {
  const GltfBuilder file = GltfBuilder().Corners();
  const std::string json = file.Json(Showing(), DataUri(file.buffer()));
  EXPECT_EQ(FirstMesh(Must(Read("a.gltf", json))).positions, kCorners);
  EXPECT_TRUE(Fails(Read("a.gltf", Replaced(json, "base64,", "base64,*")),
                    {"buffers[0]", "base64"}));
}

TEST(GltfFile, AsksForASideFileByItsUriAsWritten) {
  const GltfBuilder file = GltfBuilder().Corners();
  MemoryFiles side;
  side.files["my%20data/a.bin"] = file.buffer();
  const ModelFile model =
      Must(Read("in/a.gltf", file.Json(Showing(), "my%20data/a.bin"), side));
  EXPECT_EQ(FirstMesh(model).positions, kCorners);
  EXPECT_THAT(side.asked,
              ElementsAre(testing::Pair("in/a.gltf", "my%20data/a.bin")));
}

TEST(GltfFile, AsksForAllSideFilesInOneRound) {
  MemoryFiles side;
  side.awaited = {"a.bin", "b.bin", "c.png"};
  const auto model = Read("a.gltf", R"({"asset": {"version": "2.0"},
      "buffers": [{"uri": "a.bin", "byteLength": 4},
                  {"uri": "b.bin", "byteLength": 4}],
      "images": [{"uri": "c.png"}], "nodes": [{}]})",
                          side);
  EXPECT_TRUE(absl::IsFailedPrecondition(model.status()));
  EXPECT_EQ(side.asked.size(), 3);
}

TEST(GltfFile, NamesASideFileThatIsMissingOrShort) {
  const GltfBuilder file = GltfBuilder().Corners();
  const std::string json = file.Json(Showing(), "a.bin");
  EXPECT_TRUE(Fails(Read("a.gltf", json), {"buffers[0]", "a.bin", "no such"}));
  MemoryFiles side;
  side.files["a.bin"] = file.buffer().substr(0, 30);
  EXPECT_TRUE(
      Fails(Read("a.gltf", json, side), {"buffers[0]", "30 of its 36"}));
}

TEST(GltfFile, NeverOpensAFileItself) {
  const GltfBuilder file = GltfBuilder().Corners();
  const test::TemporaryFolder folder;
  const std::filesystem::path buffer = folder.Write("a.bin", file.buffer());
  const std::string name = (folder.path() / "a.gltf").string();
  for (const std::string& uri :
       {buffer.string(), "file://" + buffer.string(), std::string("a.bin"),
        std::filesystem::relative(buffer).string()}) {
    EXPECT_TRUE(Fails(Read(name, file.Json(Showing(), uri)), {"no such file"}))
        << uri;
  }
}

TEST(GltfFile, TakesJsonAsEditorsSaveIt) {
  const GltfBuilder file = GltfBuilder().Corners();
  const std::string json = file.Json(Showing(), DataUri(file.buffer()));
  for (const std::string& saved :
       {"\xef\xbb\xbf" + json, Replaced(json, "\n", "\r\n"),
        json + std::string(3, '\0'),
        Replaced(json, R"("count": 3)", R"("count": 3.0)"),
        Replaced(json, R"("mesh": 0)",
                 R"("mesh": 0, "skin": -1, "name": null)")}) {
    EXPECT_EQ(FirstMesh(Must(Read("a.gltf", saved))).positions, kCorners);
  }
  EXPECT_TRUE(Fails(Read("a.gltf", AsPeopleSaveIt(json).at("UTF-16 LE")),
                    {"save it as UTF-8"}));
}

TEST(GltfFile, GivesTheLineOfBadJson) {
  EXPECT_TRUE(Fails(ReadMembers("\n\n\"nodes\": [{},]"), {"line 3", "JSON"}));
  EXPECT_TRUE(Fails(ReadMembers("\n\"nodes\": [{\"scale\": [1e999, 1, 1]}]"),
                    {"line 2", "out of range", "1e999"}));
  EXPECT_TRUE(Fails(Read("a.gltf", R"({"asset": {)"), {"cut off"}));
}

TEST(GltfFile, GivesThePathOfABadField) {
  EXPECT_TRUE(Fails(ReadMembers(R"("nodes": [{}, {"scale": [1, 2]}])"),
                    {"nodes[1].scale", "3 numbers, not 2"}));
  EXPECT_TRUE(Fails(ReadMembers(R"("nodes": [{"scale": [1, 1e39, 1]}])"),
                    {"nodes[0].scale[1]", "float"}));
  EXPECT_TRUE(Fails(ReadMembers(R"("nodes": [{"mesh": 4}])"),
                    {"nodes[0].mesh", "no meshes[4]"}));
  EXPECT_TRUE(Fails(ReadMembers(R"("nodes": [{"name": 4}])"),
                    {"nodes[0].name", "string"}));
  EXPECT_TRUE(Fails(ReadMembers(R"("nodes": [{}], "skins": [{}])"),
                    {"skins[0].joints", "missing"}));
}

TEST(GltfFile, RefusesOtherVersions) {
  EXPECT_TRUE(Fails(Read("a.gltf", R"({"nodes": []})"), {"not glTF"}));
  EXPECT_TRUE(Fails(Read("a.gltf", R"({"asset": {"version": "1.0"}})"),
                    {"1.0", "export it as glTF 2.0"}));
  const std::string later = R"({"asset": {"version": "2.1"}, "nodes": [{}]})";
  EXPECT_TRUE(Read("a.gltf", later).ok());
  EXPECT_TRUE(Fails(Read("a.gltf", Replaced(later, "\"2.1\"",
                                            R"("2.1", "minVersion": "2.1")")),
                    {"needs glTF \"2.1\""}));
  std::string glb = GltfBuilder().Corners().Glb(Showing());
  glb[4] = 1;
  EXPECT_TRUE(Fails(Read("a.glb", glb), {"GLB version 1"}));
}

TEST(GltfFile, RefusesOnlyTheExtensionsThatItCannotDoWithout) {
  const auto requiring = [](const std::string& name) {
    return ReadMembers(R"("nodes": [{}], "extensionsRequired": [")" + name +
                       "\"]");
  };
  EXPECT_THAT(Must(requiring("KHR_mesh_quantization")).warnings, IsEmpty());
  EXPECT_TRUE(Warns(Must(requiring("KHR_materials_sheen")), {"sheen"}));
  EXPECT_TRUE(Fails(requiring("KHR_draco_mesh_compression"),
                    {"extensionsRequired", "without compression"}));
  EXPECT_TRUE(Fails(requiring("ACME_magic"), {"ACME_magic"}));
}

TEST(GltfFile, SurvivesDeepNesting) {
  constexpr size_t kDepth = 100'000;
  const std::string deep = std::string(kDepth, '[') + std::string(kDepth, ']');
  EXPECT_TRUE(ReadMembers(R"("nodes": [{"extras": )" + deep + "}]").ok());
  EXPECT_TRUE(Fails(ReadMembers(R"("nodes": )" + deep), {"nodes[0]"}));
}

TEST(GltfFile, RefusesCountsOutOfProportionToItsSize) {
  const auto model =
      GltfBuilder()
          .Accessor(R"("type": "VEC3", "componentType": 5126, "count": 2e9)")
          .Read(Showing());
  EXPECT_TRUE(absl::IsResourceExhausted(model.status()));
  EXPECT_TRUE(Fails(model, {"POSITION", "accessors[0]", "MiB of memory"}));
}

TEST(GltfFile, CountsAMeshOnceForEachNodeThatShowsIt) {
  std::string nodes = R"("nodes": [)";
  for (int i = 0; i < 700; ++i) nodes += R"({"mesh": 0}, )";
  EXPECT_TRUE(Fails(
      GltfBuilder()
          .Accessor(R"("type": "VEC3", "componentType": 5126, "count": 30000)")
          .Read(Replaced(Showing(), R"("nodes": [)", nodes)),
      {"more than 20000000 vertices"}));
}

TEST(GltfNodes, ComeAfterTheirParentsUnderUniqueNames) {
  const ModelFile model = Must(ReadMembers(R"("nodes": [
      {"name": "twin"}, {}, {"name": "root", "children": [3, 1]},
      {"name": "twin", "children": [0]}, {"name": "#1"}])"));
  EXPECT_THAT(JointNames(model),
              ElementsAre("root", "twin#3", "twin#0", "#1#1", "#1"));
  EXPECT_THAT(model.rig.skeleton.parents,
              ElementsAre(kNoJoint, 0, 1, 0, kNoJoint));
}

TEST(GltfNodes, AreThoseOfTheDefaultScene) {
  const std::string members = R"("nodes": [{"name": "a"}, {"name": "b"}],
      "scenes": [{"nodes": [0]}, {"nodes": [1]}])";
  EXPECT_THAT(JointNames(Must(ReadMembers(members))), ElementsAre("a"));
  EXPECT_THAT(JointNames(Must(ReadMembers(members + R"(, "scene": 1)"))),
              ElementsAre("b"));
}

TEST(GltfNodes, TakeAMatrixOrItsParts) {
  const ModelFile model = Must(ReadMembers(R"("nodes": [
      {"translation": [1, 2, 3], "rotation": [0, 0, 2, 2], "scale": [2, 3, 4]},
      {"matrix": [0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 1, 2, 3, 1]},
      {"matrix": [1, 0, 0, 0, 0, -2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]},
      {"matrix": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 0, 0, 1]}])"));
  const auto moved = [&](int joint) {
    return ToAffine(model.rig.skeleton.rest[joint]).Point({1, 1, 1});
  };
  EXPECT_TRUE(Near(moved(0), {-2, 4, 7}, 1e-5F));
  EXPECT_TRUE(Near(moved(1), {-2, 4, 7}, 1e-5F));
  EXPECT_TRUE(Near(moved(2), {1, -2, 1}, 1e-5F));
  EXPECT_TRUE(Near(moved(3), {5, 0, 0}, 1e-5F));
  EXPECT_THAT(model.warnings, IsEmpty());
  EXPECT_TRUE(Warns(Must(ReadMembers(R"("nodes": [
      {"matrix": [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}])")),
                    {"a.gltf", "shear"}));
}

TEST(GltfNodes, MustFormTrees) {
  EXPECT_TRUE(Fails(
      ReadMembers(R"("nodes": [{}, {"children": [2]}, {"children": [1]}])"),
      {"nodes[1]", "cycle"}));
  EXPECT_TRUE(Fails(
      ReadMembers(R"("nodes": [{"children": [2]}, {"children": [2]}, {}])"),
      {"nodes[2]", "both nodes[0] and nodes[1]"}));
  EXPECT_TRUE(Fails(ReadMembers(R"("nodes": [])"), {"no nodes"}));
}

TEST(GltfNodes, MayFormALongChain) {
  constexpr int kLast = 10'000;
  std::string nodes = R"("nodes": [)";
  for (int i = 1; i <= kLast; ++i) {
    nodes += fmt::format(R"({{"children": [{}]}},)", i);
  }
  EXPECT_EQ(Must(ReadMembers(nodes + "{}]")).rig.skeleton.parents.at(kLast),
            kLast - 1);
}

}  // namespace
}  // namespace kinema::formats
