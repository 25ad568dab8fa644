#include "client/cli/server_link.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <optional>
#include <utility>

#include "client/cli/console.h"
#include "client/cli/credentials.h"
#include "client/cli/interruption.h"
#include "client/cli/progress_bar.h"
#include "client/sdk/private_server.h"
#include "fmt/core.h"

namespace kinema::cli {
namespace {

using Work = std::function<absl::Status(const ServerLink&)>;

constexpr const char* kUsualAddress = "127.0.0.1:50051";

absl::StatusOr<sdk::Client> Connect(const std::string& address,
                                    const sdk::Credentials& credentials,
                                    std::optional<double> retry_seconds) {
  constexpr double kLongestRetry = 1e9;
  std::optional<std::chrono::milliseconds> retry_for;
  if (retry_seconds)
    retry_for.emplace(
        static_cast<int64_t>(1000 * std::min(*retry_seconds, kLongestRetry)));
  return sdk::Client::Connect(address,
                              {.stop = Interruption(),
                               .retry_for = retry_for,
                               .on_upload = ShowUploadProgress},
                              credentials);
}

absl::Status WithSharedServer(const Invocation& call, const Work& work) {
  const std::string address = call.server.empty() ? kUsualAddress : call.server;
  const absl::StatusOr<sdk::Credentials> credentials = CredentialsOf(call);
  if (!credentials.ok()) return credentials.status();
  absl::StatusOr<sdk::Client> client =
      Connect(address, *credentials, call.retry_seconds);
  if (client.ok()) {
    absl::Status status = work({*std::move(client), address, *credentials});
    if (!absl::IsUnauthenticated(status) || !credentials->token.empty())
      return status;
    return absl::UnauthenticatedError(
        "the server needs a token; give it with --token or KINEMA_TOKEN");
  }
  if (!absl::IsUnavailable(client.status())) return client.status();
  return absl::UnavailableError(fmt::format(
      "{}; start kinema-server, or name another with --server or "
      "KINEMA_SERVER{}",
      std::string(client.status().message()),
      credentials->tls ? "" : ". One that speaks TLS needs --tls or --ca"));
}

absl::Status WithPrivateServer(const sdk::PrivateServerOptions& options,
                               const Work& work) {
  const auto server = sdk::PrivateServer::Start(options);
  if (!server.ok()) return server.status();
  const sdk::Credentials credentials = {.token = server->token()};
  absl::StatusOr<sdk::Client> client =
      Connect(server->address(), credentials, 0);
  absl::Status status = client.ok()
                            ? work({*std::move(client), server->address(),
                                    credentials, /*is_private=*/true})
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
    return WithSharedServer(call, work);
  }
  sdk::PrivateServerOptions options = {.threads = call.threads,
                                       .stop = Interruption()};
  if (fallback == Fallback::kPrivateWithViewer) {
    options.web = call.web.empty() ? "127.0.0.1:0" : call.web;
  }
  return WithPrivateServer(options, work);
}

absl::StatusOr<std::string> ViewerAddress(const Invocation& call,
                                          const ServerLink& server) {
  // Behind a proxy or published ports, a server cannot know its own address.
  if (!call.web.empty() && !server.is_private) return call.web;
  absl::StatusOr<std::string> address = server.client.WebAddress();
  if (!address.ok() || !address->empty()) return address;
  return absl::FailedPreconditionError(fmt::format(
      "the server at {} has no viewer; start it with --web HOST:PORT",
      server.address));
}

}  // namespace kinema::cli
