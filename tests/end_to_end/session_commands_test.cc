// The commands on a shared server's sessions.

#include <csignal>
#include <string>

#include "tests/end_to_end/kinema_fixture.h"

namespace kinema::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class SessionCommands : public KinemaTest {
 protected:
  SessionCommands() {
    StartServer();
    EXPECT_EQ(Output({"create", "scene.yaml", "--name", "demo"}), "demo\n");
  }

  Json Nodes() const { return Frame({"show", "demo"}).at("nodes"); }
};

TEST_F(SessionCommands, CreateListAndDelete) {
  EXPECT_EQ(Output({"create", "scene.yaml"}), "scene\n");
  EXPECT_TRUE(Refused(Kinema({"create", "scene.yaml", "--name", "demo"}), 1,
                      {"already", "demo"}));
  EXPECT_EQ(Output({"list"}),
            "NAME   ACTIVITY  STEP  TIME  NODES  WATCHERS\n"
            "demo   paused    0     0     3      0\n"
            "scene  paused    0     0     3      0\n");
  EXPECT_EQ(Output({"delete", "demo"}), "");
  ASSERT_EQ(Sessions().size(), 1);
  EXPECT_EQ(Sessions()[0].at("name"), "scene");
}

TEST_F(SessionCommands, StepsAddUpToTheSameStateAsOneRun) {
  EXPECT_EQ(Output({"step", "demo"}), "demo: paused at step 1 (0.0167 s)\n");
  EXPECT_EQ(Frame({"step", "demo", "--steps", "0"}).at("step"), 1);
  EXPECT_EQ(Frame({"step", "demo", "--steps", "29"}).at("step"), 30);
  Output({"step", "demo", "--time", "0.5"});
  const Json shown = Frame({"show", "demo"});
  const Json run = Frame({"run", "scene.yaml", "--steps", "60"});
  EXPECT_EQ(shown.at("hash"), run.at("hash"));
  EXPECT_EQ(shown.at("nodes"), run.at("nodes"));
}

TEST_F(SessionCommands, PlayAdvancesUntilPause) {
  EXPECT_THAT(Output({"play", "demo", "--speed", "2"}),
              ContainsRegex("^demo: playing .*speed"));
  Await("a step", [&] { return Sessions().at(0).at("step") > 0; });
  EXPECT_TRUE(Refused(Kinema({"step", "demo"}), 1, {"pause it first"}));
  EXPECT_THAT(Output({"pause", "demo"}), StartsWith("demo: paused"));
  const int step = Sessions().at(0).at("step");
  EXPECT_EQ(Frame({"step", "demo"}).at("step"), step + 1);
}

TEST_F(SessionCommands, ShowGivesChosenNodesOrProperties) {
  EXPECT_THAT(Output({"show", "demo"}), StartsWith("demo: paused at step 0"));
  const Json chosen = Frame({"show", "demo", "--node", "pea"}).at("nodes");
  EXPECT_EQ(chosen.size(), 1);
  EXPECT_TRUE(chosen.contains("pea"));
  EXPECT_THAT(Output({"show", "demo", "--properties"}),
              ContainsRegex("\ngravity +\\[0, -9.81, 0\\]\n"));
  const std::string ball = Output({"show", "demo", "--property", "ball"});
  EXPECT_THAT(ball, ContainsRegex("ball.position .* driven by a track"));
  EXPECT_THAT(ball, Not(HasSubstr("spray")));
  EXPECT_TRUE(Refused(Kinema({"show", "demo", "--node", "bal"}), 1, {"bal"}));
}

TEST_F(SessionCommands, EditSetsAndResetsProperties) {
  Output({"edit", "demo", "pea.position=[1, 2, 3]", "pea.position.z=4", "--set",
          "spray.rotation={axis: [0, 1, 0], degrees: 60}"});
  EXPECT_TRUE(Near(Nodes().at("pea").at("position"), {1, 2, 4}));
  EXPECT_TRUE(Near(Nodes().at("spray").at("rotation"), {0, 0.5, 0, 0.866025}));
  Output({"edit", "demo", "--reset", "pea.position"});
  EXPECT_TRUE(Near(Nodes().at("pea").at("position"), {0, 1, 0}));
}

