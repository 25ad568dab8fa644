// Starting, interrupting and stopping, and what is left afterwards.

#include <fcntl.h>
#include <pty.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <string>

#include "tests/end_to_end/kinema_fixture.h"

namespace kinema::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::IsEmpty;

class Lifetime : public KinemaTest {
 protected:
  // Returns once it has printed step 0, and has the rest ahead.
  std::unique_ptr<Process> StartEndlessRun() const {
    auto run = Start(
        {"run", "scene.yaml", "--steps", kEndless, "--every=1e9", "--json"});
    run->AwaitLine("\"step\": 0,");
    return run;
  }

  fs::path PrivateFolder() const {
    return fs::directory_iterator(temporary_.path())->path();
  }

  // Of the server whose socket is in this test's TMPDIR.
  pid_t PrivateServerId() const {
    sockaddr_un address = {.sun_family = AF_UNIX};
    const std::string path = PrivateFolder() / "grpc";
    path.copy(address.sun_path, sizeof(address.sun_path) - 1);
    const int link = socket(AF_UNIX, SOCK_STREAM, 0);
    ucred peer = {};
    socklen_t size = sizeof(peer);
    const bool known =
        connect(link, reinterpret_cast<sockaddr*>(&address), sizeof(address)) ==
            0 &&
        getsockopt(link, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0;
    close(link);
    if (!known || peer.pid <= 1) throw std::runtime_error("none at " + path);
    return peer.pid;
  }

  static bool Exists(pid_t id) { return kill(id, 0) == 0; }
};

TEST_F(Lifetime, AnInterruptedRunTakesItsPrivateServerWithIt) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const auto run = StartEndlessRun();
    EXPECT_EQ(fs::status(PrivateFolder()).permissions(), fs::perms::owner_all);
    const pid_t server = PrivateServerId();
    run->Signal(signal);
    const Outcome outcome = run->Wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.errors, "kinema: interrupted\n");
    EXPECT_FALSE(Exists(server));
    EXPECT_TRUE(LeftNoFiles());
  }
}

TEST_F(Lifetime, SoDoesAKilledOne) {
  const auto run = StartEndlessRun();
  const pid_t server = PrivateServerId();
  run->Signal(SIGKILL);
  EXPECT_EQ(run->Wait().status, -SIGKILL);
  Await("the folder to go", [&] { return LeftNoFiles(); });
  EXPECT_FALSE(Exists(server));
}

TEST_F(Lifetime, APrivateServerThatDiesIsReported) {
  const auto run = StartEndlessRun();
  kill(PrivateServerId(), SIGKILL);
  const Outcome outcome = run->Wait();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("the private server stopped"));
  EXPECT_TRUE(LeftNoFiles());
}

TEST_F(Lifetime, ThePrivateServerIsSoughtBesideTheProgramAndThenOnPath) {
  const fs::path alone = folder_.path() / "kinema";
  fs::copy_file(KINEMA_CLI, alone);
  const auto check = [&] {
    return Process({alone, "check", "scene.yaml"}, launch_).Wait();
  };
  launch_.environment["PATH"] = temporary_.path();
  EXPECT_TRUE(Refused(check(), 1, {"no kinema-server", "PATH"}));
  launch_.environment["PATH"] = fs::path(KINEMA_SERVER_PROGRAM).parent_path();
  EXPECT_EQ(check().status, 0);
  Write("kinema-server", "#!/bin/sh\necho \"given $*\" >&2\n");
  fs::permissions(folder_.path() / "kinema-server", fs::perms::owner_all);
  EXPECT_TRUE(Refused(check(), 1, {"did not start", "--web off"}));
  EXPECT_TRUE(Refused(
      Process({alone, "run", "scene.yaml", "--threads", "3"}, launch_).Wait(),
      1, {"--threads=3"}));
  EXPECT_TRUE(LeftNoFiles());
}

TEST_F(Lifetime, ATemporaryFolderTooDeepForASocketIsPassedOver) {
  const fs::path deep = temporary_.path() / std::string(120, 'a');
  fs::create_directory(deep);
  launch_.environment["TMPDIR"] = deep;
  EXPECT_EQ(Output({"check", "scene.yaml"}), "scene.yaml: ok, 3 nodes\n");
}

TEST_F(Lifetime, AnInterruptedRunLeavesNoSessionOnASharedServer) {
  StartServer("unix:" + (folder_.path() / "socket").string());
  const auto run = StartEndlessRun();
  EXPECT_EQ(Sessions().size(), 1);
  run->Signal(SIGINT);
  EXPECT_EQ(run->Wait().status, 1);
  EXPECT_THAT(Sessions(), IsEmpty());
}

