#include "client/cli/requests.h"

#include <cmath>
#include <utility>
#include <vector>

#include "client/cli/console.h"
#include "client/cli/frame_json.h"
#include "client/cli/interruption.h"
#include "client/cli/plain_text.h"
#include "client/sdk/frame_decoder.h"
#include "fmt/core.h"

namespace kinema::cli {

absl::StatusOr<OpenedScene> OpenScene(const Invocation& call) {
  std::vector<v1::Override> overrides;
  for (const Assignment& set : call.sets) {
    v1::Override& change = overrides.emplace_back();
    change.set_field(set.name);
    change.set_value(set.value);
  }
  sdk::SceneFiles files;
  auto source = files.OpenScene(call.file, overrides);
  if (!source.ok()) return source.status();
  return OpenedScene{std::move(files), *std::move(source)};
}

absl::StatusOr<v1::Session> CreateSession(const sdk::Client& client,
                                          const std::string& name,
                                          OpenedScene& scene) {
  v1::CreateSessionRequest request;
  request.set_name(name);
  *request.mutable_source() = std::move(scene.source);
  const auto reply = client.Create(std::move(request), scene.files);
  if (!reply.ok()) return reply.status();
  ReportWarnings(reply->warnings());
  return reply->session();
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

absl::StatusOr<uint64_t> StepsIn(double seconds, const v1::Session& session) {
  const double steps = std::round(seconds * session.rate());
  if (steps >= 0 && steps <= 0x1p53) return static_cast<uint64_t>(steps);
  return absl::InvalidArgumentError(fmt::format(
      "{} seconds is more than the 2^53 steps that a session can take",
      seconds));
}

v1::FrameOptions FrameToPrint(const Invocation& call) {
  v1::FrameOptions options;
  options.mutable_nodes()->Add(call.nodes.begin(), call.nodes.end());
  options.set_vertices(call.json);
  options.set_hash(true);
  return options;
}

absl::Status PrintFrame(const Invocation& call, const v1::Session& session,
                        v1::Frame frame) {
  sdk::FrameDecoder decoder;
  if (absl::Status taken = decoder.Take(std::move(frame)); !taken.ok()) {
    return taken;
  }
  return PrintResult(call.json ? FrameJson(session, decoder)
                               : FrameTable(session, decoder));
}

absl::Status PrintResult(const std::string& text) {
  return Print(text, Interruption());
}

}  // namespace kinema::cli
