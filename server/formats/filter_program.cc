#include "server/formats/filter_program.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <optional>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "fmt/core.h"

namespace kinema::formats {
namespace {

// Returns errno.
int StartFilter(std::vector<std::string>& command, int input, int output,
                pid_t& process) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, output, STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, "/dev/null",
                                   O_WRONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&streams, STDERR_FILENO + 1);
  const int error = posix_spawnp(&process, arguments[0], &streams, nullptr,
                                 arguments.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  return error;
}

// Empty if the end does not come in time.
std::optional<std::string> ReadToEnd(int pipe,
                                     std::chrono::milliseconds patience) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + patience;
  std::string all;
  std::array<char, 4096> block{};
  for (;;) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    if (left.count() <= 0) return std::nullopt;
    pollfd readable = {.fd = pipe, .events = POLLIN};
    if (poll(&readable, 1, static_cast<int>(left.count())) <= 0) continue;
    const ssize_t size = read(pipe, block.data(), block.size());
    if (size == 0) return all;
    if (size > 0) all.append(block.data(), size);
  }
}

}  // namespace

absl::StatusOr<std::string> FilterThrough(std::vector<std::string> command,
                                          std::string_view input,
                                          std::chrono::milliseconds patience) {
  const auto failure = [&](absl::StatusCode code, std::string_view what) {
    return absl::Status(code, fmt::format("{} {}", command[0], what));
  };
  // A file in memory never fills, as a pipe would while we are not reading.
  const int file = memfd_create("input", MFD_CLOEXEC);
  std::array<int, 2> ends = {-1, -1};
  const absl::Cleanup close_all = [&] {
    for (const int descriptor : {file, ends[0]})
      if (descriptor >= 0) close(descriptor);
  };
  const bool is_ready =
      file >= 0 &&
      std::cmp_equal(pwrite(file, input.data(), input.size(), 0),
                     input.size()) &&
      pipe2(ends.data(), O_CLOEXEC) == 0;
  pid_t process = 0;
  const int error =
      is_ready ? StartFilter(command, file, ends[1], process) : errno;
  if (is_ready) close(ends[1]);
  if (!is_ready || error != 0)
    return failure(error == ENOENT ? absl::StatusCode::kNotFound
                                   : absl::StatusCode::kUnavailable,
                   "cannot be run: " + std::generic_category().message(error));

  std::optional<std::string> output = ReadToEnd(ends[0], patience);
  if (!output) kill(process, SIGKILL);
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) continue;
  if (!output)
    return failure(absl::StatusCode::kDeadlineExceeded, "took too long");
  if (WIFSIGNALED(status))
    return failure(absl::StatusCode::kAborted, "crashed");
  if (status != 0) return failure(absl::StatusCode::kInvalidArgument, "failed");
  return *std::move(output);
}

}  // namespace kinema::formats
