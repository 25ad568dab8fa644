#include "client/cli/requests.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>
#include <vector>

#include "client/cli/answers.h"
#include "client/cli/console.h"
#include "client/cli/conversion.h"
#include "client/cli/frame_json.h"
#include "client/cli/interruption.h"
#include "client/cli/plain_text.h"
#include "client/cli/server_link.h"
#include "client/sdk/frame_decoder.h"
#include "fmt/core.h"

namespace kinema::cli {
namespace {

v1::SessionOptions PassingOptions(const sdk::Client& client) {
  v1::SessionOptions options;
  // A cluster's servers come and go.
  const auto server = client.Server();
  options.set_storage(server.ok() && !server->address().empty()
                          ? v1::STORAGE_DISK
                          : v1::STORAGE_MEMORY);
  options.set_history_bytes(0);
  options.set_expire_seconds(kSecondsAfterAKill);
  return options;
}

}  // namespace

std::string NewSessionName() {
  std::random_device random;
  return fmt::format("run-{:08x}{:08x}", random(), random());
}

void DeleteOrWarn(const sdk::Client& client, const std::string& name) {
  const absl::Status deleted =
      client.With({.timeout = kTidyingTimeout}).Delete(name);
  if (deleted.ok() || absl::IsNotFound(deleted)) return;
  Report(fmt::format("warning: session {} may remain: {}", name,
                     std::string(deleted.message())));
}

absl::StatusOr<OpenedScene> OpenScene(const Invocation& call,
                                      const sdk::FileNotice& on_read) {
  std::vector<v1::Override> overrides;
  for (const Assignment& set : call.sets) {
    v1::Override& change = overrides.emplace_back();
    change.set_field(set.name);
    change.set_value(set.value);
  }
  sdk::SceneFiles files = ConvertingFiles(on_read);
  auto source = files.OpenScene(call.file, overrides);
  if (!source.ok()) return source.status();
  return OpenedScene{std::move(files), *std::move(source)};
}

absl::StatusOr<v1::Session> CreateSession(const sdk::Client& client,
                                          const std::string& name,
                                          OpenedScene& scene,
                                          const v1::SessionOptions& options) {
  v1::CreateSessionRequest request;
  *request.mutable_options() = options;
  request.set_name(name);
  *request.mutable_source() = std::move(scene.source);
  const auto reply = client.Create(std::move(request), scene.files);
  if (!reply.ok()) return reply.status();
  ReportWarnings(reply->warnings());
  return reply->session();
}

v1::SessionOptions OptionsOf(const Invocation& call) {
  v1::SessionOptions options;
  if (call.in_memory) options.set_storage(v1::STORAGE_MEMORY);
  if (call.expire_seconds) options.set_expire_seconds(*call.expire_seconds);
  for (const auto& [key, value] : call.labels)
    (*options.mutable_labels())[key] = value;
  return options;
}

absl::Status WithPassingSession(
    const Invocation& call,
    const std::function<absl::Status(const sdk::Client&, const v1::Session&)>&
        work) {
  absl::StatusOr<OpenedScene> scene = OpenScene(call);
  if (!scene.ok()) return scene.status();
  return WithServer(call, Fallback::kPrivate, [&](const ServerLink& server) {
    const std::string name = NewSessionName();
    const auto session = CreateSession(server.client, name, *scene,
                                       PassingOptions(server.client));
    absl::Status status =
        session.ok() ? work(server.client, *session) : session.status();
    if (!server.is_private && !absl::IsUnavailable(status))
      DeleteOrWarn(server.client, name);
    return status;
  });
}

absl::Status WithPassingFork(
    const sdk::Client& client, const v1::Session& session,
    const std::function<absl::Status(const sdk::Client&, const v1::Session&)>&
        work) {
  v1::ForkSessionRequest request;
  request.set_session(session.name());
  request.set_name(NewSessionName());
  request.set_step(session.last_step());
  *request.mutable_options() = PassingOptions(client);
  request.mutable_options()->clear_history_bytes();
  const absl::StatusOr<v1::Session> fork = client.Fork(request);
  absl::Status status = fork.ok() ? work(client, *fork) : fork.status();
  if (!absl::IsUnavailable(status) && !absl::IsPermissionDenied(status))
    DeleteOrWarn(client, request.name());
  return status;
}

absl::StatusOr<v1::Session> GetSession(const sdk::Client& client,
                                       const std::string& name) {
  v1::GetSessionRequest request;
  request.set_session(name);
  const auto reply = client.Get(request);
  if (!reply.ok()) return reply.status();
  return reply->session();
}

void ReportWarnings(
    const google::protobuf::RepeatedPtrField<v1::Diagnostic>& warnings) {
  for (const v1::Diagnostic& warning : warnings) {
    Report("warning: " + warning.text());
  }
}

void ReportWarning(const v1::Session& session) {
  if (!session.warning().empty()) Report("warning: " + session.warning());
}

absl::StatusOr<uint64_t> StepsIn(double seconds, const v1::Session& session) {
  const double steps = std::round(seconds * session.rate());
  if (steps >= 0 && steps <= 0x1p53) return static_cast<uint64_t>(steps);
  return absl::InvalidArgumentError(fmt::format(
      "{} seconds is more than the 2^53 steps that a session can take",
      seconds));
}

absl::StatusOr<uint64_t> IntervalOf(const Invocation& call,
                                    const sdk::Client& client) {
  if (!call.every_seconds) return 1;
  const absl::StatusOr<v1::Session> session = GetSession(client, call.session);
  if (!session.ok()) return session.status();
  const absl::StatusOr<uint64_t> steps = StepsIn(*call.every_seconds, *session);
  return steps.ok() ? std::max<uint64_t>(*steps, 1) : steps;
}

bool WantsFrame(const Invocation& call) {
  return call.json || call.events || !call.nodes.empty();
}

v1::FrameOptions FrameToPrint(const Invocation& call) {
  v1::FrameOptions options;
  options.mutable_nodes()->Add(call.nodes.begin(), call.nodes.end());
  options.set_vertices(call.json);
  options.set_hash(true);
  options.set_events(call.events);
  return options;
}

v1::FrameOptions FrameToStream(const Invocation& call) {
  v1::FrameOptions options = FrameToPrint(call);
  options.set_hash(call.json);
  options.set_precision(call.precision);
  return options;
}

void WarnOfDroppedEvents(const v1::Frame& frame) {
  if (!frame.events_truncated()) return;
  Report(fmt::format("warning: the oldest events before step {} were not kept",
                     frame.step()));
}

absl::Status PrintFrame(const Invocation& call, const v1::Session& session,
                        v1::Frame frame) {
  WarnOfDroppedEvents(frame);
  sdk::FrameDecoder decoder;
  if (absl::Status taken = decoder.Take(std::move(frame)); !taken.ok()) {
    return taken;
  }
  if (call.json) return PrintResult(FrameJson(session, decoder, call.events));
  return PrintResult(FrameTable(session, decoder) +
                     (call.events ? EventTable(decoder.frame().events()) : ""));
}

absl::Status PrintSession(const absl::StatusOr<v1::Session>& session) {
  if (!session.ok()) return session.status();
  ReportWarning(*session);
  return PrintResult(SessionLine(*session));
}

absl::Status PrintResult(const std::string& text) {
  return Print(text, Interruption());
}

}  // namespace kinema::cli
