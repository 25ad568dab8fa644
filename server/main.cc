// kinema-server: hosts simulation sessions for gRPC clients and browsers.

#include <poll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <system_error>

#include "CLI/CLI.hpp"
#include "core/base/status.h"
#include "server/rpc/grpc_server.h"
#include "server/rpc/server.h"
#include "spdlog/sinks/stdout_color_sinks.h"
#include "spdlog/spdlog.h"

namespace kinema {
namespace {

constexpr int kFailure = 1;
constexpr int kWrongCall = 2;
constexpr int kMaxThreads = 1024;
constexpr std::chrono::seconds kLongestWaitForSteps(2);

constexpr const char* kFooter =
    R"(When it is ready it prints "web URL" and then "grpc ADDRESS" on standard output.
It has no access control: whoever can reach a port can use every session.

Examples:
  kinema-server
      Serve this machine, with the viewer at http://127.0.0.1:8080/.
  kinema-server --listen 0.0.0.0:50051 --web 0.0.0.0:8080 --data /var/lib/kinema
      Serve a trusted network, and keep uploads across restarts.
  kinema-server --listen unix:/tmp/kinema.sock --web off --threads 2
      Serve a Unix socket alone.)";

struct Flags {
  rpc::ServerOptions server;
  std::string log_level = "info";
  bool stop_on_eof = false;
};

rpc::Address AddressFlag(const std::string& flag, const std::string& text) {
  const absl::StatusOr<rpc::Address> address = rpc::Address::Parse(text);
  if (!address.ok())
    throw CLI::ValidationError(flag, std::string(address.status().message()));
  if (flag == "--web" && address->is_unix())
    throw CLI::ValidationError(flag, "browsers need HOST:PORT");
  return *address;
}

// Returns the exit status if there is nothing more to do.
std::optional<int> ParseFlags(int argc, char** argv, Flags& flags) {
  CLI::App app("Hosts Kinema's simulation sessions.", "kinema-server");
  app.footer(kFooter);
  app.set_version_flag("--version", "kinema-server " KINEMA_VERSION);
  std::string listen = "127.0.0.1:50051";
  std::string web = "127.0.0.1:8080";
  std::string data;
  app.add_option("--listen", listen,
                 "For gRPC: HOST:PORT or unix:PATH; port 0 takes a free one")
      ->type_name("ADDRESS")
      ->capture_default_str();
  app.add_option("--web", web, "For the viewer and gRPC-Web: HOST:PORT or off")
      ->type_name("ADDRESS")
      ->capture_default_str();
  app.add_option("--allow-host", flags.server.web_hosts,
                 "A host name by which browsers reach the web port")
      ->type_name("NAME");
  app.add_option("--data", data, "Keep uploaded files here, not only in memory")
      ->type_name("DIR");
  app.add_option("--threads", flags.server.threads,
                 "Threads for all sessions; 0, the default, is one a core")
      ->type_name("N")
      ->check(CLI::Range(0, kMaxThreads).description(""));
  app.add_option("--log-level", flags.log_level,
                 "debug, info, warn, error or off")
      ->type_name("LEVEL")
      ->capture_default_str()
      ->check(CLI::IsMember({"debug", "info", "warn", "error", "off"})
                  .description(""));
  app.add_flag("--stop-on-eof", flags.stop_on_eof,
               "Stop when standard input ends, as when its writer dies");
  try {
    app.parse(argc, argv);
    flags.server.listen = AddressFlag("--listen", listen);
    if (web != "off") flags.server.web = AddressFlag("--web", web);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kWrongCall;
  }
  flags.server.data = data;
  return std::nullopt;
}

std::filesystem::path ViewerFolder() {
  std::error_code error;
  const std::filesystem::path program =
      std::filesystem::read_symlink("/proc/self/exe", error);
  if (error) return {};
  return program.parent_path().parent_path() / "share/kinema/viewer";
}

// Each connection takes a file descriptor, and the usual soft limit is 1024.
void RaiseFileLimit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

// Returns a file that is readable once a stop signal has come. Threads inherit
// the mask, so this comes before any starts.
int CatchStopSignals() {
  std::signal(SIGPIPE, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  const int file = signalfd(-1, &signals, SFD_CLOEXEC);
  if (file < 0) throw std::system_error(errno, std::generic_category());
  return file;
}

void WaitForStop(int signals, bool stop_on_eof) {
  std::array<pollfd, 2> files = {
      {{.fd = signals, .events = POLLIN},
       {.fd = stop_on_eof ? STDIN_FILENO : -1, .events = POLLIN}}};
  std::array<char, 4096> ignored{};
  while (true) {
    if (poll(files.data(), files.size(), -1) < 0) continue;
    if (files[0].revents != 0) return;
    if (read(STDIN_FILENO, ignored.data(), ignored.size()) <= 0) return;
  }
}

int Refuse(const absl::Status& error) {
  const std::string flag = FieldOf(error);
  std::string hint;
  if (!flag.empty()) hint = fmt::format("\nChoose another with --{}", flag);
  fmt::print(stderr, "kinema-server: {}{}\n", std::string(error.message()),
             hint.empty() ? "" : hint + ".");
  return kFailure;
}

void Announce(const rpc::Server& server) {
  const std::optional<rpc::Address> web = server.web_address();
  const rpc::Address grpc = server.grpc_address();
  spdlog::info("kinema-server {} is ready, threads: {}", KINEMA_VERSION,
               server.threads());
  if (!grpc.IsLocal() || (web && !web->IsLocal()))
    spdlog::warn("whoever can reach this machine can use every session");
  if (web) fmt::print("web http://{}/\n", web->ToString());
  fmt::print("grpc {}\n", grpc.ToString());
  std::fflush(stdout);
}

int Run(int argc, char** argv) {
  Flags flags;
  if (const std::optional<int> status = ParseFlags(argc, argv, flags))
    return *status;
  flags.server.viewer = ViewerFolder();
  const int signals = CatchStopSignals();
  RaiseFileLimit();
  spdlog::set_default_logger(spdlog::stderr_color_mt("kinema"));
  spdlog::set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$ %v");
  spdlog::set_level(spdlog::level::from_str(flags.log_level));
  rpc::CaptureLibraryLogs();

  absl::StatusOr<std::unique_ptr<rpc::Server>> server =
      rpc::Server::Start(flags.server);
  if (!server.ok()) return Refuse(server.status());
  Announce(**server);
  WaitForStop(signals, flags.stop_on_eof);

  spdlog::info("stopping");
  (*server)->Stop();
  // A step or a load cannot be interrupted, and nobody is left to want it.
  const std::future<void> ended =
      std::async(std::launch::async, [&] { server->reset(); });
  if (ended.wait_for(kLongestWaitForSteps) == std::future_status::timeout) {
    spdlog::info("leaving a long step unfinished");
    std::_Exit(0);
  }
  return 0;
}

}  // namespace
}  // namespace kinema

int main(int argc, char** argv) {
  try {
    return kinema::Run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "kinema-server: %s\n", error.what());
    return kinema::kFailure;
  }
}
