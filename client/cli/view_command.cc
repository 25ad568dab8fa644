#include <chrono>
#include <optional>
#include <string>

#include "client/cli/browser.h"
#include "client/cli/commands.h"
#include "client/cli/console.h"
#include "client/cli/interruption.h"
#include "client/cli/live_scene.h"
#include "client/cli/plain_text.h"
#include "client/cli/requests.h"
#include "client/cli/server_link.h"
#include "fmt/core.h"

namespace kinema::cli {
namespace {

constexpr std::chrono::milliseconds kFilePollInterval(100);
constexpr unsigned kFilePollsPerSessionPoll = 5;

// Reports the session's faults until an interruption. `reloading` may be null.
absl::Status Attend(const ServerLink& server, const std::string& name,
                    LiveScene* reloading) {
  Report(fmt::format(
      "playing{}; {}",
      reloading == nullptr ? "" : ", and reloading on each save",
      server.is_private
          ? "Ctrl-C stops it. Other commands reach it with --server " +
                server.address
          : "Ctrl-C leaves it playing"));
  std::string fault;
  for (unsigned poll = 1; SleepUnless(Interruption(), kFilePollInterval);
       ++poll) {
    if (reloading != nullptr && reloading->ReloadIfSaved(server.client)) {
      fault.clear();
    }
    if (poll % kFilePollsPerSessionPoll != 0) continue;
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
                     std::optional<LiveScene>& scene) {
  const absl::StatusOr<std::string> address = ViewerAddress(call, server);
  if (!address.ok()) return address.status();
  std::string name = call.session;
  if (scene) {
    const absl::StatusOr<std::string> created = scene->Create(server.client);
    if (!created.ok()) return created.status();
    name = *created;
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
  if (!server.is_private && !call.reload) return absl::OkStatus();
  const bool reloads = scene && CanReload(call) && !call.no_reload;
  return Attend(server, name, reloads ? &*scene : nullptr);
}

}  // namespace

absl::Status View(const Invocation& call) {
  std::optional<LiveScene> scene;
  if (!call.file.empty()) {
    if (absl::Status opened = scene.emplace(call).Open(); !opened.ok())
      return opened;
  }
  if (call.reload && !CanReload(call)) {
    return absl::InvalidArgumentError(
        "--reload needs a file, and not a session, a pipe or standard input");
  }
  return WithServer(
      call, scene ? Fallback::kPrivateWithViewer : Fallback::kUsualPort,
      [&](const ServerLink& server) { return Present(call, server, scene); });
}

}  // namespace kinema::cli
