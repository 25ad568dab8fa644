#include "server/history/replay.h"

#include <algorithm>
#include <utility>

#include "core/base/status.h"

namespace kinema::history {

Replay::Replay(History history, Workshop& workshop, int64_t step,
               std::optional<Cursor> nearby)
    : history_(std::move(history)),
      workshop_(&workshop),
      pin_(workshop.Pin(history_)),
      cursor_(std::move(nearby)) {
  Aim(step);
}

void Replay::Aim(int64_t step) {
  goal_ = history_.At(step);
  untried_ = std::ranges::upper_bound(history_.checkpoints, goal_, {},
                                      &Checkpoint::point) -
             history_.checkpoints.begin();
}

bool Replay::IsWorthRestoring(const Checkpoint& checkpoint) const {
  // Restoring costs about as much as a few steps, and after an upgrade it is
  // what gives the recorded bits.
  constexpr int64_t kFewSteps = 4;
  return !cursor_ ||
         checkpoint.point.step > cursor_->point().step + kFewSteps ||
         (checkpoint.point.step == goal_.step &&
          checkpoint.point > cursor_->point());
}

absl::Status Replay::Restore(const Checkpoint& checkpoint) {
  absl::StatusOr<Cursor> restored =
      Cursor::At(checkpoint, history_, *workshop_);
  if (absl::IsResourceExhausted(restored.status()) && cursor_) {
    // It is kept only in case of damage, and its memory may be what is lacking.
    std::string warning = cursor_->TakeWarning();
    cursor_.reset();
    restored = Cursor::At(checkpoint, history_, *workshop_);
    if (restored.ok()) restored->Warn(std::move(warning));
  }
  // An earlier one would meet the same limit, or the same absent store.
  if (absl::IsResourceExhausted(restored.status()) ||
      absl::IsUnavailable(restored.status()))
    return restored.status();
  if (restored.ok()) {
    if (cursor_) restored->Warn(cursor_->TakeWarning());
    cursor_ = *std::move(restored);
  } else if (damage_.ok()) {
    damage_ = absl::DataLossError(fmt::format(
        "the checkpoint of step {} is damaged: {}", checkpoint.point.step,
        std::string(restored.status().message())));
  }
  return absl::OkStatus();
}

absl::Status Replay::Advance() {
  if (done()) return absl::OkStatus();
  if (untried_ > 0 && IsWorthRestoring(history_.checkpoints[untried_ - 1]))
    return Restore(history_.checkpoints[--untried_]);
  if (!cursor_) {
    if (!history_.reaches_origin()) return damage_;
    KINEMA_ASSIGN_OR_RETURN(cursor_, Cursor::AtOrigin(history_, *workshop_));
    return absl::OkStatus();
  }
  if (!damage_.ok()) {
    cursor_->Warn(fmt::format("{}; it was replayed from step {}",
                              std::string(damage_.message()),
                              cursor_->point().step));
    damage_ = absl::OkStatus();
  }
  return cursor_->point().step < goal_.step ? cursor_->Forward(history_)
                                            : cursor_->CatchUp(history_);
}

}  // namespace kinema::history
