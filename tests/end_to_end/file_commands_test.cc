// `run` and `check`, mostly on private servers.

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <string>

#include "tests/end_to_end/kinema_fixture.h"

namespace kinema::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::StartsWith;

constexpr const char* kTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

class FileCommands : public KinemaTest {
 protected:
  std::vector<int> StepsPrinted(Words options) const {
    options.insert(options.begin(), {"run", "scene.yaml", "--json"});
    std::vector<int> steps;
    for (const Json& frame : JsonLines(Output(options))) {
      steps.push_back(frame.at("step"));
    }
    return steps;
  }

  // A triangle whose corners are in `buffer`, which the file calls `uri`.
  void WriteGltf(const std::string& name, const std::string& uri,
                 const std::string& buffer) const {
    const std::array<float, 9> corners = {0, 0, 0, 2, 0, 0, 0, 3, 0};
    Write(buffer,
          {reinterpret_cast<const char*>(corners.data()), sizeof(corners)});
    Write(name, R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
      "nodes": [{"name": "tri", "mesh": 0, "translation": [0, 0, 5]}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3,
                     "type": "VEC3", "min": [0, 0, 0], "max": [2, 3, 0]}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}],
      "buffers": [{"byteLength": 36, "uri": ")" +
                    uri + "\"}]}");
  }
};

TEST_F(FileCommands, RunPrintsTheLastFrameAndNothingElse) {
  const Outcome run = Kinema({"run", "scene.yaml", "--time", "0.5", "--json"});
  ASSERT_EQ(run.status, 0) << run;
  EXPECT_EQ(run.errors, "");
  const Json frame = Json::parse(run.output);
  EXPECT_EQ(frame.at("step"), 30);
  EXPECT_EQ(frame.at("time"), 0.5);
  EXPECT_THAT(frame.at("hash").get<std::string>(),
              MatchesRegex("[0-9a-f]{16}"));
  EXPECT_GT(frame.at("compute_seconds"), 0);
  const Json& nodes = frame.at("nodes");
  EXPECT_EQ(nodes.at("pea"), Json::parse(R"({"position": [0.5, 1, 0],
                                             "rotation": [0, 0, 0, 1]})"));
  EXPECT_EQ(nodes.at("spray").at("points").size(), 60);
  EXPECT_EQ(nodes.at("spray").at("signals").at("count"), 60);
  EXPECT_TRUE(LeftNoFiles());
}

TEST_F(FileCommands, RunPrintsATableForPeople) {
  const std::string table = Output({"run", "scene.yaml"});
  EXPECT_THAT(table, StartsWith("step 60 (1 s), hash "));
  EXPECT_THAT(table, HasSubstr("\npea    [1, 1, 0]  [0, 0, 0, 1]\n"));
  EXPECT_THAT(table, HasSubstr("120 points"));
}

TEST_F(FileCommands, TimesRoundToTheNearestStep) {
  EXPECT_THAT(StepsPrinted({"--steps", "0"}), ElementsAre(0));
  EXPECT_THAT(StepsPrinted({"--time", "0.11"}), ElementsAre(7));
  EXPECT_THAT(StepsPrinted({"--time", "0.105"}), ElementsAre(6));
  EXPECT_THAT(StepsPrinted({"--time", "1", "--every", "0.5"}),
              ElementsAre(0, 30, 60));
  EXPECT_THAT(StepsPrinted({"--steps", "20", "--every", "0.11"}),
              ElementsAre(0, 7, 14));
  EXPECT_THAT(StepsPrinted({"--steps", "2", "--every", "0.001"}),
              ElementsAre(0, 1, 2));
  EXPECT_THAT(StepsPrinted({"--steps", "2", "--every", "9"}), ElementsAre(0));
  EXPECT_THAT(StepsPrinted({"--time", "2", "--set", "rate=12.5"}),
              ElementsAre(25));
  EXPECT_TRUE(
      Refused(Kinema({"run", "scene.yaml", "--time", "1e300"}), 1, {"2^53"}));
}

