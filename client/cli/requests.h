// The parts of requests, and the uses of replies, that commands have in common.

#ifndef KINEMA_CLIENT_CLI_REQUESTS_H_
#define KINEMA_CLIENT_CLI_REQUESTS_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "client/cli/invocation.h"
#include "client/sdk/client.h"
#include "client/sdk/scene_files.h"

namespace kinema::cli {

// The invocation's file with its overrides. It is read before a server is
// sought, so that a wrong path is the first thing reported.
struct OpenedScene {
  sdk::SceneFiles files;
  v1::SceneSource source;
};
absl::StatusOr<OpenedScene> OpenScene(const Invocation& call,
                                      const sdk::FileNotice& on_read = {});

// Reports the scene's warnings too.
absl::StatusOr<v1::Session> CreateSession(const sdk::Client& client,
                                          const std::string& name,
                                          OpenedScene& scene,
                                          const v1::SessionOptions& options);

v1::SessionOptions OptionsOf(const Invocation& call);

// For calls that tidy up, and so go on after an interruption.
inline constexpr std::chrono::seconds kTidyingTimeout(10);
// How long a passing session stays if nobody is left to delete it.
inline constexpr double kSecondsAfterAKill = 24 * 3600;

// For a passing session. It is chosen here, so that the session can be deleted
// even if its creation was interrupted.
std::string NewSessionName();

void DeleteOrWarn(const sdk::Client& client, const std::string& name);

// Calls `work` with a session of the invocation's file, and then ends it.
absl::Status WithPassingSession(
    const Invocation& call,
    const std::function<absl::Status(const sdk::Client&, const v1::Session&)>&
        work);

// The same with a branch of a server's session, from its last step.
absl::Status WithPassingFork(
    const sdk::Client& client, const v1::Session& session,
    const std::function<absl::Status(const sdk::Client&, const v1::Session&)>&
        work);

absl::StatusOr<v1::Session> GetSession(const sdk::Client& client,
                                       const std::string& name);

void ReportWarnings(
    const google::protobuf::RepeatedPtrField<v1::Diagnostic>& warnings);

// Of a past state that did not come back as it should.
void ReportWarning(const v1::Session& session);

// To the nearest step.
absl::StatusOr<uint64_t> StepsIn(double seconds, const v1::Session& session);

// The steps in --every, and at least one.
absl::StatusOr<uint64_t> IntervalOf(const Invocation& call,
                                    const sdk::Client& client);

// Whether a command that changes a session is to print the frame that it
// reaches.
bool WantsFrame(const Invocation& call);
// What PrintFrame and a StreamPrinter need a frame to hold.
v1::FrameOptions FrameToPrint(const Invocation& call);
v1::FrameOptions FrameToStream(const Invocation& call);

void WarnOfDroppedEvents(const v1::Frame& frame);

// As a line of JSON or as a table, whichever the invocation asks for.
absl::Status PrintFrame(const Invocation& call, const v1::Session& session,
                        v1::Frame frame);

absl::Status PrintSession(const absl::StatusOr<v1::Session>& session);

// Its frame if it has one, or else its session.
template <typename Reply>
absl::Status PrintReply(const Invocation& call, absl::StatusOr<Reply> reply) {
  if (!reply.ok()) return reply.status();
  if (!reply->has_frame()) return PrintSession(reply->session());
  ReportWarning(reply->session());
  return PrintFrame(call, reply->session(), std::move(*reply->mutable_frame()));
}

// To standard output, giving way to an interruption.
absl::Status PrintResult(const std::string& text);

}  // namespace kinema::cli

#endif  // KINEMA_CLIENT_CLI_REQUESTS_H_
