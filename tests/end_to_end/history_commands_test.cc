#include <csignal>
#include <filesystem>
#include <string>

#include "tests/end_to_end/kinema_fixture.h"

namespace kinema::test {
namespace {

class History : public KinemaTest {
 protected:
  History() {
    StartServer("127.0.0.1:0", "off", {"--data=data"});
    Output({"create", "scene.yaml", "--name=a"});
    Output({"step", "a", "--steps=60"});
  }

  Json HashAfter(const std::string& steps,
                 const std::string& seed = "0") const {
    return Frame(
               {"run", "scene.yaml", "--steps", steps, "--set", "seed=" + seed})
        .at("hash");
  }
};

TEST_F(History, SeekForkAndReset) {
  EXPECT_EQ(Output({"seek", "a", "--step=20"}),
            "a: paused at step 20 (0.3333 s), recorded up to step 60\n");
  EXPECT_EQ(Frame({"show", "a"}).at("hash"), HashAfter("20"));
  EXPECT_EQ(Output({"fork", "a"}), "a-2\n");
  EXPECT_EQ(Output({"fork", "a", "--name=b", "--time=0.5", "--label=take=2"}),
            "b\n");
  EXPECT_EQ(Frame({"show", "b"}).at("hash"), HashAfter("30"));
  EXPECT_EQ(Frame({"list", "--label=take=2"}).at("name"), "b");
  EXPECT_EQ(Frame({"reset", "a", "--seed=7"}).at("hash"), HashAfter("0", "7"));
  EXPECT_EQ(Frame({"step", "a", "--steps=9"}).at("hash"), HashAfter("9", "7"));
  EXPECT_TRUE(Refused(Kinema({"seek", "a", "--step=10"}), 1, {"0 to 9"}));
  EXPECT_TRUE(Refused(Kinema({"seek", "a"}), 2, {"--step"}));
}

TEST_F(History, FramesAndWatchesReadThePast) {
  const std::vector<Json> frames = JsonLines(
      Output({"frames", "a", "--every=0.5", "--json", "--precision=0.001"}));
  ASSERT_EQ(frames.size(), 3);
  EXPECT_EQ(frames[1].at("hash"), HashAfter("30"));
  EXPECT_TRUE(Near(frames[1]["nodes"]["ball"]["position"], {0.5, 0, 0}, 5e-4));
  const std::vector<Json> watched = JsonLines(
      Output({"watch", "a", "--from-step=58", "--frames=3", "--json"}));
  EXPECT_EQ(watched.at(0).at("step"), 58);
  EXPECT_EQ(watched.at(2).at("hash"), HashAfter("60"));
}

TEST_F(History, ASavedSessionLoadsOnAnotherServer) {
  EXPECT_EQ(Output({"save", "a", "-o", "a.kinema"}), "");
  const std::string whole = ReadFile(folder_.path() / "a.kinema").value();
  EXPECT_TRUE(
      Refused(Kinema({"save", "nobody", "-o", "a.kinema"}), 1, {"nobody"}));
  EXPECT_EQ(ReadFile(folder_.path() / "a.kinema"), whole);
  StartServer();
  EXPECT_EQ(Output({"load", "a.kinema"}), "a\n");
  EXPECT_EQ(Frame({"step", "a", "--steps=5"}).at("hash"), HashAfter("65"));
  EXPECT_TRUE(
      Refused(Kinema({"load", "scene.yaml"}), 1, {"not a saved session"}));
  EXPECT_TRUE(Refused(Kinema({"load", "absent.kinema"}), 1, {"absent.kinema"}));
}

TEST_F(History, OnlyStoredSessionsOutlastTheServer) {
  Output({"create", "scene.yaml", "--name=b", "--in-memory"});
  Output({"fork", "a", "--name=c", "--in-memory"});
  server_->Signal(SIGTERM);
  EXPECT_EQ(server_->Wait().status, 0);
  StartServer("127.0.0.1:0", "off", {"--data=data"});
  EXPECT_EQ(Frame({"list"}).at("dormant"), true);
  EXPECT_EQ(Frame({"show", "a"}).at("hash"), HashAfter("60"));
}

}  // namespace
}  // namespace kinema::test
