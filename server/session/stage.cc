#include "server/session/stage.h"

#include <algorithm>
#include <utility>

#include "core/base/names.h"
#include "core/base/status.h"
#include "server/stream/frame_encoder.h"
#include "server/stream/guarded.h"
#include "spdlog/spdlog.h"

namespace kinema::session {

history::Budget BudgetOf(const v1::SessionOptions& options,
                         const SessionLimits& limits) {
  const uint64_t most = options.storage() == v1::STORAGE_DISK
                            ? limits.history_bytes
                            : limits.memory_history_bytes;
  return {options.has_history_bytes() ? std::min(options.history_bytes(), most)
                                      : most,
          limits.edit_log_bytes, limits.checkpoint_interval};
}

void DescribeCourse(const history::Course& course, v1::Session& session) {
  const World& world = course.world();
  session.set_step(world.step());
  session.set_time(world.time());
  session.set_node_count(world.model().node_count() - 1);
  session.set_first_step(course.history().first_step());
  session.set_last_step(course.history().last_step);
  session.set_seed(course.history().seed);
}

void RecordCourse(const history::Course& course, stored::Head& head) {
  DescribeCourse(course, *head.mutable_session());
  const history::History& history = course.history();
  const history::Point point = course.cursor().point();
  head.set_needs_replay(history.NeedsReplay(point));
  head.set_hash(course.world().Hash());
  const std::optional<uint64_t> last =
      point == history.end() ? head.hash() : history.last_hash;
  if (last) head.set_last_hash(*last);
}

Stage::Stage(store::SessionId id, const stored::Head& head,
             std::optional<history::Course> course, Facilities& facilities)
    : id_(id),
      request_id_(head.request_id()),
      facilities_(facilities),
      catalog_(std::make_shared<stream::ResourceCatalog>()),
      summary_(head.session()),
      course_(std::move(course)),
      revision_(summary_.revision()),
      last_revision_(course_ ? revision_ : head.revision_ceiling()),
      compute_seconds_(summary_.compute_seconds()),
      receipts_(head),
      queries_(facilities.limits, facilities.executor) {
  if (summary_.speed() > 0)
    pacer_.emplace(summary_.rate(), summary_.speed(),
                   facilities.executor.Now());
}

void Stage::Connect(Executor::Waker wake, Executor::Waker wake_delivery) {
  Executor& executor = facilities_.executor;
  background_ = [&executor, wake](std::function<void()> task) {
    executor.Post([task = std::move(task), wake] {
      task();
      wake();
    });
  };
  audience_ = std::make_shared<stream::Audience>(
      facilities_.limits.stream, catalog_,
      stream::Audience::Hooks{std::move(wake), std::move(wake_delivery),
                              [&executor] { return executor.Now(); }});
  audience_->NoteJump(revision_);
  Refresh();
}

v1::Session Stage::Describe() const {
  const std::scoped_lock lock(mutex_);
  v1::Session summary = summary_;
  summary.set_watcher_count(audience_->size());
  return summary;
}

void Stage::Refresh(bool stepping) {
  const std::scoped_lock lock(mutex_);
  if (course_) DescribeCourse(*course_, summary_);
  summary_.set_dormant(!course_);
  summary_.set_revision(revision_);
  summary_.set_activity(pacer_     ? v1::ACTIVITY_PLAYING
                        : stepping ? v1::ACTIVITY_STEPPING
                                   : v1::ACTIVITY_PAUSED);
  summary_.set_speed(pacer_ ? pacer_->speed() : 0);
  summary_.set_achieved_speed(pacer_ ? pacer_->achieved_speed() : 0);
  summary_.set_running_slow(pacer_ && pacer_->running_slow());
  summary_.set_compute_seconds(compute_seconds_);
  summary_.set_watcher_count(audience_->size());
}

absl::StatusOr<history::Replay> Stage::StartWaking(
    const stored::Head& head) const {
  if (head.session().revision() == 0)
    return absl::DataLossError("its record is damaged");
  KINEMA_ASSIGN_OR_RETURN(store::Records records, facilities_.store->Read(id_));
  stored::Contents contents;
  if (!contents.ParseFromString(records.contents) ||
      (!records.edits.empty() && records.first_edit != contents.first_edit())) {
    return absl::DataLossError("the record of its history is damaged");
  }
  KINEMA_ASSIGN_OR_RETURN(
      history::History history,
      history::History::From(head, contents, std::move(records.edits)));
  // FinishWaking compares this, and also where the session is not at the end.
  if (head.session().step() == head.session().last_step())
    history.last_hash.reset();
  return history::Replay(std::move(history), facilities_.workshop,
                         static_cast<int64_t>(head.session().step()));
}

absl::Status Stage::WakeSome(const stored::Head& head) {
  const absl::Status status = Guarded([&]() -> absl::Status {
    if (waking_) return waking_->Advance();
    KINEMA_ASSIGN_OR_RETURN(waking_, StartWaking(head));
    return absl::OkStatus();
  });
  // A replay that cannot go on has still kept what came before, and the
  // history.
  const bool stuck = (absl::IsAborted(status) || absl::IsDataLoss(status)) &&
                     waking_ && waking_->cursor() != nullptr;
  if (stuck) {
    waking_->cursor()->Warn(
        fmt::format("the replay to step {} stopped early: {}",
                    head.session().step(), std::string(status.message())));
  } else if (!status.ok()) {
    waking_.reset();
    return {status.code(), fmt::format("session {} cannot be brought back: {}",
                                       Quoted(summary_.name()),
                                       std::string(status.message()))};
  }
  if (stuck || waking_->done()) FinishWaking(head, !stuck);
  return absl::OkStatus();
}

void Stage::FinishWaking(const stored::Head& head, bool reached) {
  course_.emplace(std::move(waking_->history()), std::move(*waking_->cursor()),
                  facilities_.workshop,
                  BudgetOf(summary_.options(), facilities_.limits));
  waking_.reset();
  course_->NoteAllStored();
  if (std::exchange(abandoned_, false)) SetFault(absl::OkStatus());
  ++facilities_.counters.wakes;
  const bool warned = TakeWarning();
  // A checkpoint has a checksum of its own, and a release that adds to the
  // State changes every hash.
  if (reached && head.needs_replay()) course_->cursor().Verify(head.hash());
  if (TakeWarning() || warned) {
    course_->CheckpointNow(/*anew=*/true);
    if (world().Hash() != head.hash()) revision_ = ++last_revision_;
  }
  if (pacer_)
    pacer_.emplace(summary_.rate(), summary_.speed(),
                   facilities_.executor.Now());
  Refresh();
}

void Stage::Rest() {
  arena_ = Arena();
  readings_ = {};
  queries_.NoteChange(/*may_remove_nodes=*/true);
  if (course_) course_->cursor().Rest();
}

void Stage::Sleep() {
  audience_->ReleasePresent();
  course_.reset();
  waking_.reset();
  Rest();
  catalog_->Prune();
  Refresh();
}

void Stage::RollBack(const stored::Head& head, const absl::Status& cause) {
  {
    const std::scoped_lock lock(mutex_);
    summary_ = head.session();
  }
  if (pacer_) SetFault(cause);
  pacer_.reset();
  revision_ = summary_.revision();
  receipts_ = Receipts(head);
  changed_ = false;
  Sleep();
}

void Stage::Abandon(const absl::Status& cause) {
  SetFault(cause);
  abandoned_ = true;
  pacer_.reset();
  Sleep();
}

void Stage::SetFault(const absl::Status& fault) {
  if (!fault.ok())
    spdlog::warn("session {}: {}", Quoted(summary_.name()),
                 std::string(fault.message()));
  const std::scoped_lock lock(mutex_);
  summary_.set_fault(std::string(fault.message()));
}

bool Stage::TakeWarning() {
  std::string warning = course_->cursor().TakeWarning();
  if (warning.empty()) return false;
  spdlog::warn("session {}: {}", Quoted(summary_.name()), warning);
  ++facilities_.counters.warnings;
  const std::scoped_lock lock(mutex_);
  summary_.set_warning(std::move(warning));
  return true;
}

void Stage::BeforeChange(bool may_remove_nodes) {
  audience_->ReleasePresent();
  queries_.NoteChange(may_remove_nodes);
}

void Stage::AfterChange() {
  revision_ = ++last_revision_;
  changed_ = true;
  if (!summary_.fault().empty()) SetFault(absl::OkStatus());
  TakeWarning();
}

absl::Status Stage::Step() {
  const history::Point before = course_->cursor().point();
  BeforeChange(/*may_remove_nodes=*/before.edit_count <
               course_->history().edit_count());
  const Clock::time_point start = Clock::now();
  absl::Status status = course_->Step();
  const std::chrono::nanoseconds elapsed = Clock::now() - start;
  compute_seconds_ += history::Seconds(elapsed).count();
  facilities_.counters.step_nanoseconds += elapsed.count();
  facilities_.counters.steps += world().step() - before.step;
  if (course_->cursor().point() != before) AfterChange();
  if (!status.ok()) {
    SetFault(status);
    changed_ = true;
  }
  return status;
}

absl::StatusOr<Stage::Warnings> Stage::Edit(history::EditList edits,
                                            const history::WorldCheck& check) {
  BeforeChange(std::ranges::any_of(edits.edits, &v1::Edit::has_remove));
  KINEMA_ASSIGN_OR_RETURN(Warnings warnings, course_->Edit(edits, check));
  AfterChange();
  audience_->NoteJump(revision_);
  return warnings;
}

absl::StatusOr<Stage::Warnings> Stage::Reset(const v1::Reset& reset,
                                             history::EditList edits,
                                             const history::WorldCheck& check) {
  KINEMA_ASSIGN_OR_RETURN(
      history::Course fresh,
      course_->Restarted(reset.has_seed() ? std::optional(reset.seed())
                                          : std::nullopt));
  Warnings warnings;
  if (!edits.edits.empty()) {
    KINEMA_ASSIGN_OR_RETURN(warnings, fresh.Edit(edits, check));
  } else if (check) {
    KINEMA_RETURN_IF_ERROR(check(fresh.world()));
  }
  BeforeChange(/*may_remove_nodes=*/true);
  course_ = std::move(fresh);
  AfterChange();
  audience_->NoteJump(revision_);
  const std::scoped_lock lock(mutex_);
  summary_.clear_warning();
  return warnings;
}

void Stage::MoveTo(history::Cursor cursor, bool discard_future) {
  BeforeChange(/*may_remove_nodes=*/true);
  course_->MoveTo(std::move(cursor), background_);
  if (discard_future) course_->DiscardFuture();
  AfterChange();
  audience_->NoteJump(revision_);
  if (pacer_)
    pacer_.emplace(summary_.rate(), summary_.speed(),
                   facilities_.executor.Now());
}

void Stage::Play(double speed) {
  if (pacer_ && pacer_->speed() == speed) return;
  pacer_.emplace(summary_.rate(), speed, facilities_.executor.Now());
  receipts_.Add({});
  changed_ = true;
}

void Stage::Pause() {
  changed_ |= pacer_.has_value();
  pacer_.reset();
}

void Stage::PlayStep() {
  if (!Step().ok()) Pause();
  if (pacer_) pacer_->Stepped(facilities_.executor.Now());
}

absl::Status Stage::CheckRevision(uint64_t expected) const {
  if (expected == revision_) return absl::OkStatus();
  return absl::AbortedError(
      fmt::format("expected_revision: session {} is at revision {}, not {}",
                  Quoted(summary_.name()), revision_, expected));
}

void Stage::AddReceipt(stored::Receipt receipt) {
  changed_ |= !receipt.request_id().empty();
  receipts_.Add(std::move(receipt));
}

stored::Head Stage::Head() const {
  stored::Head head;
  *head.mutable_session() = summary_;
  RecordCourse(*course_, head);
  receipts_.SaveTo(head);
  head.set_request_id(request_id_);
  return head;
}

stored::Head Stage::TakeHead() {
  changed_ = false;
  return Head();
}

Reply Stage::WithFrame(absl::Cord reply, int field,
                       const v1::FrameOptions& options,
                       std::optional<int64_t> events_after) {
  return Guarded([&]() -> Reply {
    KINEMA_ASSIGN_OR_RETURN(const stream::View view, stream::View::Of(options));
    stream::FrameEncoder encoder(world(), revision_, *catalog_,
                                 facilities_.limits.stream.max_frame_bytes);
    stream::Reader reader = {.step = events_after};
    KINEMA_ASSIGN_OR_RETURN(absl::Cord frame,
                            encoder.Encode(field, view, reader, arena_));
    reply.Append(std::move(frame));
    return std::move(reply);
  });
}

}  // namespace kinema::session