TEST_F(SessionCommands, EditAddsRemovesAndReplacesNodes) {
  Write("props/tri.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  Write("props/nodes.yaml", "- {name: one, model: {file: tri.obj}}");
  Output({"edit", "demo", "--add", "props/nodes.yaml", "--add",
          "[{name: two, model: {file: props/tri.obj}}, {name: spray}]",
          "--remove", "spray", "two.position.x=5"});
  EXPECT_TRUE(Near(Nodes().at("one").at("points").at(1), {1, 0, 0}));
  EXPECT_TRUE(Near(Nodes().at("two").at("points").at(1), {6, 0, 0}));
  EXPECT_FALSE(Nodes().at("spray").contains("points"));
  Output({"edit", "demo", "--remove", "ball", "--with-children"});
  EXPECT_EQ(Nodes().size(), 3);
  EXPECT_FALSE(Nodes().contains("pea"));
}

TEST_F(SessionCommands, BadInputChangesNothing) {
  const Json before = Frame({"step", "demo", "--steps", "5"});
  const std::vector<std::pair<Words, std::string>> edits = {
      {{"pea.postion.x=1"}, "postion"},
      {{"pea.position.x=.nan"}, "pea.position.x"},
      {{"pea.position=[1, 2]"}, "pea.position"},
      {{"pea.position="}, "pea.position"},
      {{"ball.position.x=1"}, "track"},
      {{"--remove", "ball"}, "pea"},
      {{"--remove", "nobody"}, "nobody"},
      {{"--add", "{name: pea}"}, "pea"},
      {{"--add", "[{name: a, parent: b}, {name: b, parent: a}]"}, "parent"},
      {{"--add", "{name: a, model: {file: lost.glb}}"}, "lost.glb"},
      {{"--add", "{name: a, particles: {count: 4000000000}}"}, "count"},
      {{"--add", "lost.yaml"}, "lost.yaml: no such file"}};
  for (auto [words, cause] : edits) {
    words.insert(words.begin(),
                 {"edit", "demo", "gravity.y=5", "--add", "{name: fine}"});
    EXPECT_TRUE(Refused(Kinema(words), 1, {cause})) << words.back();
  }
  Write("bad.yaml", "nodes: [{name: a, parent: a}]");
  EXPECT_TRUE(Refused(Kinema({"create", "bad.yaml"}), 1, {"bad.yaml:1"}));
  EXPECT_EQ(Sessions().size(), 1);
  EXPECT_EQ(Frame({"show", "demo"}), before);
}

TEST_F(SessionCommands, WatchGetsEveryFrameWhenAsked) {
  Output({"edit", "demo", "--add",
          "{name: arm, parent: ball, skeleton: {joints: [{name: top}]}}"});
  const auto watch =
      Start({"watch", "demo", "--json", "--every-frame", "--frames", "31"});
  watch->AwaitLine("\"step\": 0,");
  const Json last = Frame({"step", "demo", "--steps", "30"});
  const Outcome watched = watch->Wait();
  EXPECT_EQ(watched.status, 0) << watched;
  const std::vector<Json> frames = JsonLines(watched.output);
  ASSERT_EQ(frames.size(), 31);
  for (int step = 0; step <= 30; ++step) {
    EXPECT_EQ(frames[step].at("step"), step);
    // The joint's name came once, with the first frame.
    EXPECT_TRUE(Near(frames[step].at("nodes").at("arm").at("joints").at("top"),
                     {step / 60.0, 0, 0}));
  }
  EXPECT_EQ(frames.back().at("nodes"), last.at("nodes"));
  EXPECT_EQ(frames.back().at("hash"), last.at("hash"));
}

TEST_F(SessionCommands, WatchStartsAtThePresentAndEndsWithItsSession) {
  Output({"step", "demo", "--steps", "30"});
  const auto watch = Start({"watch", "demo"});
  watch->AwaitLine("ball");
  Output({"step", "demo", "--steps", "30"});
  Output({"delete", "demo"});
  const Outcome watched = watch->Wait();
  EXPECT_EQ(watched.status, 0) << watched;
  EXPECT_THAT(watched.output, StartsWith("step 30 (0.5 s)  ball [0.5, 0, 0]"));
  EXPECT_THAT(watched.output,
              testing::EndsWith("step 60 (1 s)  ball [1, 0, 0]  pea [1, 1, 0]  "
                                "spray 120 points\n"));
}

TEST_F(SessionCommands, AnInterruptedWatchSucceedsAndLeaves) {
  const auto watch = Start({"watch", "demo"});
  AwaitSession("watchers", 1);
  watch->Signal(SIGINT);
  EXPECT_EQ(watch->Wait().status, 0);
  AwaitSession("watchers", 0);
}

TEST_F(SessionCommands, AMissingSessionIsNamedWithTheNearest) {
  for (const char* command :
       {"delete", "step", "play", "pause", "show", "watch"}) {
    EXPECT_TRUE(Refused(Kinema({command, "demp"}), 1,
                        {"no session \"demp\"", "\"demo\""}))
        << command;
  }
  EXPECT_TRUE(Refused(Kinema({"edit", "demp", "gravity.y=0"}), 1, {"demp"}));
}

TEST_F(SessionCommands, TheServerOptionOverrulesTheVariable) {
  const std::string nowhere = "unix:" + (folder_.path() / "none").string();
  launch_.environment["KINEMA_SERVER"] = nowhere;
  for (const Words& words : {Words{"list"}, Words{"run", "scene.yaml"}}) {
    EXPECT_TRUE(Refused(Kinema(words), 1,
                        {"no server answers at " + nowhere, "kinema-server"}));
  }
  EXPECT_THAT(Output({"--server", address_, "list"}), HasSubstr("demo"));
  EXPECT_THAT(Output({"list", "--server", address_}), HasSubstr("demo"));
}

}  // namespace
}  // namespace kinema::test
