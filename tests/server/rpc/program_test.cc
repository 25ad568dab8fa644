// kinema-server as a process: its flags, output, signals and exit status.

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "tests/server/rpc/grpc_client.h"
#include "tests/server/rpc/http_client.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;

constexpr const char* kAnyPort = "127.0.0.1:0";

class Program {
 public:
  explicit Program(std::vector<std::string> arguments,
                   const std::string& path = KINEMA_SERVER) {
    std::array<int, 2> input{}, output{};
    if (pipe2(input.data(), O_CLOEXEC) != 0 ||
        pipe2(output.data(), O_CLOEXEC) != 0)
      throw std::runtime_error("no pipes");
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, log_.c_str(),
                                     O_WRONLY, 0);
    arguments.insert(arguments.begin(), path);
    std::vector<char*> argv(arguments.size() + 1);
    for (size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();
    const int error =
        posix_spawn(&id_, argv[0], &files, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    close(input[0]);
    close(output[1]);
    input_ = input[1];
    output_ = output[0];
    if (error != 0) throw std::runtime_error("cannot start " + path);
  }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() {
    if (id_ != 0) Stop(SIGKILL);
    CloseInput();
    close(output_);
  }

  // Up to `end`, or to the end of the output.
  std::string Read(char end = '\n') const {
    std::string text;
    for (char c = 0; read(output_, &c, 1) == 1 && c != end;) text += c;
    return text;
  }
  std::string ReadGrpcAddress() const { return Read().substr(5); }
  uint16_t ReadWebPort() const {
    const std::string line = Read();
    return std::stoi(line.substr(line.rfind(':') + 1));
  }
  std::string Log() const { return ReadFile(log_).value(); }

  void CloseInput() {
    if (input_ >= 0) close(std::exchange(input_, -1));
  }
  // The exit status, or -1 after a fatal signal.
  int Wait() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }
  int Stop(int signal) {
    kill(id_, signal);
    return Wait();
  }

 private:
  const TemporaryFolder folder_;
  const std::filesystem::path log_ = folder_.Write("log", "");
  pid_t id_ = 0;
  int input_ = -1;
  int output_ = -1;
};

TEST(ServerProgram, PrintsItsRealPortsAndNothingElse) {
  Program program({"--listen", kAnyPort, "--web", kAnyPort, "--threads", "3"});
  EXPECT_THAT(program.Read(),
              MatchesRegex("web http://127.0.0.1:[1-9][0-9]+/"));
  const std::string line = program.Read();
  ASSERT_THAT(line, MatchesRegex("grpc 127.0.0.1:[1-9][0-9]+"));
  GrpcClient(line.substr(5)).Create("a");
  EXPECT_EQ(program.Stop(SIGTERM), 0);
  EXPECT_EQ(program.Read('\0'), "");
  EXPECT_THAT(program.Log(), HasSubstr("threads: 3"));
  EXPECT_THAT(program.Log(), HasSubstr("created session \"a\""));
}

TEST(ServerProgram, StopsCleanlyWithWatchersAttached) {
  for (const int signal : {SIGTERM, SIGINT}) {
    Program program({"--listen", kAnyPort, "--web", kAnyPort});
    HttpClient stalled_browser(program.ReadWebPort());
    GrpcClient client(program.ReadGrpcAddress());
    client.Create("a", "nodes: [{name: dust, particles: {count: 200000}}]");
    const std::string watch = "session: 'a' delivery: DELIVERY_EVERY";
    GrpcClient::Watch stalled(client, watch);
    stalled_browser.Call(
        "WatchSession",
        FromText<v1::WatchSessionRequest>(watch).SerializeAsString());
    client.WaitUntil(
        "a", [](const v1::Session& s) { return s.watcher_count() == 2; });
    Must(client.Call(&Stub::PlaySession, "session: 'a'"));
    client.WaitUntil("a",
                     [](const v1::Session& s) { return s.running_slow(); });
    EXPECT_EQ(program.Stop(signal), 0) << program.Log();
    EXPECT_TRUE(absl::IsUnavailable(stalled.Finish()));
  }
}

