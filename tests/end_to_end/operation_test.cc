// kinema-server as an operator meets it: tokens, variables, logs and limits.

#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <string>

#include "fmt/core.h"
#include "tests/end_to_end/kinema_fixture.h"

namespace kinema::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using Operation = KinemaTest;

std::string Line(std::string text) {
  text.pop_back();
  return text;
}

TEST_F(Operation, AnOpenAddressGetsATokenThatIsKept) {
  const auto start = [&](const Words& flags) {
    StartServer("0.0.0.0:0", "0.0.0.0:0", flags);
    launch_.environment["KINEMA_SERVER"] =
        "127.0.0.1" + address_.substr(address_.find(':'));
  };
  start({"--data=data"});
  const std::string token = server_->AwaitLine("token ");
  EXPECT_GE(token.size(), 32);
  EXPECT_THAT(server_->AwaitLine("web "),
              testing::MatchesRegex("http://127.0.0.1:[0-9]+/#token=" + token));
  EXPECT_EQ(
      std::filesystem::status(folder_.path() / "data/token").permissions(),
      std::filesystem::perms(0600));
  EXPECT_TRUE(Refused(Kinema({"list"}), 1, {"needs a token", "--token"}));

  start({"--data=data"});
  EXPECT_THAT(Output({"status", "--token", token}),
              HasSubstr("on disk, no TLS, a token that controls"));
  EXPECT_THAT(server_->errors(), Not(HasSubstr(token)));
  Output({"create", "scene.yaml", "--token-file=data/token"});
  launch_.environment["KINEMA_TOKEN"] =
      Line(Output({"token", "scene", "--token", token}));
  EXPECT_EQ(Frame({"show", "scene"}).at("step"), 0);
  EXPECT_TRUE(Refused(Kinema({"step", "scene"}), 1, {"only view"}));
  EXPECT_THAT(Output({"token", "scene", "--link"}),
              HasSubstr("/?session=scene#token=k1."));

  start({"--token=given"});
  EXPECT_THAT(server_->output() + server_->errors(), Not(HasSubstr("given")));
  EXPECT_TRUE(Refused(Kinema({"list"}), 1, {"not one of this server's"}));
}

TEST_F(Operation, InsecureTakesNoTokenAndGoesWithNone) {
  server_launch_.environment["KINEMA_TOKEN_FILE"] = "token";
  StartServer("127.0.0.1:0", "off", {"--insecure"});
  EXPECT_THAT(Output({"status"}), HasSubstr("no token needed"));
  for (const char* flag : {"--token=a", "--token-file=a"}) {
    EXPECT_TRUE(
        Refused(Process({KINEMA_SERVER_PROGRAM, "--insecure", flag}).Wait(), 2,
                {"--insecure"}));
  }
}

TEST_F(Operation, ATokenFileBeatsTheVariableAndStaysOutOfTheLogs) {
  Write("own", "from-file\n");
  server_launch_.environment["KINEMA_TOKEN"] = "from-variable";
  StartServer("127.0.0.1:0", "off", {"--token-file=own"});
  EXPECT_TRUE(Refused(Kinema({"list", "--token=from-variable"}), 1,
                      {"not one of this server's"}));
  Output({"list", "--token=from-file"});
  EXPECT_THAT(server_->output(), Not(HasSubstr("from-file")));
}

TEST_F(Operation, VariablesStandInForFlagsButNotForAPrivateServers) {
  launch_.environment = {
      {"KINEMA_LISTEN", "127.0.0.1:0"}, {"KINEMA_WEB", "off"},
      {"KINEMA_DATA", "kept"},          {"KINEMA_NO_SYNC", "true"},
      {"KINEMA_TOKEN", "secret"},       {"KINEMA_LOG_FORMAT", "json"},
      {"KINEMA_MAX_SESSIONS", "5"}};
  Process server({KINEMA_SERVER_PROGRAM, "--max-sessions=1"}, launch_);
  const std::string address = server.AwaitLine("grpc ");
  EXPECT_EQ(Frame({"run", "scene.yaml"}).at("step"), 60);
  launch_.environment["KINEMA_SERVER"] = address;
  const std::string name = R"("}, {"a\": '; DROP TABLE sessions; --)";
  Output({"create", "scene.yaml", "--name", name});
  EXPECT_TRUE(Refused(Kinema({"create", "scene.yaml"}), 1, {"--max-sessions"}));
  EXPECT_TRUE(Refused(Process({KINEMA_SERVER_PROGRAM}, launch_).Wait(), 1,
                      {"another server is using it"}));
  server.Signal(SIGTERM);
  std::vector<std::string> messages;
  for (const Json& line : JsonLines(server.Wait().errors)) {
    EXPECT_THAT(line.at("time").get<std::string>(),
                testing::MatchesRegex("2[0-9-]+T[0-9:.]+Z"));
    messages.push_back(line.at("message"));
  }
  EXPECT_THAT(messages, testing::Contains("created session \"" + name + "\""));
  StartServer("127.0.0.1:0", "off", {"--data=kept"});
  EXPECT_EQ(Frame({"list"}).at("name"), name);
}

