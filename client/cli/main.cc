#include <csignal>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "client/cli/arguments.h"
#include "client/cli/console.h"

namespace {

constexpr int kSuccess = 0;
constexpr int kFailure = 1;
constexpr int kWrongCall = 2;

}  // namespace

int main(int argc, char** argv) {
  namespace cli = kinema::cli;
  // A reader that leaves, as `head` does, must not prevent tidying up.
  std::signal(SIGPIPE, SIG_IGN);
  // Nor must a limit on the size of files.
  std::signal(SIGXFSZ, SIG_IGN);
  const cli::ParsedArguments parsed = cli::ParseArguments(
      std::vector<std::string>(argv + 1, argv + argc), KINEMA_VERSION);
  if (!parsed.complaint.empty()) {
    cli::PrintToErrors(parsed.complaint);
    return kWrongCall;
  }
  const absl::Status status =
      parsed.invocation ? parsed.invocation->command(*parsed.invocation)
                        : cli::Print(parsed.help, {});
  if (status.ok()) return kSuccess;
  if (!status.message().empty()) cli::Report(std::string(status.message()));
  return kFailure;
}
