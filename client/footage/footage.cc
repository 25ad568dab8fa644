#include "client/footage/footage.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "client/footage/blend.h"

namespace kinema::footage {

// Says which steps the moments need, and makes the moments from them.
class Footage::Cutter {
 public:
  Cutter(const Moments& moments, double lead, double first_step,
         const Receive& receive)
      : moments_(moments),
        lead_(lead),
        first_step_(first_step),
        receive_(receive) {}

  bool done() const { return next_ == moments_.count; }
  uint64_t last() const {
    return static_cast<uint64_t>(std::ceil(Now(moments_.count - 1)));
  }

  uint64_t wanted() const { return *Lacking(); }

  // Steps this far apart are all that it will want.
  uint64_t stride() const {
    const auto is_whole = [](double steps) {
      return steps == std::round(steps);
    };
    return lead_ == 0 && is_whole(moments_.first) && is_whole(moments_.interval)
               ? std::max<uint64_t>(static_cast<uint64_t>(moments_.interval), 1)
               : 1;
  }

  absl::Status Take(v1::Frame frame, bool is_whole) {
    const uint64_t step = frame.step();
    absl::StatusOr<Snapshot> snapshot =
        reader_.Take(std::move(frame), is_whole);
    if (!snapshot.ok()) return snapshot.status();
    if (step == wanted()) held_[step] = *std::move(snapshot);
    while (!done() && !Lacking()) {
      if (absl::Status status = Deliver(); !status.ok()) return status;
      if (++next_ == moments_.count) break;
      held_.erase(held_.begin(),
                  held_.lower_bound(static_cast<uint64_t>(Earlier(next_))));
    }
    return absl::OkStatus();
  }

 private:
  static double Snapped(double steps) {
    return std::abs(steps - std::round(steps)) < 1e-4 ? std::round(steps)
                                                      : steps;
  }
  double Now(size_t index) const { return Snapped(moments_.At(index)); }
  double Earlier(size_t index) const {
    return Snapped(std::max(moments_.At(index) - lead_, first_step_));
  }

  std::optional<uint64_t> Lacking() const {
    std::array<double, 4> steps = {
        std::floor(Earlier(next_)), std::ceil(Earlier(next_)),
        std::floor(Now(next_)), std::ceil(Now(next_))};
    std::ranges::sort(steps);
    for (const double step : steps) {
      if (!held_.contains(static_cast<uint64_t>(step)))
        return static_cast<uint64_t>(step);
    }
    return std::nullopt;
  }

  // What does not blend is taken from the nearer step.
  const Snapshot& At(double moment, std::optional<Snapshot>& room) const {
    const double nearer = std::round(moment);
    const Snapshot& base = held_.at(static_cast<uint64_t>(nearer));
    if (moment == nearer) return base;
    const double other = moment < nearer ? nearer - 1 : nearer + 1;
    return room.emplace(Blend(base, held_.at(static_cast<uint64_t>(other)),
                              static_cast<float>(std::abs(moment - nearer))));
  }

  absl::Status Deliver() const {
    std::optional<Snapshot> now_room, earlier_room;
    const Snapshot& now = At(Now(next_), now_room);
    if (Earlier(next_) == Now(next_)) return receive_(now, nullptr);
    const Snapshot earlier = Blend(now, At(Earlier(next_), earlier_room), 1);
    return receive_(now, &earlier);
  }

  Moments moments_;
  double lead_, first_step_;
  const Receive& receive_;
  size_t next_ = 0;
  SnapshotReader reader_;
  std::map<uint64_t, Snapshot> held_;
};

absl::Status Footage::StepThrough(Cutter& cutter,
                                  const v1::FrameOptions& options) {
  if (cutter.wanted() < session_.step()) {
    v1::SeekSessionRequest seek;
    seek.set_session(session_.name());
    seek.set_step(cutter.wanted());
    const auto reply = client_.Seek(std::move(seek));
    if (!reply.ok()) return reply.status();
    session_ = reply->session();
  }
  v1::StepSessionRequest request;
  request.set_session(session_.name());
  *request.mutable_frame() = options;
  while (!cutter.done()) {
    request.set_steps(cutter.wanted() - session_.step());
    auto reply = client_.Step(request);
    if (!reply.ok()) return reply.status();
    session_ = reply->session();
    if (absl::Status taken =
            cutter.Take(std::move(*reply->mutable_frame()), true);
        !taken.ok())
      return taken;
  }
  return absl::OkStatus();
}

absl::Status Footage::ReadPast(Cutter& cutter,
                               const v1::FrameOptions& options) {
  v1::ReadFramesRequest request;
  request.set_session(session_.name());
  request.set_from_step(cutter.wanted());
  request.set_to_step(cutter.last());
  request.set_step_interval(cutter.stride());
  *request.mutable_frame() = options;
  absl::Status taken;
  const absl::Status read =
      client_.ReadFrames(request, [&](v1::ReadFramesResponse message) {
        session_.set_warning(message.session().warning());
        taken = cutter.Take(std::move(*message.mutable_frame()), false);
        return taken.ok() && !cutter.done();
      });
  taken.Update(read);
  if (taken.ok() && !cutter.done())
    return absl::AbortedError(
        "the session ended before all of its frames were read");
  return taken;
}

absl::Status Footage::Read(const Moments& moments, double lead,
                           const v1::FrameOptions& options,
                           const Receive& receive) {
  Cutter cutter(moments, lead, static_cast<double>(session_.first_step()),
                receive);
  return own_ ? StepThrough(cutter, options) : ReadPast(cutter, options);
}

}  // namespace kinema::footage
