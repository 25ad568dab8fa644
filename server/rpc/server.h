#ifndef KINEMA_SERVER_RPC_SERVER_H_
#define KINEMA_SERVER_RPC_SERVER_H_

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/wire/limits.h"
#include "server/rpc/address.h"
#include "server/rpc/tls.h"
#include "server/session/limits.h"
#include "server/store/asset_store.h"
#include "server/store/postgres/open.h"
#include "server/store/sqlite_store.h"

namespace kinema::rpc {

struct AccessOptions {
  // With neither of these, a server that others can reach makes a token, and
  // keeps it in its data folder.
  std::string token;
  std::filesystem::path token_file;
  std::string view_token;
  // Takes no token on any address.
  bool insecure = false;
  TlsFiles tls;
};

struct ClusterOptions {
  store::postgres::Options store;
  // Where the others reach it. Default `listen`, or this machine's name for
  // that.
  std::optional<Address> advertise;
  // For TLS to the others: whose signature to trust, and the name to expect.
  std::filesystem::path peer_authority;
  std::string peer_name;
};

struct ServerOptions {
  Address listen;
  std::optional<Address> web;
  // Names besides `localhost` by which browsers may reach the web port.
  std::vector<std::string> web_hosts;
  // The folder of the viewer's files.
  std::filesystem::path viewer;
  // With no folder, nothing is kept on disk.
  store::StoreOptions data;
  // With a URL, it is one of a cluster.
  ClusterOptions cluster;
  AccessOptions access;
  // 0 for one on each core.
  int threads = 0;
  session::HostLimits limits;
  store::AssetOptions uploads;
  uint64_t max_request_bytes = wire::kMaxRequestBytes;
  // How long a stop waits for clients to take their last messages.
  std::chrono::milliseconds stop_grace{1000};

  bool is_durable() const {
    return !data.folder.empty() || !cluster.store.url.empty();
  }
};

// A whole server: its store, sessions, threads and ports.
class Server {
 public:
  static absl::StatusOr<std::unique_ptr<Server>> Start(
      const ServerOptions& options);
  // Stops, and waits for the steps in progress and for every checkpoint.
  ~Server();

  // With the ports that were chosen.
  Address grpc_address() const;
  std::optional<Address> web_address() const;
  int threads() const;
  // Empty if it takes none.
  const std::string& token() const;

  // Ends every call and stream with UNAVAILABLE, and closes the ports.
  void Stop();
  // After Stop. Returns whether the store took them all, and leaves the
  // cluster.
  bool AwaitCheckpoints();

 private:
  struct Parts;
  explicit Server(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace kinema::rpc

#endif  // KINEMA_SERVER_RPC_SERVER_H_
