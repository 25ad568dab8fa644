// Who may do what.

#ifndef KINEMA_SERVER_RPC_ACCESS_H_
#define KINEMA_SERVER_RPC_ACCESS_H_

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "server/store/store.h"

namespace kinema::rpc {

// What a caller may do.
struct Grant {
  absl::Status CheckCurrent() const;
  // Each names the call that needs it.
  absl::Status CheckControl(std::string_view what) const;
  absl::Status CheckAllSessions(std::string_view what) const;

  bool control = true;
  // 0 for all.
  store::SessionId session = 0;
  // In seconds of Unix time, or 0 for never.
  int64_t expiry = 0;
  // The term of the server that has passed the call on, or 0.
  int64_t relay_term = 0;
};

// Tells what a bearer token allows. Besides the two that it is given, it takes
// those that it has signed, which carry their Grant and so need no storage.
// They all end when the main token changes. Thread-safe.
class Gate {
 public:
  // Without a `token` all may do everything. `view_token` may be empty too.
  explicit Gate(std::string token = "", std::string view_token = "")
      : token_(std::move(token)), view_token_(std::move(view_token)) {}

  bool is_guarded() const { return !token_.empty(); }

  // Takes the value of the `authorization` header.
  absl::StatusOr<Grant> Admit(std::string_view authorization) const;
  std::string Sign(const Grant& grant) const;

 private:
  std::string token_;
  std::string view_token_;
};

// Whether a header and a link can carry it as it is.
absl::Status CheckToken(std::string_view token);

// Reads the token in `file`, after making the two if need be. With no file, it
// makes one that is not kept.
absl::StatusOr<std::string> KeepToken(const std::filesystem::path& file);

}  // namespace kinema::rpc

#endif  // KINEMA_SERVER_RPC_ACCESS_H_
