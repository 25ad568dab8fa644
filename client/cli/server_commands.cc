// The commands about a server itself.

#include "client/cli/browser.h"
#include "client/cli/commands.h"
#include "client/cli/requests.h"
#include "client/cli/server_link.h"
#include "client/cli/text_layout.h"
#include "fmt/core.h"

namespace kinema::cli {

absl::Status Status(const Invocation& call) {
  return WithServer(call, Fallback::kUsualPort, [&](const ServerLink& link) {
    const absl::StatusOr<v1::GetServerResponse> server = link.client.Server();
    if (!server.ok()) return server.status();
    const char* access = server->access() == v1::ACCESS_CONTROL
                             ? "a token that controls"
                             : "a token that views";
    std::string members;
    for (const std::string& member : server->cluster())
      members += Printable("server " + member) + '\n';
    absl::Status printed = PrintResult(
        Printable(fmt::format("kinema-server {} at {}: sessions {}, {}, {}",
                              server->version(), link.address,
                              server->durable() ? "on disk" : "in memory",
                              server->tls() ? "TLS" : "no TLS",
                              server->guarded() ? access : "no token needed")) +
        '\n' + members);
    // A server that is in touch lists at least itself.
    if (!server->address().empty() && members.empty())
      printed.Update(
          absl::UnavailableError("the server has lost touch with its store"));
    return printed;
  });
}

absl::Status Token(const Invocation& call) {
  v1::CreateTokenRequest request;
  request.set_access(call.control ? v1::ACCESS_CONTROL : v1::ACCESS_VIEW);
  request.set_session(call.session);
  request.set_expire_seconds(call.expire_seconds.value_or(0));
  return WithServer(call, Fallback::kUsualPort, [&](const ServerLink& link) {
    const absl::StatusOr<v1::CreateTokenResponse> made =
        link.client.CreateToken(request);
    if (!made.ok()) return made.status();
    if (!call.link) return PrintResult(made->token() + '\n');
    const absl::StatusOr<std::string> address = ViewerAddress(call, link);
    if (!address.ok()) return address.status();
    return PrintResult(
        ViewerUrl(*address, call.session, link.credentials.tls, made->token()) +
        '\n');
  });
}

}  // namespace kinema::cli
