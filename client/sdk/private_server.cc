#include "client/sdk/private_server.h"

#include <poll.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "client/sdk/internal/keeper.h"
#include "fmt/core.h"

namespace kinema::sdk {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kProgram = "kinema-server";
constexpr std::string_view kFolderPattern = "kinema-XXXXXX";
constexpr std::string_view kSocket = "grpc";

absl::StatusOr<fs::path> FindProgram() {
  std::error_code error;
  std::vector<std::string> folders = {
      fs::read_symlink("/proc/self/exe", error).parent_path()};
  if (const char* path = std::getenv("PATH")) {
    for (const absl::string_view folder : absl::StrSplit(path, ':')) {
      folders.emplace_back(folder);
    }
  }
  for (const std::string& folder : folders) {
    fs::path program = fs::path(folder) / kProgram;
    if (!folder.empty() && fs::is_regular_file(program, error) &&
        access(program.c_str(), X_OK) == 0) {
      return program;
    }
  }
  return absl::NotFoundError(
      fmt::format("there is no {} in {} or on PATH", kProgram, folders[0]));
}

// A socket's path is short, and gRPC reads it as a URI.
bool SuitsSocket(const std::string& folder) {
  const size_t length = folder.size() + kFolderPattern.size() + kSocket.size();
  return folder.starts_with('/') && !folder.starts_with("//") &&
         length + 2 < sizeof(sockaddr_un::sun_path) &&
         std::ranges::all_of(folder, [](char c) {
           return absl::ascii_isalnum(c) ||
                  std::string_view("/._-").find(c) != std::string_view::npos;
         });
}

absl::StatusOr<fs::path> MakePrivateFolder() {
  std::error_code error;
  fs::path parent = fs::temp_directory_path(error);
  if (!SuitsSocket(parent)) parent = "/tmp";
  std::string folder = parent / kFolderPattern;
  if (mkdtemp(folder.data()) != nullptr) return folder;
  return absl::FailedPreconditionError(
      fmt::format("cannot make a folder in {}: {}", parent.string(),
                  std::generic_category().message(errno)));
}

}  // namespace

absl::StatusOr<PrivateServer> PrivateServer::Start(
    const PrivateServerOptions& options) {
  const absl::StatusOr<fs::path> program =
      options.program.empty() ? FindProgram() : options.program;
  if (!program.ok()) return program.status();
  const absl::StatusOr<fs::path> folder = MakePrivateFolder();
  if (!folder.ok()) return folder.status();

  const std::string socket = *folder / kSocket;
  const std::string address = "unix:" + socket;
  Keeper::Charge charge = {
      .command = {*program, "--ignore-environment", "--listen", address,
                  "--web", options.web},
      .leftovers = {socket, *folder}};
  if (options.threads) {
    charge.command.push_back(fmt::format("--threads={}", *options.threads));
  }
  absl::StatusOr<std::unique_ptr<Keeper>> keeper =
      Keeper::Start(std::move(charge));
  if (!keeper.ok()) {
    rmdir(folder->c_str());
    return keeper.status();
  }
  PrivateServer server(*std::move(keeper), address);
  if (absl::Status ready = server.AwaitReady(options.stop); !ready.ok()) {
    return ready;
  }
  return server;
}

PrivateServer::PrivateServer(std::shared_ptr<const Keeper> keeper,
                             std::string address)
    : keeper_(std::move(keeper)), address_(std::move(address)) {}

std::string PrivateServer::LogTail() const { return keeper_->ErrorTail(); }

absl::Status PrivateServer::AwaitReady(const std::stop_token& stop) {
  constexpr int kStopCheckMilliseconds = 50;
  // The server's last line on starting is `grpc ADDRESS`.
  std::string printed = "\n";
  while (printed.find("\ngrpc ") == std::string::npos) {
    if (stop.stop_requested()) return absl::CancelledError("interrupted");
    pollfd output = {.fd = keeper_->output(), .events = POLLIN};
    if (poll(&output, 1, kStopCheckMilliseconds) <= 0) continue;
    std::array<char, 512> block{};
    const ssize_t count = read(output.fd, block.data(), block.size());
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) {
      return absl::UnavailableError(
          fmt::format("{} did not start: {}", kProgram, LogTail()));
    }
    printed.append(block.data(), count);
  }
  constexpr std::string_view kTokenLine = "\ntoken ";
  if (const size_t line = printed.find(kTokenLine); line != std::string::npos) {
    const size_t start = line + kTokenLine.size();
    token_ = printed.substr(start, printed.find('\n', start) - start);
  }
  return absl::OkStatus();
}

}  // namespace kinema::sdk
