#ifndef KINEMA_SERVER_HISTORY_COURSE_H_
#define KINEMA_SERVER_HISTORY_COURSE_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "server/history/cursor.h"
#include "server/history/history.h"
#include "server/history/replay.h"
#include "server/history/workshop.h"
#include "server/store/store.h"

namespace kinema::history {

struct Budget {
  uint64_t checkpoint_bytes = 0;
  // Past this, the oldest edits go, and with them the steps before.
  uint64_t edit_bytes = 0;
  // The least work between checkpoints.
  Seconds checkpoint_interval{};
};

// A session's world and the history that it writes as it goes. Not thread-safe.
class Course {
 public:
  // Runs a task on another thread, and then has Tend called.
  using Background = std::function<void(std::function<void()>)>;

  Course(History history, Cursor cursor, Workshop& workshop,
         const Budget& budget);

  // Along the recorded future, if there is one.
  absl::Status Step();
  // It forgets any future.
  absl::StatusOr<std::vector<v1::Diagnostic>> Edit(EditList list,
                                                   const WorldCheck& check);
  // A course from the same scene that has no history yet.
  absl::StatusOr<Course> Restarted(std::optional<uint64_t> seed);

  // For a step that the history reaches. It shares nothing that changes.
  absl::StatusOr<Replay> Recall(int64_t step) const;
  void MoveTo(Cursor cursor, const Background& background);
  void DiscardFuture();

  // Starts a checkpoint if one is due, and takes in any that are done.
  void Tend(const Background& background);
  // Sees that the present needs no replay, or with `anew` replaces what it has.
  void CheckpointNow(bool anew = false);

  // Whether anything but steps and new edits has changed since TakeChanges.
  bool has_new_contents() const { return new_contents_; }
  // Adds what a store lacks. A store that has taken it can serve the blobs.
  void TakeChanges(store::Change& change);
  void NoteStored(const std::vector<Blob>& blobs);
  void NoteAllStored();
  void NoteNotStored() { new_contents_ = true; }

  const History& history() const { return history_; }
  Cursor& cursor() { return cursor_; }
  const Cursor& cursor() const { return cursor_; }
  const World& world() const { return cursor_.world(); }

 private:
  struct Tray;

  void StartCheckpoint(const Background& background);
  void Add(Checkpoint checkpoint);
  void NoteContents();

  History history_;
  Cursor cursor_;
  Workshop* workshop_;
  Budget budget_;
  // Kept from the first restart on, which makes the next one cheap.
  scene::BlueprintPtr origin_;

  // Where the checkpoints that are being made will be left.
  std::vector<std::shared_ptr<Tray>> trays_;
  Seconds interval_{};
  uint64_t unsaved_edit_bytes_ = 0;

  // The edits below this number are as the store has them.
  uint64_t stored_edits_ = 0;
  bool new_contents_ = true;
  uint64_t blob_bytes_ = 0;
  MemoryBudget::Claim claim_;
};

}  // namespace kinema::history

#endif  // KINEMA_SERVER_HISTORY_COURSE_H_
