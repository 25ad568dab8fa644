// The text that users put on sessions.

#ifndef KINEMA_SERVER_SESSION_NAMING_H_
#define KINEMA_SERVER_SESSION_NAMING_H_

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "kinema/v1/session.pb.h"

namespace kinema::session {

inline constexpr size_t kMaxNameBytes = 128;

absl::Status CheckName(const std::string& name);
absl::Status CheckLabels(const v1::SessionOptions& options);

// As much of `wish` as makes a name, with a number if that is taken.
std::string FreeName(std::string_view wish,
                     absl::FunctionRef<bool(const std::string&)> is_taken);

// A token names the last session of its page, so pages neither repeat nor skip
// a session when others come and go.
std::string PageToken(const std::string& last_name);
absl::StatusOr<std::string> LastNameIn(const std::string& token);

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_NAMING_H_
