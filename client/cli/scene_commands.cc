// The commands that hand a scene to a server and no more.

#include <utility>

#include "client/cli/commands.h"
#include "client/cli/plain_text.h"
#include "client/cli/requests.h"
#include "client/cli/server_link.h"
#include "fmt/core.h"

namespace kinema::cli {

absl::Status Check(const Invocation& call) {
  absl::StatusOr<OpenedScene> scene = OpenScene(call);
  if (!scene.ok()) return scene.status();
  return WithServer(call, Fallback::kPrivate, [&](const ServerLink& server) {
    v1::ValidateSceneRequest request;
    *request.mutable_source() = std::move(scene->source);
    const auto reply = server.client.Validate(std::move(request), scene->files);
    if (!reply.ok()) return reply.status();
    ReportWarnings(reply->warnings());
    std::string summary = Counted(reply->scene().nodes_size(), "node");
    if (!reply->warnings().empty()) {
      summary += ", " + Counted(reply->warnings_size(), "warning");
    }
    return PrintResult(fmt::format("{}: ok, {}\n", call.file, summary));
  });
}

absl::Status Create(const Invocation& call) {
  absl::StatusOr<OpenedScene> scene = OpenScene(call);
  if (!scene.ok()) return scene.status();
  // A private server would take the session with it.
  return WithServer(call, Fallback::kUsualPort, [&](const ServerLink& server) {
    const auto session =
        CreateSession(server.client, call.name, *scene, OptionsOf(call));
    if (!session.ok()) return session.status();
    return PrintResult(session->name() + '\n');
  });
}

}  // namespace kinema::cli
