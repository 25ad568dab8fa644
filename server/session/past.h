// Streams of a session's history. Each takes a copy of it, and so goes on apart
// from the session.

#ifndef KINEMA_SERVER_SESSION_PAST_H_
#define KINEMA_SERVER_SESSION_PAST_H_

#include <memory>

#include "absl/status/statusor.h"
#include "kinema/v1/service.pb.h"
#include "server/session/pump.h"
#include "server/session/stage.h"
#include "server/stream/audience.h"

namespace kinema::session {

absl::StatusOr<std::unique_ptr<Pump::Source>> MakeSource(
    const v1::ReadFramesRequest& request, Stage& stage);
absl::StatusOr<std::unique_ptr<Pump::Source>> MakeSource(
    const v1::SaveSessionRequest& request, Stage& stage);

// With the frames that the watch is to start with.
absl::StatusOr<stream::Ticket> MakeTicket(
    const v1::WatchSessionRequest& request, Stage& stage);

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_PAST_H_