TEST_F(FileCommands, TheHashFollowsTheSceneAndNotTheWayItIsRun) {
  const Json hash = Frame({"run", "scene.yaml", "--threads", "1"}).at("hash");
  EXPECT_EQ(Frame({"run", "scene.yaml", "--threads", "4"}).at("hash"), hash);
  EXPECT_EQ(JsonLines(Output({"run", "scene.yaml", "--every=0.1", "--json"}))
                .back()
                .at("hash"),
            hash);
  EXPECT_NE(Frame({"run", "scene.yaml", "--set", "seed=1"}).at("hash"), hash);
  StartServer();
  EXPECT_EQ(Frame({"run", "scene.yaml"}).at("hash"), hash);
  EXPECT_THAT(Sessions(), testing::IsEmpty());
}

TEST_F(FileCommands, OverridesApplyInOrderAndMayNameFiles) {
  Write("scenes/empty.yaml", "nodes: [{name: a}]");
  Write("scenes/tri.obj", kTriangle);
  const Json node =
      Frame({"run", "--set", "a.position=[1, 2, 3]", "scenes/empty.yaml",
             "--set", "a.position.y=7", "--set", "a.shape.mesh.file=tri.obj"})
          .at("nodes")
          .at("a");
  EXPECT_EQ(node.at("points"), Json::parse("[[1,7,3], [2,7,3], [1,8,3]]"));
}

TEST_F(FileCommands, JointsAndCopiesAreInWorldSpace) {
  Write("arm.yaml", R"(nodes:
  - {name: stretch, scale: [2, 1, 1]}
  - name: turned
    position: [0, 0, 1]
    rotation: {euler_degrees: [0, 0, 90]}
    scale: 3
    skeleton: &arm {joints: [{name: top}, {name: tip, parent: top, offset: [1, 0, 0]}]}
  - {name: sheared, parent: stretch, rotation: {euler_degrees: [0, 0, 60]}, skeleton: *arm}
  - name: pegs
    position: [0, 1, 0]
    shape: {sphere: {}}
    copies: {count: [2, 1, 1], spacing: 4}
)");
  const Json nodes = Frame({"run", "arm.yaml", "--steps=0"}).at("nodes");
  EXPECT_TRUE(Near(nodes.at("turned").at("joints").at("tip"), {0, 3, 1}));
  EXPECT_TRUE(
      Near(nodes.at("sheared").at("joints").at("tip"), {1, 0.866025, 0}));
  EXPECT_EQ(nodes.at("pegs").at("points"), Json::parse("[[0,1,0], [4,1,0]]"));
}

TEST_F(FileCommands, ABareBvhFilePlays) {
  Write("takes/slide.v2.bvh", R"(HIERARCHY
ROOT Hips { OFFSET 0 0 0 CHANNELS 3 Xposition Yposition Zposition
  JOINT Head { OFFSET 0 2 0 CHANNELS 3 Zrotation Xrotation Yrotation
    End Site { OFFSET 0 1 0 } } }
MOTION
Frames: 2
Frame Time: 1
0 0 0 0 0 0
8 0 0 0 0 0
)");
  const Json frame = Frame({"run", "takes/slide.v2.bvh", "--time", "0.25"});
  EXPECT_EQ(frame.at("nodes").at("slide.v2").at("joints"),
            Json::parse(R"({"Hips": [2, 0, 0], "Head": [2, 2, 0]})"));
}

TEST_F(FileCommands, SideFilesAreFoundFromTheFileThatNamesThem) {
  WriteGltf("models/tri.gltf", R"(..\/data\/caf\u00e9%20one.bin)",
            "data/caf\u00e9 one.bin");
  Write("scenes/a.yaml",
        "nodes: [{name: tri, model: {file: ../models/tri.gltf}}]");
  for (const char* file : {"models/tri.gltf", "scenes/a.yaml"}) {
    EXPECT_EQ(Frame({"run", file}).at("nodes").at("tri").at("points"),
              Json::parse("[[0,0,5], [2,0,5], [0,3,5]]"))
        << file;
  }
}

TEST_F(FileCommands, AMissingSideFileIsAnErrorOnlyIfItIsNeeded) {
  WriteGltf("tri.gltf", "gone.bin", "other.bin");
  EXPECT_TRUE(Refused(Kinema({"check", "tri.gltf"}), 1,
                      {"tri.gltf", "no file \"gone.bin\""}));
  Write("tri.obj", std::string("mtllib gone.mtl\n") + kTriangle);
  const Outcome check = Kinema({"check", "tri.obj"});
  EXPECT_EQ(check.status, 0);
  EXPECT_EQ(check.output, "tri.obj: ok, 1 node, 1 warning\n");
  EXPECT_THAT(check.errors, MatchesRegex("kinema: warning: .*gone.mtl.*"));
}

