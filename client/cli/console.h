// Results go to standard output, and all else to standard error, whose last
// line on a terminal may show progress. Any thread may call these.

#ifndef KINEMA_CLIENT_CLI_CONSOLE_H_
#define KINEMA_CLIENT_CLI_CONSOLE_H_

#include <stop_token>
#include <string_view>

#include "absl/status/status.h"

namespace kinema::cli {

// CANCELLED, without a message, if the reader has left, or has stopped reading
// and `stop` is requested.
absl::Status Print(std::string_view text, const std::stop_token& stop);

void PrintToErrors(std::string_view text);

// A line on standard error, after the program's name.
void Report(std::string_view message);

// Whether standard error is a terminal that can redraw a line.
bool CanShowProgress();

// Replaces the progress line. An empty one removes it.
void ShowProgress(std::string_view line);

}  // namespace kinema::cli

#endif  // KINEMA_CLIENT_CLI_CONSOLE_H_
