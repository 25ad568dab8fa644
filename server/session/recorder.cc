#include "server/session/recorder.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "core/base/names.h"
#include "core/base/status.h"
#include "spdlog/spdlog.h"

namespace kinema::session {

struct Recorder::Flight {
  stored::Head head;
  std::vector<store::Blob> blobs;
  bool has_changes = false;
  // The journal's until it has landed.
  std::vector<Owed> owed;
  absl::Status status;
  std::atomic<bool> landed = false;
};

Recorder::Recorder(store::SessionId id, int64_t fence, stored::Head head,
                   Stage& stage, Executor::Waker wake)
    : id_(id),
      fence_(fence),
      stage_(stage),
      wake_(std::move(wake)),
      head_(std::move(head)),
      ceiling_(head_.revision_ceiling()) {}

bool Recorder::IsBehind() const {
  return stage_.awake() &&
         (stage_.changed() || stage_.course().has_new_contents() ||
          stage_.summary().speed() !=
              (flight_ ? flight_->head : head_).session().speed());
}

bool Recorder::HasRevisionsToSpare() const {
  return stage_.last_revision() < ceiling_;
}

void Recorder::Answer(CallPtr call, Reply reply) {
  // Play that a failed commit ended is still in the store.
  const bool play_differs = stage_.summary().speed() != head_.session().speed();
  if (stage_.changed() || play_differs || owes() ||
      (flight_ && flight_->has_changes)) {
    owed_.push_back({std::move(call), std::move(reply)});
  } else {
    call->Answer(std::move(reply));
  }
}

void Recorder::Commit(bool last, Journal::Group* group) {
  const auto flight = std::make_shared<Flight>();
  flight->has_changes = stage_.changed() || owes();
  flight->head = stage_.TakeHead();
  flight->head.set_revision_ceiling(stage_.last_revision() +
                                    (last ? 0 : kRevisionLease));
  flight->owed = std::exchange(owed_, {});
  store::Change change;
  stage_.course().TakeChanges(change);
  flight->blobs = change.blobs;
  Launch(flight, std::move(change), group);
}

void Recorder::ExtendLease() {
  const auto flight = std::make_shared<Flight>();
  flight->head = head_;
  flight->head.set_revision_ceiling(stage_.last_revision() + kRevisionLease);
  Launch(flight, {.kind = store::Change::Kind::kHeadOnly}, nullptr);
}

void Recorder::Launch(std::shared_ptr<Flight> flight, store::Change change,
                      Journal::Group* group) {
  ceiling_ = std::min(ceiling_, flight->head.revision_ceiling());
  change.session = {
      .id = id_, .head = flight->head.SerializeAsString(), .fence = fence_};
  change.restless = IsRestless(flight->head.session());
  Journal::Entry entry = {std::move(change),
                          [flight, wake = wake_](const absl::Status& status) {
                            // Errors wait for the strand, which first takes the
                            // changes back.
                            std::vector<Owed> owed;
                            if (status.ok()) owed.swap(flight->owed);
                            flight->status = status;
                            flight->landed = true;
                            for (auto& [call, reply] : owed)
                              call->Answer(std::move(reply));
                            wake();
                          }};
  if (group != nullptr) {
    group->Add(std::move(entry));
  } else {
    Journal::Group(*stage_.facilities().journal).Add(std::move(entry));
  }
  flight_ = std::move(flight);
}

absl::Status Recorder::Land() {
  if (!flight_ || !flight_->landed) return absl::OkStatus();
  const std::shared_ptr<Flight> flight = std::move(flight_);
  if (flight->status.ok()) {
    head_ = std::move(flight->head);
    ceiling_ = head_.revision_ceiling();
    if (stage_.awake()) stage_.course().NoteStored(flight->blobs);
    return absl::OkStatus();
  }
  const absl::Status failure(
      flight->status.code(),
      fmt::format(
          "session {} cannot be stored{}: {}", Quoted(head_.session().name()),
          // A shared store may have taken it after all.
          absl::IsUnavailable(flight->status)
              ? ""
              : fmt::format(", and stays at step {}", head_.session().step()),
          std::string(flight->status.message())));
  spdlog::error("{}", std::string(failure.message()));
  owed_.insert(owed_.begin(), flight->owed.begin(), flight->owed.end());
  if (flight->has_changes || stage_.changed() || stage_.pacer() != nullptr) {
    RollBack(failure);
  } else if (stage_.awake()) {
    stage_.course().NoteNotStored();
  }
  FailReplies(failure);
  return failure;
}

void Recorder::RollBack(const absl::Status& cause) {
  stage_.RollBack(head_, cause);
  FailReplies(cause);
}

void Recorder::FailReplies(const absl::Status& status) {
  for (const Owed& owed : std::exchange(owed_, {})) owed.call->Answer(status);
}

}  // namespace kinema::session
