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

#include "core/base/status.h"
#include "server/flags.h"
#include "server/logs.h"
#include "server/rpc/grpc_server.h"
#include "server/rpc/server.h"
#include "spdlog/spdlog.h"

namespace kinema {
namespace {

constexpr int kFailure = 1;
// With nothing to store, a step or a load is not worth waiting for.
constexpr std::chrono::seconds kLongestWaitForSteps(2);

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
  // A limit on the size of files is then an error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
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

int Refuse(const absl::Status& error, const Flags& flags) {
  const std::string flag = FieldOf(error);
  const std::string message(error.message());
  if (flags.log_format == "json") {
    spdlog::critical("{}{}", message, flag.empty() ? "" : " (--" + flag + ")");
  } else {
    fmt::print(stderr, "kinema-server: {}{}\n", message,
               flag.empty() ? "" : "\nChoose another with --" + flag + ".");
  }
  return kFailure;
}

// One that a browser can open, which no address for listening on all of them
// is.
std::string ViewerLink(rpc::Address web, const rpc::ServerOptions& options) {
  if (web.host == "0.0.0.0" || web.host == "::")
    web.host = options.web_hosts.empty() ? "127.0.0.1" : options.web_hosts[0];
  return fmt::format("http{}://{}/",
                     options.access.tls.certificate.empty() ? "" : "s",
                     web.ToString());
}

// One that the user brought is known already, and had better stay out of logs.
bool BringsToken(const rpc::ServerOptions& options) {
  const std::filesystem::path& file = options.access.token_file;
  std::error_code error;
  return !options.access.token.empty() ||
         (std::filesystem::exists(file, error) &&
          (options.data.folder.empty() ||
           !std::filesystem::equivalent(file, options.data.folder / "token",
                                        error)));
}

void Announce(const rpc::Server& server, const rpc::ServerOptions& options,
              bool with_token) {
  const std::optional<rpc::Address> web = server.web_address();
  const rpc::Address grpc = server.grpc_address();
  spdlog::info("kinema-server {} is ready, threads: {}", KINEMA_VERSION,
               server.threads());
  if (!options.is_durable())
    spdlog::info("sessions end with the server; --data DIR keeps them");
  if (!grpc.IsLocal() || (web && !web->IsLocal())) {
    if (server.token().empty()) {
      spdlog::warn("whoever can reach this machine can use every session");
    } else if (options.access.tls.certificate.empty()) {
      spdlog::warn("without --tls-cert, tokens cross the network in the clear");
    }
  }
  const std::string token = with_token ? server.token() : "";
  if (web)
    fmt::print("web {}{}\n", ViewerLink(*web, options),
               token.empty() ? "" : "#token=" + token);
  if (!token.empty()) fmt::print("token {}\n", token);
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
  StartLogging(flags.log_level, flags.log_format);
  rpc::CaptureLibraryLogs();

  const bool brings_token = BringsToken(flags.server);
  absl::StatusOr<std::unique_ptr<rpc::Server>> server =
      rpc::Server::Start(flags.server);
  if (!server.ok()) return Refuse(server.status(), flags);
  Announce(**server, flags.server, /*with_token=*/!brings_token);
  WaitForStop(signals, flags.stop_on_eof);

  spdlog::info("stopping");
  (*server)->Stop();
  std::future<bool> ended = std::async(std::launch::async, [&] {
    const bool stored = (*server)->AwaitCheckpoints();
    server->reset();
    return stored;
  });
  if (!flags.server.is_durable()) {
    if (ended.wait_for(kLongestWaitForSteps) == std::future_status::ready)
      return 0;
    spdlog::info("leaving a long step unfinished");
    std::_Exit(0);
  }
  if (ended.wait_for(flags.stop_timeout) == std::future_status::timeout) {
    spdlog::error(
        "not every session was checkpointed in time (--stop-timeout); those "
        "will be replayed");
    std::_Exit(kFailure);
  }
  if (ended.get()) return 0;
  spdlog::error(
      "not every session could be checkpointed; those will be replayed");
  return kFailure;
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
