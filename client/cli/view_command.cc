#include <chrono>
#include <optional>
#include <utility>

#include "client/cli/browser.h"
#include "client/cli/commands.h"
#include "client/cli/console.h"
#include "client/cli/interruption.h"
#include "client/cli/plain_text.h"
#include "client/cli/requests.h"
#include "client/cli/server_link.h"
#include "fmt/core.h"

namespace kinema::cli {
namespace {

constexpr std::chrono::milliseconds kPollInterval(500);

// Keeps a private server going until an interruption, and reports its faults.
absl::Status Attend(const ServerLink& server, const std::string& name) {
  Report(
      fmt::format("playing; Ctrl-C stops it. Other commands reach it with "
                  "--server {}",
                  server.address));
  std::string fault;
  while (SleepUnless(Interruption(), kPollInterval)) {
    const absl::StatusOr<v1::Session> session = GetSession(server.client, name);
    if (absl::IsUnavailable(session.status())) return session.status();
    // The session may be deleted, and the viewer go on to another.
    if (!session.ok() || session->fault() == fault) continue;
    fault = session->fault();
    if (!fault.empty()) PrintToErrors(SessionLine(*session));
  }
  return absl::OkStatus();
}

absl::Status Present(const Invocation& call, const ServerLink& server,
                     std::optional<OpenedScene>& scene) {
  const absl::StatusOr<std::string> address = ViewerAddress(call, server);
  if (!address.ok()) return address.status();
  std::string name = call.session;
  if (scene) {
    const auto created =
        CreateSession(server.client, call.name, *scene, OptionsOf(call));
    if (!created.ok()) return created.status();
    name = created->name();
  }
  const auto playing = server.client.Play(name, call.speed);
  if (!playing.ok()) return playing.status();

  const std::string url = ViewerUrl(*address, name, server.credentials.tls,
                                    server.credentials.token);
  if (absl::Status printed = PrintResult(url + '\n'); !printed.ok()) {
    return printed;
  }
  const absl::Status opened =
      call.no_browser ? absl::OkStatus() : OpenInBrowser(url);
  if (!opened.ok()) Report("warning: " + std::string(opened.message()));
  return server.is_private ? Attend(server, name) : absl::OkStatus();
}

}  // namespace

absl::Status View(const Invocation& call) {
  std::optional<OpenedScene> scene;
  if (!call.file.empty()) {
    absl::StatusOr<OpenedScene> opened = OpenScene(call);
    if (!opened.ok()) return opened.status();
    scene = *std::move(opened);
  }
  return WithServer(
      call, scene ? Fallback::kPrivateWithViewer : Fallback::kUsualPort,
      [&](const ServerLink& server) { return Present(call, server, scene); });
}

}  // namespace kinema::cli
