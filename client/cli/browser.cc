#include "client/cli/browser.h"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "absl/strings/ascii.h"
#include "fmt/core.h"

namespace kinema::cli {
namespace {

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string Opener() {
  const std::string browser = Variable("BROWSER");
  // xdg-open knows what to make of a list, or a command with arguments.
  const bool is_one_word =
      !browser.empty() && browser.find_first_of(": ") == std::string::npos;
  return is_one_word ? browser : "xdg-open";
}

// The program shares neither this one's streams nor its Ctrl-C. Returns errno.
int StartApart(char* const* argv) {
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawn_file_actions_addclosefrom_np(&streams, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigaddset(&signals, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID |
                                            POSIX_SPAWN_SETSIGMASK |
                                            POSIX_SPAWN_SETSIGDEF);
  pid_t pid = 0;
  const int error =
      posix_spawnp(&pid, argv[0], &streams, &attributes, argv, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  return error;
}

std::string ForUrl(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (absl::ascii_isalnum(c) || c == '-' || c == '.' || c == '_') {
      escaped += c;
    } else {
      escaped += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return escaped;
}

}  // namespace

std::string ViewerUrl(std::string_view web_address, std::string_view session,
                      bool tls, std::string_view token) {
  return fmt::format("http{}://{}/{}{}{}{}", tls ? "s" : "", web_address,
                     session.empty() ? "" : "?session=", ForUrl(session),
                     token.empty() ? "" : "#token=", ForUrl(token));
}

absl::Status OpenInBrowser(std::string url) {
  if (Variable("DISPLAY").empty() && Variable("WAYLAND_DISPLAY").empty()) {
    return absl::OkStatus();
  }
  std::string opener = Opener();
  const std::array<char*, 3> argv = {opener.data(), url.data(), nullptr};
  const int error = StartApart(argv.data());
  if (error == 0) return absl::OkStatus();
  return absl::FailedPreconditionError(fmt::format(
      "cannot start {}: {}", opener, std::generic_category().message(error)));
}

}  // namespace kinema::cli
