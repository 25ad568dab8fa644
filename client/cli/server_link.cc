#include "client/cli/server_link.h"

#include <cstdlib>
#include <utility>

#include "client/cli/console.h"
#include "client/cli/interruption.h"
#include "client/cli/progress_bar.h"
#include "client/sdk/private_server.h"
#include "fmt/core.h"

namespace kinema::cli {
namespace {

using Work = std::function<absl::Status(const ServerLink&)>;

constexpr const char* kUsualAddress = "127.0.0.1:50051";

absl::StatusOr<sdk::Client> Connect(const std::string& address) {
  return sdk::Client::Connect(
      address, {.stop = Interruption(), .on_upload = ShowUploadProgress});
}

absl::Status WithSharedServer(const std::string& address, const Work& work) {
  absl::StatusOr<sdk::Client> client = Connect(address);
  if (client.ok()) return work({*std::move(client), address});
  if (!absl::IsUnavailable(client.status())) return client.status();
  return absl::UnavailableError(fmt::format(
      "{}; start kinema-server, or name another with --server or KINEMA_SERVER",
      std::string(client.status().message())));
}

absl::Status WithPrivateServer(const sdk::PrivateServerOptions& options,
                               const Work& work) {
  const auto server = sdk::PrivateServer::Start(options);
  if (!server.ok()) return server.status();
  absl::StatusOr<sdk::Client> client = Connect(server->address());
  absl::Status status =
      client.ok()
          ? work({*std::move(client), server->address(), /*is_private=*/true})
          : client.status();
  if (!absl::IsUnavailable(status)) return status;
  const std::string log = server->LogTail();
  return absl::UnavailableError("the private server stopped unexpectedly" +
                                (log.empty() ? "" : "; its log ends:\n" + log));
}

}  // namespace

absl::Status WithServer(const Invocation& call, Fallback fallback,
                        const Work& work) {
  // gRPC's log repeats, less clearly, the errors that calls return.
  setenv("GRPC_VERBOSITY", "NONE", /*replace=*/0);
  if (!call.server.empty() || fallback == Fallback::kUsualPort) {
    if (call.threads) {
      Report("warning: --threads is only for a private server, and is ignored");
    }
    return WithSharedServer(call.server.empty() ? kUsualAddress : call.server,
                            work);
  }
  sdk::PrivateServerOptions options = {.threads = call.threads,
                                       .stop = Interruption()};
  if (fallback == Fallback::kPrivateWithViewer) {
    options.web = call.web.empty() ? "127.0.0.1:0" : call.web;
  }
  return WithPrivateServer(options, work);
}

}  // namespace kinema::cli