TEST_F(Operation, EachLimitNamesItsFlag) {
  Write("mesh.obj",
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n" + std::string(5000, '#'));
  Write("deep.yaml",
        "nodes: [{name: a, shape: {box: {size: [1, 1, 1]}}, copies: {count: "
        "[500, 1, 1]}}, {name: b}]");
  for (const auto& [flag, value, file] :
       std::vector<std::array<std::string, 3>>{
           {"--max-request", "2kB", "mesh.obj"},
           {"--max-upload", "2kB", "mesh.obj"},
           {"--max-scene", "50", "deep.yaml"},
           {"--max-nesting", "4", "deep.yaml"},
           {"--max-values", "20", "deep.yaml"},
           {"--max-nodes", "1", "deep.yaml"},
           {"--max-elements", "499", "deep.yaml"},
           {"--max-session-memory", "10kB", "deep.yaml"},
           {"--max-memory", "10kB", "deep.yaml"}}) {
    StartServer("127.0.0.1:0", "off", {flag, value});
    EXPECT_TRUE(Refused(Kinema({"create", file}), 1, {"(" + flag + ")"}));
  }
  for (const char* wrong : {"--max-memory=lots", "--idle-time=-1",
                            "--max-sessions=0.5", "--token=a b"}) {
    EXPECT_EQ(Process({KINEMA_SERVER_PROGRAM, wrong}).Wait().status, 2)
        << wrong;
  }
}

TEST_F(Operation, AStopThatCannotCheckpointSaysSo) {
  Write("large.yaml",
        "nodes: [{name: spray, particles: {count: 50000, velocity: [0, 3, 0], "
        "spread_degrees: 90}}]");
  StartServer("127.0.0.1:0", "off",
              {"--data=data", "--max-data=150KB", "--checkpoint-interval=1h"});
  Output({"create", "large.yaml", "--name=a"});
  const Json last = Frame({"step", "a", "--steps=3"});
  server_->Signal(SIGTERM);
  EXPECT_EQ(server_->Wait().status, 1);
  StartServer("127.0.0.1:0", "off", {"--data=data"});
  EXPECT_EQ(Frame({"show", "a"}).at("hash"), last.at("hash"));
}

// The kernel refuses the writes, as it does on a full disk.
TEST_F(Operation, WritesThatFailLoseNothing) {
  Process server(
      {"/bin/sh", "-c",
       "ulimit -f 800; exec \"$0\" --listen 127.0.0.1:0 --web off --data data",
       KINEMA_SERVER_PROGRAM},
      launch_);
  launch_.environment["KINEMA_SERVER"] = server.AwaitLine("grpc ");
  Output({"create", "scene.yaml", "--name=a"});
  const std::string filler(20'000, 'x');
  Json last = Frame({"show", "a"});
  Outcome refusal;
  for (int i = 0; refusal.status == 0; ++i) {
    ASSERT_LT(i, 200);
    last = Frame({"show", "a"});
    refusal = Kinema(
        {"edit", "a", "--add", fmt::format("{{name: n{}}} #{}", i, filler)});
  }
  EXPECT_TRUE(Refused(refusal, 1, {"cannot be stored", "full"}));
  EXPECT_EQ(Frame({"show", "a"}).at("hash"), last.at("hash"));
  server.Signal(SIGKILL);
  server.Wait();
  StartServer("127.0.0.1:0", "off", {"--data=data"});
  EXPECT_EQ(Frame({"show", "a"}).at("hash"), last.at("hash"));
  EXPECT_EQ(Frame({"step", "a"}).at("step"), 1);
}

}  // namespace
}  // namespace kinema::test