TEST_F(FileCommands, AModelCannotPointAtAnAbsolutePath) {
  WriteGltf("tri.gltf", folder_.path() / "there.bin", "there.bin");
  EXPECT_TRUE(Refused(Kinema({"run", "tri.gltf"}), 1, {"absolute path"}));
}

TEST_F(FileCommands, ScenesComeInAnyEncodingOrFromStandardInput) {
  const std::string scene = "nodes: [{name: a, model: {file: tri.obj}}]\n";
  Write("tri.obj", kTriangle);
  std::string wide = "\xFF\xFE";
  for (const char c : scene) wide += {c, '\0'};
  Write("wide.yaml", wide);
  Write("latin.yaml", "# caf\xE9\n" + scene);
  Write("text.txtpb", "nodes {name: 'a' model {file: 'tri.obj'}}");
  launch_.input = scene;
  for (const char* file : {"wide.yaml", "latin.yaml", "text.txtpb", "-"}) {
    EXPECT_EQ(Frame({"run", file}).at("nodes").at("a").at("points").size(), 3)
        << file;
  }
}

TEST_F(FileCommands, ErrorsNameTheFileTheLineAndTheCause) {
  EXPECT_EQ(Output({"check", "scene.yaml"}), "scene.yaml: ok, 3 nodes\n");
  Write("in/bad.yaml", "nodes:\n  - name: a\n    postion: [0, 1, 0]\n");
  Write("lost.yaml", "nodes:\n  - name: a\n    model: {file: lost.glb}\n");
  Write("cut.glb", std::string("glTF\2\0\0\0\xFF\0\0\0", 12));
  Write("model.max", "Kaydara\xFF\xFF");
  for (const char* command : {"check", "run"}) {
    EXPECT_TRUE(Refused(Kinema({command, "in/bad.yaml"}), 1,
                        {"in/bad.yaml:3", "postion", "\"position\""}));
    EXPECT_TRUE(Refused(Kinema({command, "lost.yaml"}), 1,
                        {"lost.yaml:3", "no file \"lost.glb\""}));
    EXPECT_TRUE(Refused(Kinema({command, "cut.glb"}), 1, {"cut.glb"}));
    EXPECT_TRUE(Refused(Kinema({command, "model.max"}), 1, {"not a scene"}));
    EXPECT_TRUE(
        Refused(Kinema({command, "no.yaml"}), 1, {"no.yaml: no such file"}));
    EXPECT_TRUE(Refused(Kinema({command, "scene.yaml", "--set", "rate=-1"}), 1,
                        {"rate"}));
  }
  EXPECT_TRUE(LeftNoFiles());
}

TEST_F(FileCommands, AFaultAfterTheLastPrintedFrameStillFailsTheRun) {
  Write("root.yaml", R"(nodes:
  - {name: doomed, tracks: [{property: position.x, formula: sqrt(0.9 - t)}]})");
  const Outcome run = Kinema({"run", "root.yaml", "--every", "0.7", "--json"});
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(JsonLines(run.output).size(), 2);
  EXPECT_THAT(run.errors, HasSubstr("doomed"));
}

TEST_F(FileCommands, AFullDiskIsAFailure) {
  launch_.output = open("/dev/full", O_WRONLY);
  EXPECT_TRUE(Refused(Kinema({"run", "scene.yaml"}), 1, {"cannot write"}));
  close(*launch_.output);
}

TEST_F(FileCommands, HelpSucceedsAndAWrongCallGivesStatusTwo) {
  EXPECT_THAT(Output({"run", "--help"}), HasSubstr("Examples:"));
  EXPECT_THAT(Output({"--version"}), StartsWith("kinema "));
  EXPECT_TRUE(Refused(Kinema({}), 2, {"Usage:"}));
  EXPECT_TRUE(Refused(Kinema({"run"}), 2, {"FILE", "kinema run --help"}));
}

}  // namespace
}  // namespace kinema::test
