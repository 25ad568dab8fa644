// The commands that are one call about a server's sessions.

#include <utility>

#include "client/cli/commands.h"
#include "client/cli/frame_json.h"
#include "client/cli/plain_text.h"
#include "client/cli/progress_bar.h"
#include "client/cli/requests.h"
#include "client/cli/server_link.h"

namespace kinema::cli {
namespace {

absl::StatusOr<v1::StepSessionResponse> AdvanceSession(
    const Invocation& call, const sdk::Client& client) {
  const absl::StatusOr<v1::Session> start = GetSession(client, call.session);
  if (!start.ok()) return start.status();
  const absl::StatusOr<uint64_t> steps =
      call.seconds ? StepsIn(*call.seconds, *start) : call.steps.value_or(1);
  if (!steps.ok()) return steps.status();
  v1::StepSessionRequest request;
  request.set_session(call.session);
  request.set_steps(*steps);
  if (WantsFrame(call)) {
    *request.mutable_frame() = FrameToPrint(call);
  }
  const StepProgressBar bar(client, *start, *steps);
  return client.Step(request);
}

}  // namespace

absl::Status List(const Invocation& call) {
  return WithServer(call, Fallback::kUsualPort, [&](const ServerLink& server) {
    v1::ListSessionsRequest request;
    *request.mutable_labels() = OptionsOf(call).labels();
    const auto sessions = server.client.List(request);
    if (!sessions.ok()) return sessions.status();
    if (!call.json) return PrintResult(SessionTable(*sessions));
    std::string lines;
    for (const v1::Session& session : *sessions) lines += SessionJson(session);
    return PrintResult(lines);
  });
}

absl::Status Delete(const Invocation& call) {
  return WithServer(call, Fallback::kUsualPort, [&](const ServerLink& server) {
    return server.client.Delete(call.session);
  });
}

absl::Status Step(const Invocation& call) {
  return WithServer(call, Fallback::kUsualPort, [&](const ServerLink& server) {
    return PrintReply(call, AdvanceSession(call, server.client));
  });
}

absl::Status Play(const Invocation& call) {
  return WithServer(call, Fallback::kUsualPort, [&](const ServerLink& server) {
    return PrintSession(server.client.Play(call.session, call.speed));
  });
}

absl::Status Pause(const Invocation& call) {
  return WithServer(call, Fallback::kUsualPort, [&](const ServerLink& server) {
    return PrintSession(server.client.Pause(call.session));
  });
}

absl::Status Show(const Invocation& call) {
  v1::GetSessionRequest request;
  request.set_session(call.session);
  request.set_all_properties(call.all_properties);
  request.mutable_properties()->Add(call.properties.begin(),
                                    call.properties.end());
  if (!call.all_properties && call.properties.empty()) {
    *request.mutable_frame() = FrameToPrint(call);
  }
  return WithServer(call, Fallback::kUsualPort, [&](const ServerLink& server) {
    auto reply = server.client.Get(request);
    if (!reply.ok()) return reply.status();
    if (!request.has_frame()) {
      return PrintResult(PropertyTable(reply->properties()));
    }
    if (call.json) {
      ReportWarning(reply->session());
    } else {
      absl::Status printed = PrintSession(reply->session());
      if (!printed.ok()) return printed;
    }
    return PrintFrame(call, reply->session(),
                      std::move(*reply->mutable_frame()));
  });
}

}  // namespace kinema::cli
