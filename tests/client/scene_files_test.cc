#include "client/sdk/scene_files.h"

#include <sys/stat.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "proto/wire/asset_names.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"

namespace kinema::sdk {
namespace {

using test::Fails;
using test::Must;

v1::MissingAsset Missing(const std::string& written_as,
                         const std::string& referrer = "") {
  v1::MissingAsset asset;
  asset.set_name(wire::ResolveAssetName(referrer, written_as));
  asset.set_written_as(written_as);
  asset.set_referrer(referrer);
  return asset;
}

class SceneFilesTest : public testing::Test {
 protected:
  v1::SceneSource Open(const std::string& name, const std::string& bytes) {
    return Must(files_.OpenScene(folder_.Write(name, bytes)));
  }

  bool Refuses(const v1::MissingAsset& asset) {
    return absl::IsPermissionDenied(files_.Read(asset).status());
  }

  test::TemporaryFolder folder_;
  SceneFiles files_;
};

TEST_F(SceneFilesTest, GivesWhatTheSceneNamesFromItsFolder) {
  folder_.Write("models/a.glb", "bytes");
  const v1::SceneSource source =
      Open("scenes/s.yaml", "[{file: ../models/a.glb}, {file: lost.obj}]");
  EXPECT_TRUE(source.text().name().ends_with("scenes/s.yaml"));
  EXPECT_EQ(Must(files_.Read(Missing("../models/a.glb"))), "bytes");
  EXPECT_EQ(Must(files_.Read(Missing("lost.obj"))), std::nullopt);
}

TEST_F(SceneFilesTest, ConvertsAndTellsOfOnlyWhatItMayGive) {
  std::vector<std::string> heard;
  files_ = SceneFiles({.convert =
                           [](const std::filesystem::path& path) {
                             return "from " + path.filename().string();
                           },
                       .on_read =
                           [&](const std::filesystem::path& path) {
                             heard.push_back(path.filename().string());
                           }});
  for (const char* name : {"a.FBX", "b.stl", "unnamed.dae"}) {
    folder_.Write(name, "bytes");
  }
  Open("s.yaml", "[a.FBX, b.stl, lost.ply]");
  EXPECT_EQ(Must(files_.Read(Missing("a.FBX"))), "from a.FBX");
  EXPECT_EQ(Must(files_.Read(Missing("b.stl"))), "bytes");
  EXPECT_EQ(Must(files_.Read(Missing("lost.ply"))), std::nullopt);
  EXPECT_TRUE(Refuses(Missing("unnamed.dae")));
  EXPECT_EQ(heard,
            (std::vector<std::string>{"s.yaml", "a.FBX", "b.stl", "lost.ply"}));
}

TEST_F(SceneFilesTest, GivesARobotsMeshesOnlyFromAroundItsFile) {
  Open("s.yaml", "[bot/urdf/r.urdf]");
  folder_.Write("bot/urdf/r.urdf",
                "<mesh filename='package://bot/a&amp;b.stl'/>");
  Must(files_.Read(Missing("bot/urdf/r.urdf")));
  v1::MissingAsset asset = Missing("package://bot/a&b.stl", "bot/urdf/r.urdf");
  for (const char* name : {"other/a&b.stl", "bot/c.stl"}) {
    folder_.Write(name, "private");
    asset.set_name(name);
    EXPECT_TRUE(Refuses(asset)) << name;
  }
  folder_.Write("bot/a&b.stl", "bytes");
  asset.set_name("bot/a&b.stl");
  EXPECT_EQ(Must(files_.Read(asset)), "bytes");
}

TEST_F(SceneFilesTest, RefusesWhatIsNotNamedAsAWhole) {
  Open("s.yaml", "[in/a.png, ab.png, c.png.old, d.png/e.png]");
  for (const char* name :
       {"other.png", "a.png", "n/a.png", "b.png", "c.png", "d.png", ".png"}) {
    folder_.Write(name, "private");
    EXPECT_TRUE(Refuses(Missing(name))) << name;
  }
}

TEST_F(SceneFilesTest, RefusesOtherTypesAndAbsolutePathsEvenIfNamed) {
  const std::string absolute = folder_.Write("a.png", "private");
  Open("s.yaml", "[notes.txt, keys.json, b.yaml, " + absolute + "]");
  for (const char* name : {"notes.txt", "keys.json", "b.yaml"}) {
    folder_.Write(name, "private");
    EXPECT_TRUE(Refuses(Missing(name))) << name;
  }
  EXPECT_TRUE(Refuses(Missing(absolute)));
  EXPECT_TRUE(Refuses(v1::MissingAsset()));
}

TEST_F(SceneFilesTest, RefusesANameThatIsNotWhatTheTextResolvesTo) {
  folder_.Write("private.png", "private");
  Open("s.yaml", "texture: a.png");
  v1::MissingAsset asset = Missing("a.png");
  asset.set_name("private.png");
  EXPECT_TRUE(Refuses(asset));
}

TEST_F(SceneFilesTest, AFileMayNameOthersOnlyOnceItHasBeenSent) {
  folder_.Write("m/a.gltf", R"({"uri": "a%20b.bin"})");
  folder_.Write("m/a b.bin", "mentions c.png");
  Open("s.yaml", "file: m/a.gltf");
  EXPECT_TRUE(Refuses(Missing("a%20b.bin", "m/a.gltf")));
  Must(files_.Read(Missing("m/a.gltf")));
  EXPECT_EQ(Must(files_.Read(Missing("a%20b.bin", "m/a.gltf"))),
            "mentions c.png");
  EXPECT_TRUE(Refuses(Missing("c.png", "m/a b.bin")));
}

TEST_F(SceneFilesTest, OnlyTheJsonOfAGlbNamesFiles) {
  const std::string header("glTF\2\0\0\0\0\0\0\0\x0c\0\0\0JSON", 20);
  EXPECT_EQ(Open("a.glb", header + R"({"":"a.png"} b.png)").file(), "a.glb");
  Must(files_.Read(Missing("a.glb")));
  EXPECT_FALSE(Refuses(Missing("a.png", "a.glb")));
  EXPECT_TRUE(Refuses(Missing("b.png", "a.glb")));
}

TEST_F(SceneFilesTest, AMaterialsTextureMayBeSoughtBesideIt) {
  folder_.Write("a.mtl", "map_Kd C:\\art\\textures\\wood.png");
  folder_.Write("wood.png", "grain");
  Open("a.obj", "mtllib a.mtl");
  Must(files_.Read(Missing("a.obj")));
  Must(files_.Read(Missing("a.mtl", "a.obj")));
  EXPECT_EQ(Must(files_.Read(Missing("wood.png", "a.mtl"))), "grain");
}

TEST_F(SceneFilesTest, KnowsANameHoweverItIsSpelt) {
  const std::vector<std::pair<std::string, std::string>> spellings = {
      {R"("a\/caf\u00e9.glb")", "a/caf\u00e9.glb"},
      {R"("\ud83e\udd8a.glb")", "\U0001F98A.glb"},
      {R"("\U0001F98A.glb")", "\U0001F98A.glb"},
      {R"("caf\xe9.glb")", "caf\u00e9.glb"},
      {R"("caf\303\251.glb")", "caf\u00e9.glb"},
      {"caf\xE9.glb", "caf\u00e9.glb"},
      {R"("a\\b.glb")", "a\\b.glb"},
      {"'caf&#233;&#x1F98A;&quot;.stl'", "caf\u00e9\U0001F98A\".stl"},
      {"mtllib\u00a0a\u00a0b.mtl", "a b.mtl"},
      {"mtllib\xA0z.mtl", "z.mtl"},
      {std::string("\xFE\xFF\0 \0z\0.\0o\0b\0j\x1A", 15), "z.obj"},
      {"'it''s.glb'", "it's.glb"},
      {"file: long\n    name.glb", "long name.glb"},
      {"\"long\\\n    name.glb\"", "longname.glb"},
      {std::string("\xFE\xFF\0 \0\xE9\0.\0o\0b\0j", 14), "\u00e9.obj"}};
  for (const auto& [text, name] : spellings) {
    files_ = SceneFiles();
    files_.Allow(text, folder_.path());
    EXPECT_TRUE(files_.Read(Missing(name)).ok()) << text;
    EXPECT_TRUE(Refuses(Missing("x" + name))) << text;
  }
}

TEST_F(SceneFilesTest, FindsAFileInAnotherLetterCaseIfOnlyOneFits) {
  for (const char* name : {"Art/WOOD.png", "a.png", "A.png"})
    folder_.Write(name, name);
  Open("s.yaml", "[art/Wood.PNG, a.png, A.PNG]");
  EXPECT_EQ(Must(files_.Read(Missing("art/Wood.PNG"))), "Art/WOOD.png");
  EXPECT_EQ(Must(files_.Read(Missing("a.png"))), "a.png");
  EXPECT_EQ(Must(files_.Read(Missing("A.PNG"))), std::nullopt);
}

TEST_F(SceneFilesTest, APipeOrAFolderIsNoFile) {
  ASSERT_EQ(mkfifo((folder_.path() / "pipe.bin").c_str(), 0600), 0);
  folder_.Write("folder.bin/a", "");
  Open("s.yaml", "[pipe.bin, folder.bin]");
  EXPECT_EQ(Must(files_.Read(Missing("pipe.bin"))), std::nullopt);
  EXPECT_EQ(Must(files_.Read(Missing("folder.bin"))), std::nullopt);
}

TEST_F(SceneFilesTest, OneNameForTwoFilesIsAnError) {
  for (const std::string folder : {"a/", "b/"}) {
    folder_.Write(folder + "m.obj", folder);
    Must(files_.OpenNodes(folder_.Write(folder + "n.yaml", "file: m.obj")));
  }
  EXPECT_TRUE(Fails(files_.Read(Missing("m.obj")), {"a/m.obj", "b/m.obj"}));
}

TEST(IsSendable, TakesOnlyUtf8) {
  EXPECT_TRUE(IsSendable(std::string(5000, 'a') + "\u00e9\U0001F98A"));
  for (const char* text :
       {"\xE9", "\xC3", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    EXPECT_FALSE(IsSendable(std::string(5000, 'a') + text));
  }
}

}  // namespace
}  // namespace kinema::sdk