TEST_F(Lifetime, NorDoesOneWhoseReaderLeavesOrStalls) {
  StartServer();
  for (const bool leaves : {true, false}) {
    std::array<int, 2> ends = {};
    ASSERT_EQ(pipe(ends.data()), 0);
    launch_.output = ends[1];
    // Its first line is more than a pipe holds.
    const auto run =
        Start({"run", "scene.yaml", "--set", "spray.particles.count=100000",
               "--steps", kEndless, "--every=0.1", "--json"});
    launch_.output.reset();
    close(ends[1]);
    char first = 0;
    ASSERT_EQ(read(ends[0], &first, 1), 1);
    if (leaves) close(ends[0]);
    if (!leaves) run->Signal(SIGTERM);
    const Outcome outcome = run->Wait();
    if (!leaves) close(ends[0]);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.errors, "");
    EXPECT_THAT(Sessions(), IsEmpty());
  }
}

TEST_F(Lifetime, ALongStepHoldsUpNoOtherAndCanBeCancelled) {
  StartServer();
  Output({"create", "scene.yaml", "--name", "long"});
  Output({"create", "scene.yaml", "--name", "short"});
  const auto step = Start({"step", "long", "--steps", kEndless});
  AwaitSession("activity", "stepping");
  EXPECT_EQ(Frame({"step", "short", "--steps", "100"}).at("step"), 100);
  EXPECT_FALSE(step->HasEnded());

  step->Signal(SIGINT);
  EXPECT_TRUE(Refused(step->Wait(), 1, {"interrupted"}));
  AwaitSession("activity", "paused");
  const Json stopped = Frame({"show", "long"});
  EXPECT_GT(stopped.at("step"), 0);
  EXPECT_EQ(Frame({"run", "scene.yaml", "--steps", stopped.at("step").dump()})
                .at("hash"),
            stopped.at("hash"));
}

TEST_F(Lifetime, ATerminalGetsAProgressBarThatIsErased) {
  int terminal = -1;
  int line = -1;
  ASSERT_EQ(openpty(&terminal, &line, nullptr, nullptr, nullptr), 0);
  fcntl(terminal, F_SETFL, O_NONBLOCK);
  launch_.errors = line;
  const auto run = Start({"run", "scene.yaml", "--steps", kEndless});
  std::string shown;
  const auto await = [&](const std::string& text) {
    Await(text, [&] {
      for (char c = 0; read(terminal, &c, 1) == 1;) shown += c;
      return shown.find(text) != std::string::npos;
    });
  };
  await(std::string(" of ") + kEndless);
  run->Signal(SIGINT);
  EXPECT_EQ(run->Wait().output, "");
  await("interrupted");
  EXPECT_THAT(shown, HasSubstr("]   0%  step "));
  EXPECT_THAT(shown, HasSubstr("\r\033[Kkinema: interrupted"));
  close(line);
  close(terminal);
}

TEST_F(Lifetime, SigtermStopsABusyServerCleanly) {
  StartServer();
  Output({"create", "scene.yaml"});
  const auto watch = Start({"watch", "scene"});
  const auto step = Start({"step", "scene", "--steps", kEndless});
  AwaitSession("watchers", 1);
  AwaitSession("activity", "stepping");
  server_->Signal(SIGTERM);
  EXPECT_EQ(server_->Wait().status, 0);
  EXPECT_TRUE(Refused(step->Wait(), 1, {"lost the server at " + address_}));
  const Outcome watched = watch->Wait();
  EXPECT_EQ(watched.status, 1);
  EXPECT_THAT(watched.errors, HasSubstr("lost the server"));
}

TEST_F(Lifetime, ATakenPortIsAClearError) {
  StartServer();
  const auto second = [](const std::string& listen, const std::string& web) {
    return Process({KINEMA_SERVER_PROGRAM, "--listen", listen, "--web", web})
        .Wait();
  };
  EXPECT_TRUE(Refused(second(address_, "off"), 1, {address_, "--listen"}));
  EXPECT_TRUE(Refused(second("127.0.0.1:0", address_), 1, {address_, "--web"}));
  EXPECT_THAT(Sessions(), IsEmpty());
  launch_.environment.erase("KINEMA_SERVER");
  EXPECT_TRUE(Refused(Kinema({"view", "scene.yaml", "--web", address_}), 1,
                      {address_, "--web"}));
}

}  // namespace
}  // namespace kinema::test
