#include "server/session/past.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/status.h"
#include "proto/wire/limits.h"
#include "server/history/archive.h"
#include "server/stream/draft.h"

namespace kinema::session {
namespace {

constexpr uint64_t kLongestInterval = uint64_t{1} << 53;
// So that the file stays well within the usual limit on an upload.
constexpr uint64_t kSavedCheckpointBytes = uint64_t{256} << 20;

static_assert(int{v1::ReadFramesResponse::kSessionFieldNumber} ==
                  int{v1::WatchSessionResponse::kSessionFieldNumber} &&
              int{v1::ReadFramesResponse::kFrameFieldNumber} ==
                  int{v1::WatchSessionResponse::kFrameFieldNumber});

int64_t IntervalOf(uint64_t asked) {
  return static_cast<int64_t>(std::clamp<uint64_t>(asked, 1, kLongestInterval));
}

class PastFrames final : public stream::Reel {
 public:
  static absl::StatusOr<std::unique_ptr<stream::Reel>> Of(Stage& stage,
                                                          int64_t first,
                                                          int64_t last,
                                                          int64_t interval) {
    KINEMA_ASSIGN_OR_RETURN(history::Replay replay,
                            stage.course().Recall(first));
    return std::unique_ptr<stream::Reel>(
        new PastFrames(std::move(replay), stage, first, last, interval));
  }

  absl::StatusOr<std::optional<absl::Cord>> Advance(
      const stream::View& view, stream::Reader& reader) override {
    KINEMA_RETURN_IF_ERROR(replay_.Advance());
    if (!replay_.done()) return std::nullopt;
    const World& world = replay_.cursor()->world();
    v1::Session& session = *response_.mutable_session();
    session.set_step(world.step());
    session.set_time(world.time());
    session.set_node_count(world.model().node_count() - 1);
    if (std::string warning = replay_.cursor()->TakeWarning(); !warning.empty())
      session.set_warning(std::move(warning));
    absl::Cord message = Encoded(response_);
    KINEMA_ASSIGN_OR_RETURN(
        absl::Cord frame,
        stream::FrameEncoder(world, /*revision=*/0, *catalog_, max_frame_bytes_)
            .Encode(v1::ReadFramesResponse::kFrameFieldNumber, view, reader,
                    arena_));
    message.Append(std::move(frame));
    step_ += interval_;
    if (!done()) replay_.Aim(step_);
    return message;
  }

  bool done() const override { return step_ > last_; }
  int64_t step() const override { return step_; }

 private:
  PastFrames(history::Replay replay, const Stage& stage, int64_t first,
             int64_t last, int64_t interval)
      : replay_(std::move(replay)),
        catalog_(stage.catalog()),
        max_frame_bytes_(stage.facilities().limits.stream.max_frame_bytes),
        step_(first),
        last_(last),
        interval_(interval) {
    *response_.mutable_session() = stage.summary();
  }

  history::Replay replay_;
  const std::shared_ptr<stream::ResourceCatalog> catalog_;
  const size_t max_frame_bytes_;
  int64_t step_;
  const int64_t last_;
  const int64_t interval_;
  v1::ReadFramesResponse response_;
  Arena arena_;
};

class FrameSource final : public Pump::Source {
 public:
  FrameSource(std::unique_ptr<stream::Reel> reel, stream::View view)
      : reel_(std::move(reel)), view_(std::move(view)) {}

  absl::StatusOr<std::optional<absl::Cord>> Advance() override {
    return reel_->Advance(view_, reader_);
  }
  bool done() const override { return reel_->done(); }

 private:
  const std::unique_ptr<stream::Reel> reel_;
  const stream::View view_;
  stream::Reader reader_;
};

class FileSource final : public Pump::Source {
 public:
  FileSource(history::Replay present, Stage& stage, bool omit_history)
      : present_(std::move(present)),
        head_(stage.Head()),
        workshop_(stage.facilities().workshop),
        omit_history_(omit_history) {
    head_.mutable_session()->clear_server();
  }

  absl::StatusOr<std::optional<absl::Cord>> Advance() override {
    if (!writer_) Start();
    if (unsent_.empty()) {
      KINEMA_ASSIGN_OR_RETURN(unsent_, writer_->Next());
    }
    absl::Cord chunk = unsent_.Subcord(0, wire::kUploadChunkBytes);
    unsent_.RemovePrefix(chunk.size());
    chunk.Prepend(stream::FieldHeader(v1::SaveSessionResponse::kDataFieldNumber,
                                      chunk.size()));
    return chunk;
  }

  bool done() const override {
    return writer_ && writer_->done() && unsent_.empty();
  }

