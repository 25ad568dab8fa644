// A kinema-server of this process's own, on a Unix socket in a folder that only
// this user can enter. Server and folder end with the object or the process,
// even one that is killed.

#ifndef KINEMA_CLIENT_SDK_PRIVATE_SERVER_H_
#define KINEMA_CLIENT_SDK_PRIVATE_SERVER_H_

#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace kinema::sdk {

class Keeper;

struct PrivateServerOptions {
  // Default the kinema-server beside this program, or else the first on PATH.
  std::filesystem::path program;
  // Default the server's own choice.
  std::optional<int> threads;
  // `HOST:PORT` for the viewer, where port 0 picks a free one, or `off`.
  std::string web = "off";
  // Gives up waiting for the server to be ready.
  std::stop_token stop;
};

class PrivateServer {
 public:
  // Returns when the server is ready for calls.
  static absl::StatusOr<PrivateServer> Start(
      const PrivateServerOptions& options = {});

  // For Client::Connect.
  const std::string& address() const { return address_; }
  // Empty unless others can reach its viewer.
  const std::string& token() const { return token_; }

  // The end of the server's log, which may say why it is gone.
  std::string LogTail() const;

 private:
  PrivateServer(std::shared_ptr<const Keeper> keeper, std::string address);

  absl::Status AwaitReady(const std::stop_token& stop);

  std::shared_ptr<const Keeper> keeper_;
  std::string address_;
  std::string token_;
};

}  // namespace kinema::sdk

#endif  // KINEMA_CLIENT_SDK_PRIVATE_SERVER_H_