TEST(ServerProgram, StopsWhenItsInputEndsOnlyIfAsked) {
  Program asked({"--listen", kAnyPort, "--web", "off", "--stop-on-eof"});
  Program other({"--listen", kAnyPort, "--web", "off"});
  other.CloseInput();
  GrpcClient(asked.ReadGrpcAddress()).Create("a");
  asked.CloseInput();
  EXPECT_EQ(asked.Wait(), 0);
  EXPECT_TRUE(
      GrpcClient(other.ReadGrpcAddress()).Call(&Stub::ListSessions, "").ok());
}

TEST(ServerProgram, NamesATakenPortAndItsFlag) {
  const Program first({"--listen", kAnyPort, "--web", "off"});
  const std::string taken = first.ReadGrpcAddress();
  for (const auto& [flag, other] :
       {std::pair("--listen", "--web"), {"--web", "--listen"}}) {
    Program second({flag, taken, other, kAnyPort});
    EXPECT_EQ(second.Wait(), 1);
    EXPECT_EQ(second.Read('\0'), "");
    EXPECT_THAT(second.Log(),
                HasSubstr(taken + ": the address is already in use"));
    EXPECT_THAT(second.Log(), HasSubstr(flag));
  }
}

TEST(ServerProgram, AfterAKillItTakesOverItsSocketAndFindsItsUploads) {
  const TemporaryFolder folder;
  const std::string socket = "unix:" + (folder.path() / "s").string();
  const std::vector<std::string> flags = {
      "--listen", socket, "--web", "off", "--data", folder.path() / "data"};
  Program first(flags);
  ASSERT_EQ(first.ReadGrpcAddress(), socket);
  const std::string hash =
      Must(GrpcClient(socket).Call(&Stub::UploadAsset, "data: 'abc'")).sha256();
  first.Stop(SIGKILL);
  const Program second(flags);
  ASSERT_EQ(second.ReadGrpcAddress(), socket);
  EXPECT_TRUE(Must(GrpcClient(socket).Call(&Stub::UploadAsset,
                                           "sha256: '" + hash + "'"))
                  .complete());
}

TEST(ServerProgram, FindsTheViewerBesideItself) {
  const TemporaryFolder folder;
  folder.Write("share/kinema/viewer/index.html", "<p>Here");
  std::filesystem::create_directory(folder.path() / "bin");
  std::filesystem::copy(KINEMA_SERVER, folder.path() / "bin");
  const Program program({"--listen", kAnyPort, "--web", kAnyPort},
                        folder.path() / "bin/kinema-server");
  HttpClient http(program.ReadWebPort());
  http.Get("/");
  ASSERT_EQ(http.ReadHead(), 200);
  EXPECT_EQ(http.ReadBody(), "<p>Here");
}

TEST(ServerProgram, AWrongCallExitsWithTwo) {
  for (const char* wrong :
       {"--listen=50051", "--web=unix:x", "--web=localhost:70000",
        "--threads=-1", "--threads=many", "--log-level=loud", "--nonsense"}) {
    Program program({wrong});
    EXPECT_EQ(program.Wait(), 2) << wrong;
    const std::string argument = wrong;
    EXPECT_THAT(program.Log(),
                HasSubstr(argument.substr(0, argument.find('='))));
  }
}

TEST(ServerProgram, HasHelpAndAVersion) {
  Program help({"--help"});
  EXPECT_THAT(help.Read('\0'), HasSubstr("Examples:"));
  EXPECT_EQ(help.Wait(), 0);
  Program version({"--version"});
  EXPECT_THAT(version.Read(), MatchesRegex("kinema-server [0-9.]+"));
  EXPECT_EQ(version.Wait(), 0);
}

}  // namespace
}  // namespace kinema::test