 private:
  void Start() {
    history::History history = std::move(present_->history());
    const history::Cursor& cursor = *present_->cursor();
    const history::Point here = cursor.point();
    // Even at the start, or if there is one: another build must find these
    // bits.
    history.Add(
        workshop_.Save(cursor.world(), cursor.blueprint(), here.edit_count));
    pin_ = workshop_.Pin(history);
    present_.reset();
    if (omit_history_) {
      history.EndAt(here);
      history.StartAt(history.checkpoints.size() - 1);
      head_.mutable_session()->set_last_step(here.step);
      head_.set_last_hash(head_.hash());
    }
    history.Thin(kSavedCheckpointBytes, here);
    head_.clear_receipts();
    head_.clear_request_id();
    head_.set_needs_replay(false);
    writer_.emplace(std::move(head_), std::move(history), workshop_);
  }

  std::optional<history::Replay> present_;
  store::Pin pin_;
  stored::Head head_;
  history::Workshop& workshop_;
  const bool omit_history_;
  std::optional<history::ArchiveWriter> writer_;
  absl::Cord unsent_;
};

absl::Status CheckDelivery(const v1::WatchSessionRequest& request) {
  constexpr size_t kLongestId = 128;
  if (!v1::Delivery_IsValid(request.delivery()))
    return Invalid("delivery: {} is not a known value",
                   static_cast<int>(request.delivery()));
  if (request.delivery() == v1::DELIVERY_EVERY) {
    if (request.max_rate() != 0 || request.window() != 0)
      return Invalid(
          "max_rate and window skip frames, and so are for DELIVERY_LATEST; "
          "use step_interval");
    return absl::OkStatus();
  }
  if (request.step_interval() != 0 || request.has_from_step() ||
      request.has_seen_revision())
    return Invalid(
        "step_interval, from_step and seen_revision are for DELIVERY_EVERY");
  if (request.max_rate() != 0 &&
      !(request.max_rate() >= 1e-3 && request.max_rate() <= 1e6))
    return Invalid("max_rate: must be from 0.001 to 1000000, not {}",
                   request.max_rate());
  if (request.window() > 0 &&
      (request.watch_id().empty() || request.watch_id().size() > kLongestId))
    return Invalid("watch_id: a window needs one, of up to {} bytes",
                   kLongestId);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::unique_ptr<Pump::Source>> MakeSource(
    const v1::ReadFramesRequest& request, Stage& stage) {
  const history::History& history = stage.course().history();
  const uint64_t first =
      request.has_from_step() ? request.from_step() : history.first_step();
  const uint64_t last =
      request.has_to_step() ? request.to_step() : history.last_step;
  KINEMA_RETURN_IF_ERROR(history.CheckStep("from_step", first));
  KINEMA_RETURN_IF_ERROR(history.CheckStep("to_step", last));
  if (last < first)
    return Invalid("to_step: {} is before from_step, {}", last, first);
  // With no edits there have never been other nodes.
  KINEMA_ASSIGN_OR_RETURN(
      stream::View view,
      history.edit_count() == 0
          ? stream::View::Of(request.frame(), stage.world().model())
          : stream::View::Of(request.frame()));
  KINEMA_ASSIGN_OR_RETURN(auto reel,
                          PastFrames::Of(stage, static_cast<int64_t>(first),
                                         static_cast<int64_t>(last),
                                         IntervalOf(request.step_interval())));
  return std::make_unique<FrameSource>(std::move(reel), std::move(view));
}

absl::StatusOr<std::unique_ptr<Pump::Source>> MakeSource(
    const v1::SaveSessionRequest& request, Stage& stage) {
  KINEMA_ASSIGN_OR_RETURN(history::Replay present,
                          stage.course().Recall(stage.world().step()));
  return std::make_unique<FileSource>(std::move(present), stage,
                                      request.omit_history());
}

absl::StatusOr<stream::Ticket> MakeTicket(
    const v1::WatchSessionRequest& request, Stage& stage) {
  KINEMA_RETURN_IF_ERROR(CheckDelivery(request));
  KINEMA_ASSIGN_OR_RETURN(
      stream::View view,
      stream::View::Of(request.frame(), stage.world().model()));
  stream::Ticket ticket = {
      .view = std::move(view),
      .every = request.delivery() == v1::DELIVERY_EVERY,
      .window = request.window(),
      .id = request.watch_id(),
      .first_step =
          static_cast<int64_t>(std::min(request.from_step(), kLongestInterval)),
      .step_interval = IntervalOf(request.step_interval())};
  if (request.has_seen_revision())
    ticket.seen_revision = request.seen_revision();
  if (request.max_rate() > 0)
    ticket.period = std::chrono::duration_cast<Clock::duration>(
        history::Seconds(1 / request.max_rate()));
  const int64_t interval = ticket.step_interval;
  const int64_t first =
      (ticket.first_step + interval - 1) / interval * interval;
  if (request.has_from_step() && first < stage.world().step()) {
    KINEMA_RETURN_IF_ERROR(
        stage.course().history().CheckStep("from_step", first));
    KINEMA_ASSIGN_OR_RETURN(
        ticket.past,
        PastFrames::Of(stage, first, stage.world().step() - 1, interval));
  }
  return ticket;
}

}  // namespace kinema::session
