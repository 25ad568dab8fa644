#ifndef KINEMA_SERVER_HISTORY_CURSOR_H_
#define KINEMA_SERVER_HISTORY_CURSOR_H_

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/history/history.h"
#include "server/history/memory_budget.h"
#include "server/history/timeline.h"
#include "server/history/workshop.h"

namespace kinema::history {

// A world at some point of a history, with the memory that it has claimed. Not
// thread-safe.
class Cursor {
 public:
  static absl::StatusOr<Cursor> Of(World world, scene::BlueprintPtr blueprint,
                                   uint64_t edit_count, Workshop& workshop);
  static absl::StatusOr<Cursor> AtOrigin(const History& history,
                                         Workshop& workshop);
  static absl::StatusOr<Cursor> At(const Checkpoint& checkpoint,
                                   const History& history, Workshop& workshop);
  absl::StatusOr<Cursor> Copy() const;

  // Takes a step, and makes the edits that `history` has for the new one.
  absl::Status Forward(const History& history);
  // Makes those that are left at this step.
  absl::Status CatchUp(const History& history);
  // Makes an edit that the caller is to record.
  absl::StatusOr<std::vector<v1::Diagnostic>> Edit(EditList list,
                                                   scene::AssetLibrary& library,
                                                   const WorldCheck& check);

  // Warns unless the world has the hash that was recorded here.
  void Verify(uint64_t hash);
  void Warn(std::string warning) { warning_ = std::move(warning); }
  // The latest, or an empty one.
  std::string TakeWarning() { return std::exchange(warning_, {}); }

  // What a replay to here from the last checkpoint would take.
  Seconds unsaved_work() const { return timeline_.work() - saved_work_; }
  void MarkSaved() { saved_work_ = timeline_.work(); }

  void Rest() { timeline_.Rest(); }

  Point point() const { return {world().step(), edit_count_}; }
  const World& world() const { return timeline_.world(); }
  const scene::BlueprintPtr& blueprint() const { return timeline_.blueprint(); }

 private:
  Cursor(Timeline timeline, uint64_t edit_count, Workshop& workshop,
         MemoryBudget::Claim claim)
      : workshop_(&workshop),
        timeline_(std::move(timeline)),
        edit_count_(edit_count),
        claim_(std::move(claim)) {}

  void Compare(const History& history);

  Workshop* workshop_;
  Timeline timeline_;
  uint64_t edit_count_;
  MemoryBudget::Claim claim_;
  Seconds saved_work_{};
  std::string warning_;
};

}  // namespace kinema::history

#endif  // KINEMA_SERVER_HISTORY_CURSOR_H_
