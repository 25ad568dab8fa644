#ifndef KINEMA_SERVER_RPC_SERVER_H_
#define KINEMA_SERVER_RPC_SERVER_H_

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/rpc/address.h"
#include "server/session/limits.h"

namespace kinema::rpc {

struct ServerOptions {
  Address listen;
  std::optional<Address> web;
  // Names besides `localhost` by which browsers may reach the web port.
  std::vector<std::string> web_hosts;
  // The folder of the viewer's files.
  std::filesystem::path viewer;
  // Empty to keep nothing on disk.
  std::filesystem::path data;
  // 0 for one on each core.
  int threads = 0;
  session::HostLimits limits;
  // How long a stop waits for clients to take their last messages.
  std::chrono::milliseconds stop_grace{1000};
};

// A whole server: its store, sessions, threads and ports.
class Server {
 public:
  static absl::StatusOr<std::unique_ptr<Server>> Start(
      const ServerOptions& options);
  // Stops, and waits for the steps and loads in progress.
  ~Server();

  // With the ports that were chosen.
  Address grpc_address() const;
  std::optional<Address> web_address() const;
  int threads() const;

  // Ends every call and stream with UNAVAILABLE, and closes the ports.
  void Stop();

 private:
  struct Parts;
  explicit Server(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace kinema::rpc

#endif  // KINEMA_SERVER_RPC_SERVER_H_
