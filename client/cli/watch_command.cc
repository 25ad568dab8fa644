#include <chrono>
#include <optional>
#include <tuple>
#include <utility>

#include "client/cli/commands.h"
#include "client/cli/console.h"
#include "client/cli/interruption.h"
#include "client/cli/plain_text.h"
#include "client/cli/requests.h"
#include "client/cli/server_link.h"
#include "client/cli/stream_printer.h"

namespace kinema::cli {
namespace {

// For a session that outlasts its server.
constexpr std::chrono::seconds kUsualPatience(30);

using Condition = std::tuple<bool, bool, std::string>;

// A pause or a fault would otherwise look like a stream that hangs.
void NoteChange(const Invocation& call, const v1::Session& session,
                std::optional<Condition>& condition) {
  const Condition now = {session.activity() == v1::ACTIVITY_PLAYING,
                         session.running_slow(), session.fault()};
  if (std::exchange(condition, now) == now) return;
  if (!call.json || session.running_slow() || !session.fault().empty())
    PrintToErrors(SessionLine(session));
}

absl::Status WatchOn(const Invocation& call, sdk::Client client) {
  const absl::StatusOr<v1::Session> session = GetSession(client, call.session);
  if (!session.ok()) return session.status();
  if (!call.retry_seconds && session->options().storage() == v1::STORAGE_DISK)
    client = client.With({.stop = Interruption(), .retry_for = kUsualPatience});

  v1::WatchSessionRequest request;
  request.set_session(call.session);
  *request.mutable_frame() = FrameToStream(call);
  request.set_max_rate(call.rate);
  if (call.every_frame || call.every_seconds || call.from_step) {
    const absl::StatusOr<uint64_t> interval = IntervalOf(call, client);
    if (!interval.ok()) return interval.status();
    request.set_delivery(v1::DELIVERY_EVERY);
    request.set_step_interval(*interval);
    if (call.from_step) request.set_from_step(*call.from_step);
  }
  StreamPrinter printer(call);
  std::optional<Condition> condition;
  absl::Status status =
      client.Watch(request, [&](v1::WatchSessionResponse message) {
        NoteChange(call, message.session(), condition);
        return !message.has_frame() ||
               printer.Print(message.session(),
                             std::move(*message.mutable_frame()));
      });
  status.Update(printer.status());
  return status;
}

}  // namespace

absl::Status Watch(const Invocation& call) {
  return WithServer(call, Fallback::kUsualPort, [&](const ServerLink& server) {
    const absl::Status status = WatchOn(call, server.client);
    // Ctrl-C, or a reader that has had enough, is how most watches end.
    return absl::IsCancelled(status) ? absl::OkStatus() : status;
  });
}

}  // namespace kinema::cli
