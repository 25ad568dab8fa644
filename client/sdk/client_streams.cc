// The client's calls that stream their responses.

#include <chrono>
#include <optional>
#include <set>
#include <utility>

#include "client/sdk/client.h"
#include "client/sdk/internal/channel.h"

namespace kinema::sdk {
namespace {

// One to deal with and one on its way.
constexpr uint32_t kUsualWindow = 2;

// Makes the streams of one watch look like a single one.
class Splicer {
 public:
  void BeginStream() { first_ = true; }

  void Take(v1::Frame& frame) {
    // A new stream sends what it needs anew, perhaps under other ids.
    if (std::exchange(first_, false))
      frame.mutable_released_resources()->Add(held_.begin(), held_.end());
    for (const uint64_t id : frame.released_resources()) held_.erase(id);
    for (const v1::Resource& resource : frame.resources())
      held_.insert(resource.id());
  }

 private:
  std::set<uint64_t> held_;
  bool first_ = true;
};

// A stream that resumes must not go on in another session of the same name.
class Identity {
 public:
  bool Admit(const v1::Session& session) {
    const std::pair born(session.create_time().seconds(),
                         session.create_time().nanos());
    if (born_.value_or(born) != born)
      status_ =
          absl::NotFoundError("session \"" + session.name() +
                              "\" was deleted, and its name is another's");
    born_ = born;
    return status_.ok();
  }
  const absl::Status& status() const { return status_; }

 private:
  std::optional<std::pair<int64_t, int32_t>> born_;
  absl::Status status_;
};

}  // namespace

absl::Status Client::Watch(
    const v1::WatchSessionRequest& asked,
    const std::function<bool(v1::WatchSessionResponse)>& receive) const {
  v1::WatchSessionRequest request = asked;
  const bool every = request.delivery() == v1::DELIVERY_EVERY;
  // gRPC would otherwise accept megabytes of frames that go stale unread.
  if (!every && request.window() == 0) request.set_window(kUsualWindow);
  v1::AcknowledgeWatchRequest acknowledgement;
  acknowledgement.set_session(request.session());
  Splicer splicer;
  Identity identity;
  for (Patience patience(options_);;) {
    if (!every) request.set_watch_id(NewId());
    acknowledgement.set_watch_id(request.watch_id());
    acknowledgement.clear_messages();
    uint64_t messages = 0;
    absl::Status acknowledged;
    splicer.BeginStream();
    const v1::WatchSessionRequest sent = request;
    absl::Status status = channel_->Read(
        &Stub::WatchSession, sent, options_,
        [&](v1::WatchSessionResponse& message) {
          patience.Renew();
          if (every && !identity.Admit(message.session())) return false;
          if (message.has_frame()) {
            splicer.Take(*message.mutable_frame());
            if (every) {
              request.set_from_step(message.frame().step() + 1);
              request.set_seen_revision(message.session().revision());
            }
          }
          if (!receive(std::move(message))) return false;
          if (every ||
              2 * (++messages - acknowledgement.messages()) < request.window())
            return true;
          acknowledgement.set_messages(messages);
          acknowledged = channel_
                             ->Call(&Stub::AcknowledgeWatch, acknowledgement,
                                    {.stop = options_.stop})
                             .status();
          // Any other trouble shows in how the stream ends.
          return !absl::IsUnauthenticated(acknowledged);
        });
    if (!identity.status().ok()) return identity.status();
    if (absl::IsUnauthenticated(acknowledged)) return acknowledged;
    if (!patience.WaitToRetry(status)) return status;
  }
}

absl::Status Client::ReadFrames(
    const v1::ReadFramesRequest& asked,
    const std::function<bool(v1::ReadFramesResponse)>& receive) const {
  v1::ReadFramesRequest request = asked;
  Splicer splicer;
  Identity identity;
  for (Patience patience(options_);;) {
    splicer.BeginStream();
    const v1::ReadFramesRequest sent = request;
    absl::Status status = channel_->Read(
        &Stub::ReadFrames, sent, options_,
        [&](v1::ReadFramesResponse& message) {
          patience.Renew();
          if (!identity.Admit(message.session())) return false;
          splicer.Take(*message.mutable_frame());
          if (!request.has_to_step())
            request.set_to_step(message.session().last_step());
          request.set_from_step(message.frame().step() +
                                std::max<uint64_t>(request.step_interval(), 1));
          return receive(std::move(message));
        });
    if (!identity.status().ok()) return identity.status();
    if (absl::IsUnavailable(status) && request.has_to_step() &&
        request.from_step() > request.to_step())
      return absl::OkStatus();
    if (!patience.WaitToRetry(status)) return status;
  }
}

absl::Status Client::Save(
    const v1::SaveSessionRequest& request,
    const std::function<absl::Status(std::string_view)>& write) const {
  absl::Status written;
  bool begun = false;
  for (Patience patience(options_);;) {
    const absl::Status status =
        channel_->Read(&Stub::SaveSession, request, options_,
                       [&](v1::SaveSessionResponse& piece) {
                         begun = true;
                         written = write(piece.data());
                         return written.ok();
                       });
    // Another attempt might give other bytes.
    if (begun || !patience.WaitToRetry(status))
      return written.ok() ? status : written;
  }
}

}  // namespace kinema::sdk
