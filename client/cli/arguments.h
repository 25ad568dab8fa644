// From the command line to an Invocation, with the help and the usage errors.

#ifndef KINEMA_CLIENT_CLI_ARGUMENTS_H_
#define KINEMA_CLIENT_CLI_ARGUMENTS_H_

#include <optional>
#include <string>
#include <vector>

#include "client/cli/invocation.h"

namespace kinema::cli {

struct ParsedArguments {
  // Absent when there is only something to print.
  std::optional<Invocation> invocation;
  // Help or the version, for standard output.
  std::string help;
  // Why the call is wrong, for standard error.
  std::string complaint;
};

// `arguments` leave out the program's name.
ParsedArguments ParseArguments(const std::vector<std::string>& arguments,
                               const std::string& version);

}  // namespace kinema::cli

#endif  // KINEMA_CLIENT_CLI_ARGUMENTS_H_
