// The session's strand: waking, taking turns, recording, idling and ending.

#include "server/session/session.h"

#include <algorithm>
#include <utility>

#include "core/base/names.h"
#include "core/base/status.h"
#include "server/stream/guarded.h"
#include "spdlog/spdlog.h"

namespace kinema::session {
namespace {

// How often play and long steps are stored, which nobody waits for.
constexpr std::chrono::milliseconds kRecordInterval(500);
constexpr std::chrono::seconds kRetryInterval(10);
constexpr std::chrono::seconds kIdleUnderPressure(1);
constexpr std::chrono::seconds kReaderInterval(1);
constexpr std::chrono::seconds kDetention(2);
constexpr std::chrono::milliseconds kDeletionInterval(100);
// Enough for the call that claimed it to hear why.
constexpr std::chrono::milliseconds kCrampedDetention(200);

}  // namespace

absl::Status Moving(const std::string& name) {
  return absl::UnavailableError("session " + Quoted(name) +
                                " is moving between servers");
}

Session::Session(store::SessionId id, int64_t fence, const stored::Head& head,
                 std::optional<history::Course> course, Facilities& facilities)
    : id_(id),
      fence_(fence),
      name_(head.session().name()),
      stored_(head.session().options().storage() == v1::STORAGE_DISK),
      facilities_(facilities),
      stage_(id, head, std::move(course), facilities),
      last_call_(facilities.executor.Now()),
      recovering_(!stage_.awake() && head.needs_replay()),
      last_use_(stage_.awake() ? last_call_
                               : last_call_ - facilities.limits.idle_time) {}

std::shared_ptr<Session> Session::Start(store::SessionId id, int64_t fence,
                                        const stored::Head& head,
                                        std::optional<history::Course> course,
                                        Facilities& facilities) {
  std::shared_ptr<Session> session(
      new Session(id, fence, head, std::move(course), facilities));
  // The strands keep the session alive until both have ended.
  session->wake_ = facilities.executor.AddStrand(
      [session](Time until) { return session->RunSlice(until); });
  session->stage_.Connect(session->wake_,
                          facilities.executor.AddStrand([session](Time until) {
                            return session->stage_.audience().Deliver(until);
                          }));
  if (session->stored_)
    session->recorder_.emplace(id, fence, head, session->stage_,
                               session->wake_);
  session->wake_();
  return session;
}

void Session::Submit(Errand errand) {
  std::unique_lock lock(mutex_);
  // The strand, which checks the finer limits, may be busy for long.
  const SessionLimits& limits = facilities_.limits;
  if (ending_ || errands_.size() >=
                     limits.max_waiting_calls + limits.stream.max_watchers) {
    const absl::Status status =
        ending_ ? ending_->status : TooManyWaiting(errands_.size());
    lock.unlock();
    errand.fail(status);
    return;
  }
  errands_.push_back(std::move(errand));
  last_call_ = facilities_.executor.Now();
  pressed_ = false;
  lock.unlock();
  wake_();
}

absl::Status Session::TooManyWaiting(size_t calls) const {
  return TooLarge(
      "session {} has {} calls waiting, which is the limit "
      "(--max-waiting-calls)",
      Quoted(name_), calls);
}

void Session::MakeRoom() {
  {
    const std::scoped_lock lock(mutex_);
    if (!stored_ || std::exchange(pressed_, true)) return;
  }
  wake_();
}

void Session::Delete() {
  RequestEnd(
      {Ending::Kind::kDeleted,
       absl::NotFoundError("session " + Quoted(name_) + " was deleted")});
}

void Session::Stop(const absl::Status& status) {
  RequestEnd({Ending::Kind::kStopped, status});
}

void Session::Drop(const absl::Status& status) {
  RequestEnd({Ending::Kind::kLost, status});
}

bool Session::Detain() {
  const std::scoped_lock lock(mutex_);
  last_call_ = facilities_.executor.Now();
  return !ending_ || ending_->kind != Ending::Kind::kLeft;
}

void Session::RequestEnd(Ending ending) {
  {
    const std::scoped_lock lock(mutex_);
    if (!ending_) ending_ = std::move(ending);
  }
  wake_();
}

std::optional<Session::Time> Session::RunSlice(Time until) {
  const auto next = Guarded(
      [&]() -> absl::StatusOr<std::optional<Time>> { return Work(until); });
  // Once it is ending, nothing writes `ending_`.
  if (next.ok() && !*next && ending_)
    facilities_.on_end(*this, ending_->kind == Ending::Kind::kStopped ||
                                  ending_->kind == Ending::Kind::kLeft);
  if (next.ok()) return *next;
  const std::string cause(next.status().message());
  if (stored_) {
    broken_ = {next.status().code(),
               fmt::format("session {} went back to what was stored: {}",
                           Quoted(name_), cause)};
    spdlog::error("{}", std::string(broken_.message()));
  } else {
    const absl::Status lost = absl::DataLossError(
        fmt::format("session {} is lost and can only be deleted: {}",
                    Quoted(name_), cause));
    stage_.Abandon(lost);
    RequestEnd({Ending::Kind::kLost, lost});
  }
  return facilities_.executor.Now();
}

std::optional<Session::Time> Session::Work(Time until) {
  for (bool first = true;; first = false) {
    if (!TakeCommit()) return kWhenWoken;
    std::unique_lock lock(mutex_);
    const std::optional<Ending> ending = ending_;
    const bool called = !errands_.empty();
    lock.unlock();
    if (ending) return Close(*ending);

    if (!stage_.awake() && (called || recovering_ || IsInUse())) {
      if (!first && facilities_.executor.Now() >= until) return until;
      if (!WakeSome()) return facilities_.executor.Now() + kDeletionInterval;
      continue;
    }
    if (called) RunErrands();
    // A cancelled call leaves the world where it is.
    std::erase_if(
        turns_, [](const WaitingTurn& turn) { return turn.call->answered(); });

    const Time now = facilities_.executor.Now();
    if (called) was_in_use_ = true;
    const Time next = NextChange(now);
    stage_.Refresh(!turns_.empty() && turns_.front().turn->IsUnderWay());
    if (stage_.awake()) {
      if (stage_.audience().size() > 0)
        stage_.audience().Offer(stage_.world(), stage_.summary(),
                                /*busy=*/next <= now);
      stage_.Tend();
    }
    const Time next_record = Record(now, /*changing=*/next != kWhenWoken);
    if (next > now) return std::min({next, next_record, Idle(now)});
    if (now >= until && !first) return next;
    was_in_use_ = true;
    if (turns_.empty()) {
      stage_.PlayStep();
    } else {
      TakeTurn();
    }
  }
}

bool Session::TakeCommit() {
  if (!recorder_) return true;
  if (const absl::Status landed = recorder_->Land(); !landed.ok()) {
    next_retry_ = facilities_.executor.Now() + kRetryInterval;
    if (!stage_.awake() || !recorder_->HasRevisionsToSpare()) FailTurns(landed);
  }
  if (broken_.ok()) return true;
  if (recorder_->busy()) return false;
  recorder_->RollBack(broken_);
  FailTurns(std::exchange(broken_, {}));
  recovering_ = false;
  return true;
}

bool Session::WakeSome() {
  // The records go before the session is told, and would seem damaged.
  if (!facilities_.is_held(id_)) return false;
  const absl::Status status = stage_.WakeSome(recorder_->head());
  if (!status.ok() && !facilities_.is_held(id_)) return false;
  settled_ = false;
  if (stage_.awake() || !status.ok()) recovering_ = false;
  if (stage_.awake()) cramped_.reset();
  if (status.ok()) return true;
  if (absl::IsResourceExhausted(status) && !cramped_) {
    cramped_ = facilities_.executor.Now();
    ++facilities_.counters.wakes_without_room;
  }
  stage_.Abandon(status);
  FailTurns(status);
  FailErrands(status);
  stage_.audience().Dismiss(status);
  return true;
}

void Session::RunErrands() {
  std::unique_lock lock(mutex_);
  // Those that arrive meanwhile wait, or a stream of them would halt the world.
  for (size_t count = errands_.size(); count > 0 && !ending_; --count) {
    const Errand errand = std::move(errands_.front());
    errands_.pop_front();
    lock.unlock();
    if (const absl::Status status = Guarded(errand.run); !status.ok())
      errand.fail(status);
    lock.lock();
  }
}

Session::Time Session::NextChange(Time now) {
  Pacer* pacer = stage_.pacer();
  Time next = pacer != nullptr ? pacer->NextStep(now) : kWhenWoken;
  if (!turns_.empty()) next = now;
  if (next > now) return next;
  if (recorder_) {
    // A group's commit is to hold its own turn and nothing else.
    const bool starts_group =
        !turns_.empty() && turns_.front().group && !turns_.front().begun;
    if (group_ || (starts_group && recorder_->owes()) ||
        !recorder_->HasRevisionsToSpare())
      return kWhenWoken;
  }
  if (stage_.audience().HasRoom()) return next;
  if (pacer == nullptr) return kWhenWoken;
  pacer->Held(now);
  return now + Pacer::kWindow;
}

void Session::TakeTurn() {
  WaitingTurn& first = turns_.front();
  first.begun = true;
  Turn::Outcome outcome = first.turn->Take(stage_);
  if (!outcome) return;
  WaitingTurn ended = std::move(first);
  turns_.pop_front();
  stage_.Refresh();
  Answer(ended.call, *std::move(outcome));
  if (recorder_ && recorder_->owes()) group_ = std::move(ended.group);
}

void Session::Answer(const CallPtr& call, Reply reply) {
  if (recorder_) {
    recorder_->Answer(call, std::move(reply));
  } else {
    call->Answer(std::move(reply));
  }
}

Session::Time Session::Record(Time now, bool changing) {
  if (!recorder_ || recorder_->busy() || !stage_.awake()) return kWhenWoken;
  const bool within_group =
      !turns_.empty() && turns_.front().group && turns_.front().begun;
  const bool wants_change = !turns_.empty() || stage_.pacer() != nullptr;
  Time due = kWhenWoken;
  if (recorder_->IsBehind() && !within_group)
    due = changing ? next_record_ : now;
  if (!stage_.changed()) due = std::max(due, next_retry_);
  if (recorder_->owes() || due <= now) {
    recorder_->Commit(/*last=*/false, std::exchange(group_, nullptr).get());
    next_record_ = now + kRecordInterval;
    return kWhenWoken;
  }
  if (wants_change && !recorder_->HasRevisionsToSpare())
    recorder_->ExtendLease();
  // A call that ends soon is stored with its reply, and not before.
  if (!wants_change) next_record_ = now + kRecordInterval;
  return due;
}

bool Session::IsInUse() {
  return !turns_.empty() || stage_.pacer() != nullptr ||
         stage_.audience().size() > 0;
}

Session::Time Session::Idle(Time now) {
  const bool in_use = IsInUse();
  std::unique_lock lock(mutex_);
  if (std::exchange(was_in_use_, in_use) || in_use) {
    last_use_ = last_call_ = now;
    settled_ = false;
  }
  if (in_use) return kWhenWoken;
  Time expiry = kWhenWoken;
  if (const history::Seconds life(stage_.summary().options().expire_seconds());
      life.count() > 0) {
    // Readers do not say when they end, so they are looked at now and then.
    if (!readers_.empty()) last_call_ = now;
    std::erase_if(readers_, [](const Reading& reading) {
      return reading.pump.expired();
    });
    expiry = last_call_ + std::chrono::ceil<Clock::duration>(
                              readers_.empty() ? life : kReaderInterval);
  }
  const Clock::duration idle_time = facilities_.limits.idle_time;
  const Time bedtime =
      last_use_ +
      (pressed_ ? std::min<Clock::duration>(kIdleUnderPressure, idle_time)
                : idle_time);
  lock.unlock();

  if (now >= expiry) {
    facilities_.on_expiry(name_, id_);
    return now + kRetryInterval;
  }
  const bool may_leave = facilities_.registry != nullptr && stored_ &&
                         (expiry == kWhenWoken || cramped_);
  if (!stage_.awake()) return may_leave ? Leave(now) : expiry;
  if (now < bedtime) return std::min(expiry, bedtime);
  if (!stored_) {
    if (!std::exchange(settled_, true)) stage_.Rest();
  } else if (Settle()) {
    stage_.Sleep();
    if (may_leave) return Leave(now);
  }
  return expiry;
}

Session::Time Session::Leave(Time now) {
  std::erase_if(readers_,
                [](const Reading& reading) { return reading.pump.expired(); });
  if (!readers_.empty() || recorder_->busy()) return now + kReaderInterval;
  const std::scoped_lock lock(mutex_);
  const Time free =
      cramped_ ? *cramped_ + kCrampedDetention : last_call_ + kDetention;
  if (now < free) return free;
  if (errands_.empty() && !ending_)
    ending_ = {Ending::Kind::kLeft, Moving(name_)};
  return now;
}

bool Session::Settle() {
  if (recorder_->busy()) return false;
  if (!stage_.awake() || std::exchange(settled_, true)) return true;
  stage_.course().CheckpointNow();
  if (!recorder_->IsBehind() && !recorder_->owes() &&
      recorder_->IsLeaseClosed())
    return true;
  recorder_->Commit(/*last=*/true, std::exchange(group_, nullptr).get());
  return false;
}

void Session::FailTurns(const absl::Status& status) {
  group_.reset();
  for (const WaitingTurn& turn : std::exchange(turns_, {}))
    turn.call->Answer(status);
}

void Session::FailErrands(const absl::Status& status) {
  std::unique_lock lock(mutex_);
  const std::deque<Errand> errands = std::exchange(errands_, {});
  lock.unlock();
  for (const Errand& errand : errands) errand.fail(status);
}

std::optional<Session::Time> Session::Close(const Ending& ending) {
  if (!std::exchange(dismissed_, true)) {
    FailTurns(ending.status);
    FailErrands(ending.status);
    stage_.queries().End(ending.status);
    for (const Reading& reading : readers_) {
      if (const std::shared_ptr<Pump> pump = reading.pump.lock())
        pump->Abort(ending.status);
    }
    stage_.Refresh();
    const absl::Status flushed = Guarded([&] {
      if (ending.kind != Ending::Kind::kDeleted || !stage_.awake())
        return ending.status;
      stage_.audience().Close(stage_.world(), stage_.summary());
      return absl::OkStatus();
    });
    if (!flushed.ok()) stage_.audience().Abort(flushed);
    settled_ = false;
    recovering_ =
        recorder_ && !stage_.awake() && recorder_->head().needs_replay();
  }
  if (!recorder_) return std::nullopt;
  if (recorder_->busy()) return kWhenWoken;
  if (ending.kind == Ending::Kind::kStopped) {
    if (recovering_ && WakeSome()) return facilities_.executor.Now();
    if (!Settle()) return kWhenWoken;
    if (recorder_->head().needs_replay()) ++facilities_.counters.unsettled;
  }
  recorder_->FailReplies(ending.status);
  return std::nullopt;
}

}  // namespace kinema::session
