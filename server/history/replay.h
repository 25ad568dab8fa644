#ifndef KINEMA_SERVER_HISTORY_REPLAY_H_
#define KINEMA_SERVER_HISTORY_REPLAY_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "server/history/cursor.h"
#include "server/history/history.h"
#include "server/history/workshop.h"

namespace kinema::history {

// Brings a world to a step of a history, a little at a time. It starts from the
// nearest checkpoint that is whole. Not thread-safe.
class Replay {
 public:
  // `nearby`, if there is one, is a start that saves restoring a checkpoint.
  Replay(History history, Workshop& workshop, int64_t step,
         std::optional<Cursor> nearby = std::nullopt);

  // For a step after the one that it has reached.
  void Aim(int64_t step);

  // Restores a checkpoint, or takes a step.
  absl::Status Advance();
  bool done() const { return cursor_ && cursor_->point() == goal_; }

  // Null until it has started.
  Cursor* cursor() { return cursor_ ? &*cursor_ : nullptr; }
  History& history() { return history_; }

 private:
  // Whether restoring it beats going on from the cursor.
  bool IsWorthRestoring(const Checkpoint& checkpoint) const;
  absl::Status Restore(const Checkpoint& checkpoint);

  History history_;
  Workshop* workshop_;
  store::Pin pin_;
  Point goal_;
  std::optional<Cursor> cursor_;
  // How many of the checkpoints lie before the goal and have not failed.
  size_t untried_ = 0;
  absl::Status damage_;
};

}  // namespace kinema::history

#endif  // KINEMA_SERVER_HISTORY_REPLAY_H_
