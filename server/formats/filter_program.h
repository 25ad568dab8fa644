// Passes bytes through another program, whose crash or hang is then an error.

#ifndef KINEMA_SERVER_FORMATS_FILTER_PROGRAM_H_
#define KINEMA_SERVER_FORMATS_FILTER_PROGRAM_H_

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace kinema::formats {

// Runs `command`, found on the PATH, and returns what it prints. Fails with
// NotFound if there is no such program, InvalidArgument if it exits with a
// status other than 0, Aborted if it crashes, and DeadlineExceeded after
// `patience`. Any thread may call it.
absl::StatusOr<std::string> FilterThrough(std::vector<std::string> command,
                                          std::string_view input,
                                          std::chrono::milliseconds patience);

}  // namespace kinema::formats

#endif  // KINEMA_SERVER_FORMATS_FILTER_PROGRAM_H_
