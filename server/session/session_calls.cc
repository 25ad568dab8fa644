// The calls of a session, each of which leaves an errand or a turn for its
// strand.

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include "core/base/names.h"
#include "core/base/status.h"
#include "server/scene/property_list.h"
#include "server/session/past.h"
#include "server/session/session.h"

namespace kinema::session {
namespace {

absl::StatusOr<v1::GetSessionResponse> Inspect(
    const v1::GetSessionRequest& request, Stage& stage) {
  const World& world = stage.world();
  KINEMA_RETURN_IF_ERROR(
      stream::View::Of(request.frame(), world.model()).status());
  v1::GetSessionResponse response;
  const auto add = [&](std::vector<v1::Property> properties) {
    for (v1::Property& property : properties)
      *response.add_properties() = std::move(property);
  };
  if (request.all_properties()) add(scene::ListAllProperties(world));
  std::set<std::string> listed;
  for (const std::string& address : request.properties()) {
    if (!listed.insert(address).second) continue;
    KINEMA_ASSIGN_OR_RETURN(std::vector<v1::Property> properties,
                            scene::ListProperties(world, address));
    add(std::move(properties));
  }
  if (request.scene())
    *response.mutable_scene() = stage.course().cursor().blueprint()->scene;
  return response;
}

auto Ends(const stream::WatcherPtr& watcher) {
  return [watcher](const absl::Status& status) { watcher->End(status); };
}

}  // namespace

void Session::Visit(const CallPtr& call,
                    std::function<absl::Status(Stage&)> visit) {
  Submit({[this, call, visit = std::move(visit)] {
            if (call->answered()) return absl::OkStatus();
            stage_.Refresh(!turns_.empty() &&
                           turns_.front().turn->IsUnderWay());
            return visit(stage_);
          },
          [call](const absl::Status& status) { call->Answer(status); }});
}

void Session::SubmitTurn(std::unique_ptr<Turn> turn, const CallPtr& call,
                         Group group) {
  call->OnCancel(wake_);
  if (!stored_) group.reset();
  Submit({[this, waiting = WaitingTurn{std::move(turn), call,
                                       std::move(group)}]() -> absl::Status {
            if (turns_.size() >= facilities_.limits.max_waiting_calls)
              std::erase_if(turns_, [](const WaitingTurn& other) {
                return other.call->answered();
              });
            if (turns_.size() >= facilities_.limits.max_waiting_calls)
              return TooManyWaiting(turns_.size());
            turns_.push_back(waiting);
            return absl::OkStatus();
          },
          [call](const absl::Status& status) { call->Answer(status); }});
}

void Session::Get(RequestPtr<v1::GetSessionRequest> request,
                  const CallPtr& call) {
  if (!request->has_frame() && !request->all_properties() &&
      request->properties().empty() && !request->scene()) {
    {
      const std::scoped_lock lock(mutex_);
      last_call_ = facilities_.executor.Now();
    }
    v1::GetSessionResponse response;
    *response.mutable_session() = Describe();
    call->Answer(Encoded(response));
    return;
  }
  Visit(call,
        [request = std::move(request), call](Stage& stage) -> absl::Status {
          KINEMA_ASSIGN_OR_RETURN(v1::GetSessionResponse response,
                                  Inspect(*request, stage));
          call->Answer(stage.Respond(*request, std::move(response)));
          return absl::OkStatus();
        });
}

void Session::Query(RequestPtr<v1::QuerySessionRequest> request,
                    const CallPtr& call) {
  Visit(call, [request = std::move(request), call](Stage& stage) {
    return stage.queries().Take(request, call, stage.world(), stage.summary());
  });
}

void Session::Step(RequestPtr<v1::StepSessionRequest> request,
                   const CallPtr& call) {
  SubmitTurn(MakeTurn(std::move(request)), call);
}

void Session::StepWith(RequestPtr<v1::StepSessionRequest> request,
                       const CallPtr& call, Group group) {
  SubmitTurn(MakeTurn(std::move(request)), call, std::move(group));
}

void Session::Edit(RequestPtr<v1::EditSessionRequest> request,
                   const CallPtr& call) {
  SubmitTurn(MakeTurn(std::move(request)), call);
}

void Session::Seek(RequestPtr<v1::SeekSessionRequest> request,
                   const CallPtr& call) {
  SubmitTurn(MakeTurn(std::move(request)), call);
}

void Session::Play(RequestPtr<v1::PlaySessionRequest> request,
                   const CallPtr& call) {
  const double speed = request->speed();
  if (request->has_speed() && !(std::isfinite(speed) && speed > 0)) {
    call->Answer(Invalid("speed: must be finite and above 0, not {}", speed));
    return;
  }
  SubmitTurn(MakeTurn(std::move(request)), call);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): all calls have one form.
void Session::Pause(RequestPtr<v1::PauseSessionRequest> /*request*/,
                    const CallPtr& call) {
  Visit(call, [this, call](Stage& stage) {
    stage.Pause();
    std::vector<CallPtr> interrupted;
    std::erase_if(turns_, [&](const WaitingTurn& waiting) {
      if (waiting.turn->YieldsToPause()) interrupted.push_back(waiting.call);
      return waiting.turn->YieldsToPause();
    });
    stage.Refresh();
    for (const CallPtr& other : interrupted) {
      other->Answer(
          absl::AbortedError(fmt::format("session {} was paused at step {}",
                                         Quoted(name_), stage.world().step())));
    }
    v1::PauseSessionResponse response;
    *response.mutable_session() = stage.summary();
    Answer(call, Encoded(response));
    return absl::OkStatus();
  });
}

void Session::Watch(RequestPtr<v1::WatchSessionRequest> request,
                    const stream::WatcherPtr& watcher) {
  Submit({[this, request = std::move(request), watcher]() -> absl::Status {
            KINEMA_ASSIGN_OR_RETURN(stream::Ticket ticket,
                                    MakeTicket(*request, stage_));
            return stage_.audience().Join(watcher, std::move(ticket));
          },
          Ends(watcher)});
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): all calls have one form.
void Session::Acknowledge(RequestPtr<v1::AcknowledgeWatchRequest> request,
                          const CallPtr& call) {
  stage_.audience().Acknowledge(request->watch_id(), request->messages());
  call->Answer(absl::Cord());
}

absl::Status Session::CheckRoomForReader(bool for_viewer) {
  std::erase_if(readers_,
                [](const Reading& reading) { return reading.pump.expired(); });
  const auto alike = static_cast<size_t>(
      std::ranges::count(readers_, for_viewer, &Reading::for_viewer));
  if (alike >= facilities_.limits.max_readers) {
    return TooLarge(
        "{} calls are reading the history of session {}, which is the limit "
        "(--max-readers)",
        alike, Quoted(name_));
  }
  // The other viewers may be yet to claim their worlds, and a seek needs one.
  const uint64_t world_bytes =
      stage_.course().cursor().blueprint()->ReservedBytes();
  if (for_viewer &&
      facilities_.workshop.memory().spare() < (alike + 2) * world_bytes)
    return TooLarge(
        "the memory that is left is kept for those who control sessions "
        "(--max-memory)");
  return absl::OkStatus();
}

template <typename Request>
void Session::SubmitReader(RequestPtr<Request> request,
                           const stream::WatcherPtr& watcher, bool for_viewer) {
  Submit({[this, request = std::move(request), watcher,
           for_viewer]() -> absl::Status {
            KINEMA_RETURN_IF_ERROR(CheckRoomForReader(for_viewer));
            KINEMA_ASSIGN_OR_RETURN(auto source, MakeSource(*request, stage_));
            readers_.push_back(
                {Pump::Start(std::move(source), watcher,
                             facilities_.limits.stream.stall_timeout,
                             facilities_.executor),
                 for_viewer});
            return absl::OkStatus();
          },
          Ends(watcher)});
}

void Session::ViewFrames(RequestPtr<v1::ReadFramesRequest> request,
                         const stream::WatcherPtr& watcher) {
  SubmitReader(std::move(request), watcher, /*for_viewer=*/true);
}

void Session::ReadFrames(RequestPtr<v1::ReadFramesRequest> request,
                         const stream::WatcherPtr& watcher) {
  SubmitReader(std::move(request), watcher);
}

void Session::Save(RequestPtr<v1::SaveSessionRequest> request,
                   const stream::WatcherPtr& watcher) {
  SubmitReader(std::move(request), watcher);
}

}  // namespace kinema::session
