#include <filesystem>
#include <system_error>
#include <utility>

#include "client/cli/commands.h"
#include "client/cli/conversion.h"
#include "client/cli/details.h"
#include "client/cli/plain_text.h"
#include "client/cli/requests.h"
#include "client/cli/server_link.h"

namespace kinema::cli {
namespace {

// Nodes written out always have a `key:`, which few paths do.
bool IsWrittenOut(const std::string& nodes) {
  std::error_code error;
  return nodes.find(':') != std::string::npos &&
         !std::filesystem::exists(nodes, error);
}

absl::StatusOr<v1::SceneText> NodesToAdd(const std::string& nodes,
                                         sdk::SceneFiles& files) {
  if (!IsWrittenOut(nodes)) return files.OpenNodes(nodes);
  files.Allow(nodes, ".");
  v1::SceneText text;
  text.set_name("--add");
  text.set_content(nodes);
  return text;
}

// Removals come first, so that one edit can replace a node.
absl::StatusOr<v1::EditSessionRequest> MakeEditRequest(const Invocation& call,
                                                       sdk::SceneFiles& files) {
  v1::EditSessionRequest request;
  request.set_session(call.session);
  for (const std::string& name : call.removes) {
    v1::RemoveNode& remove = *request.add_edits()->mutable_remove();
    remove.set_name(name);
    remove.set_with_children(call.with_children);
  }
  for (const std::string& nodes : call.adds) {
    absl::StatusOr<v1::SceneText> text = NodesToAdd(nodes, files);
    if (!text.ok()) return text.status();
    *request.add_edits()->mutable_add()->mutable_text() = *std::move(text);
  }
  for (const std::string& target : call.resets) {
    request.add_edits()->mutable_reset()->set_target(target);
  }
  for (const Assignment& assignment : call.sets) {
    v1::SetProperty& set = *request.add_edits()->mutable_set();
    set.set_target(assignment.name);
    set.set_text(assignment.value);
  }
  for (const std::string& target : call.pushes) {
    absl::StatusOr<v1::Push> push = PushOf(call);
    if (!push.ok()) return push.status();
    push->set_target(target);
    *request.add_edits()->mutable_push() = *std::move(push);
  }
  return request;
}

}  // namespace

absl::Status Edit(const Invocation& call) {
  sdk::SceneFiles files = ConvertingFiles();
  absl::StatusOr<v1::EditSessionRequest> request = MakeEditRequest(call, files);
  if (!request.ok()) return request.status();
  return WithServer(call, Fallback::kUsualPort, [&](const ServerLink& server) {
    const auto reply = server.client.Edit(*std::move(request), files);
    if (!reply.ok()) return reply.status();
    ReportWarnings(reply->warnings());
    return PrintResult(SessionLine(reply->session()));
  });
}

}  // namespace kinema::cli
