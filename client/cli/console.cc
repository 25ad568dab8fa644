#include "client/cli/console.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string>
#include <system_error>

#include "fmt/core.h"

namespace kinema::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\033[K";

struct Terminal {
  std::mutex mutex;
  bool shows_progress = false;
};

Terminal& TheTerminal() {
  static Terminal terminal;
  return terminal;
}

void WriteErrors(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

// Keeps the progress line away for as long as the lock is held.
std::unique_lock<std::mutex> EraseProgress() {
  Terminal& terminal = TheTerminal();
  std::unique_lock lock(terminal.mutex);
  if (terminal.shows_progress) WriteErrors(kEraseLine);
  terminal.shows_progress = false;
  return lock;
}

bool OutputIsFile() {
  struct stat output = {};
  return fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode);
}

bool OutputHasRoom() {
  constexpr int kWaitMilliseconds = 200;
  pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
  return poll(&output, 1, kWaitMilliseconds) > 0;
}

size_t TerminalWidth() {
  winsize size = {};
  const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0;
  return known && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

absl::Status Print(std::string_view text, const std::stop_token& stop) {
  std::unique_lock<std::mutex> lock;
  if (isatty(STDOUT_FILENO) != 0) lock = EraseProgress();
  // A pipe with room takes this much without blocking, and so hiding a Ctrl-C.
  const size_t most = OutputIsFile() ? text.size() : PIPE_BUF;
  while (!text.empty()) {
    if (!OutputHasRoom()) {
      if (stop.stop_requested()) return absl::CancelledError("");
      continue;
    }
    const std::string_view part = text.substr(0, most);
    const ssize_t count = write(STDOUT_FILENO, part.data(), part.size());
    if (count >= 0) {
      text.remove_prefix(count);
    } else if (errno == EPIPE) {
      return absl::CancelledError("");
    } else if (errno != EINTR && errno != EAGAIN) {
      return absl::DataLossError("cannot write the output: " +
                                 std::generic_category().message(errno));
    }
  }
  return absl::OkStatus();
}

void PrintToErrors(std::string_view text) {
  const std::unique_lock<std::mutex> lock = EraseProgress();
  WriteErrors(text);
}

void Report(std::string_view message) {
  PrintToErrors(fmt::format("kinema: {}\n", message));
}

bool CanShowProgress() {
  const char* type = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 &&
         (type == nullptr || std::string_view(type) != "dumb");
}

void ShowProgress(std::string_view line) {
  Terminal& terminal = TheTerminal();
  const std::scoped_lock lock(terminal.mutex);
  if (line.empty() && !terminal.shows_progress) return;
  // A line that wrapped could not be erased.
  WriteErrors(
      fmt::format("{}{}", kEraseLine, line.substr(0, TerminalWidth() - 1)));
  terminal.shows_progress = !line.empty();
}

}  // namespace kinema::cli
