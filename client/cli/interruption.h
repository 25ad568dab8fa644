// Turns Ctrl-C, SIGTERM and a hang-up into a request to stop, so that a command
// can tidy up. A later one ends the program at once.

#ifndef KINEMA_CLIENT_CLI_INTERRUPTION_H_
#define KINEMA_CLIENT_CLI_INTERRUPTION_H_

#include <chrono>
#include <stop_token>

namespace kinema::cli {

// The first call starts listening, and must come before any other thread
// starts.
std::stop_token Interruption();

// Returns false, early, if `stop` is requested.
bool SleepUnless(const std::stop_token& stop, std::chrono::milliseconds time);

}  // namespace kinema::cli

#endif  // KINEMA_CLIENT_CLI_INTERRUPTION_H_
