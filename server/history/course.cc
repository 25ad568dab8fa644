#include "server/history/course.h"

#include <algorithm>
#include <atomic>
#include <set>
#include <string_view>
#include <utility>

#include "core/base/status.h"
#include "server/stream/copy_cost.h"
#include "server/stream/guarded.h"
#include "stored.pb.h"

namespace kinema::history {
namespace {

// Compressing, hashing and writing a State cost some twenty times what copying
// it does, and may take a fortieth of the time.
constexpr double kWorkPerCopy = 20 * 40;

Seconds CheckpointInterval(const World& world, const Budget& budget) {
  return std::max(
      budget.checkpoint_interval,
      kWorkPerCopy *
          stream::CostOfCopy(world.StateBytes(), world.model().node_count()));
}

}  // namespace

struct Course::Tray {
  std::atomic<bool> done = false;
  // Empty if memory ran out.
  std::optional<Checkpoint> checkpoint;
};

Course::Course(History history, Cursor cursor, Workshop& workshop,
               const Budget& budget)
    : history_(std::move(history)),
      cursor_(std::move(cursor)),
      workshop_(&workshop),
      budget_(budget),
      interval_(budget.checkpoint_interval),
      claim_(workshop.memory()) {
  NoteContents();
}

void Course::NoteContents() {
  new_contents_ = true;
  std::set<std::string_view> counted;
  blob_bytes_ = 0;
  history_.ForEachBlob([&](const Blob& blob) {
    if (blob.bytes && counted.insert(blob.sha256).second)
      blob_bytes_ += blob.size;
  });
  claim_.Set(blob_bytes_ + history_.edit_bytes);
}

absl::Status Course::Step() {
  absl::Status status = cursor_.Forward(history_);
  if (world().step() > history_.last_step) {
    history_.last_step = world().step();
    history_.last_hash.reset();
  }
  return status;
}

absl::StatusOr<std::vector<v1::Diagnostic>> Course::Edit(
    EditList list, const WorldCheck& check) {
  stored::Edits record;
  *record.mutable_edits() = list.edits;
  *record.mutable_assets() = list.assets;
  LoggedEdit logged = {world().step(), std::make_shared<const std::string>(
                                           record.SerializeAsString())};
  const Point before = cursor_.point();
  Workshop::Files files(*workshop_, history_);
  KINEMA_ASSIGN_OR_RETURN(auto warnings, cursor_.Edit(list, files, check));

  const bool had_future = before != history_.end();
  if (had_future) {
    history_.EndAt(before);
    trays_.clear();
    stored_edits_ = std::min(stored_edits_, before.edit_count);
  }
  unsaved_edit_bytes_ += BytesOf(logged);
  history_.Append(std::move(logged));
  for (const Blob& file : files.read())
    history_.Add(Asset{file, history_.edit_count()});
  if (had_future || !files.read().empty()) NoteContents();
  claim_.Set(blob_bytes_ + history_.edit_bytes);
  return warnings;
}

absl::StatusOr<Course> Course::Restarted(std::optional<uint64_t> seed) {
  History fresh = {.origin = history_.origin,
                   .seed = seed.value_or(history_.seed),
                   .assets = history_.assets};
  std::erase_if(fresh.assets,
                [](const Asset& asset) { return asset.edit_count > 0; });
  KINEMA_ASSIGN_OR_RETURN(Cursor cursor, Cursor::AtOrigin(fresh, *workshop_));
  Course course(std::move(fresh), std::move(cursor), *workshop_, budget_);
  course.origin_ = course.cursor_.blueprint();
  return course;
}

absl::StatusOr<Replay> Course::Recall(int64_t step) const {
  if (step < world().step()) return Replay(history_, *workshop_, step);
  KINEMA_ASSIGN_OR_RETURN(Cursor present, cursor_.Copy());
  return Replay(history_, *workshop_, step, std::move(present));
}

void Course::MoveTo(Cursor cursor, const Background& background) {
  const Point here = cursor_.point();
  // The way back to the end is then short, and gives the same bits under any
  // build.
  if (here == history_.end() && here != cursor.point() &&
      history_.NeedsReplay(here)) {
    history_.last_hash = world().Hash();
    if (budget_.checkpoint_bytes > 0) StartCheckpoint(background);
  }
  cursor_ = std::move(cursor);
}

void Course::DiscardFuture() {
  if (cursor_.point() == history_.end()) return;
  history_.EndAt(cursor_.point());
  trays_.clear();
  stored_edits_ = std::min(stored_edits_, history_.edit_count());
  NoteContents();
}

void Course::StartCheckpoint(const Background& background) {
  cursor_.MarkSaved();
  unsaved_edit_bytes_ = 0;
  const auto tray = std::make_shared<Tray>();
  background([tray, workshop = workshop_, world = world(),
              blueprint = cursor_.blueprint(), point = cursor_.point()] {
    Guarded([&] {
      tray->checkpoint = workshop->Save(world, blueprint, point.edit_count);
      return absl::OkStatus();
    }).IgnoreError();
    tray->done = true;
  });
  trays_.push_back(tray);
}

void Course::Add(Checkpoint checkpoint) {
  const Point point = checkpoint.point;
  // The history may have moved on while it was being made.
  if (!history_.reaches_origin() && point < history_.checkpoints.front().point)
    return;
  history_.Add(std::move(checkpoint));
  // The start moves up a checkpoint at a time, but never past the present.
  for (size_t next = 0; history_.edit_bytes > budget_.edit_bytes &&
                        next < history_.checkpoints.size() &&
                        history_.checkpoints[next].point <= cursor_.point();
       next = 1) {
    history_.StartAt(next);
  }
  // Checkpoints that a store does not take are in memory, of which there may be
  // none.
  const uint64_t room = workshop_->memory().spare() == 0 && blob_bytes_ > 0
                            ? history_.CheckpointBytes() / 2
                            : budget_.checkpoint_bytes;
  history_.Thin(std::min(room, budget_.checkpoint_bytes), point);
  NoteContents();
}

void Course::Tend(const Background& background) {
  for (; !trays_.empty() && trays_.front()->done;
       trays_.erase(trays_.begin())) {
    if (trays_.front()->checkpoint) Add(*std::move(trays_.front()->checkpoint));
  }
  if (!trays_.empty()) return;
  const bool for_edits = unsaved_edit_bytes_ > budget_.edit_bytes / 8;
  if (!for_edits &&
      (budget_.checkpoint_bytes == 0 || cursor_.unsaved_work() <= interval_))
    return;
  // Measuring a State takes a walk over it, so this is put off until now.
  interval_ = CheckpointInterval(world(), budget_);
  if (for_edits || cursor_.unsaved_work() > interval_)
    StartCheckpoint(background);
}

void Course::CheckpointNow(bool anew) {
  const Point here = cursor_.point();
  if (!anew && !history_.NeedsReplay(here)) return;
  cursor_.MarkSaved();
  unsaved_edit_bytes_ = 0;
  if (here == history_.end()) history_.last_hash.reset();
  Add(workshop_->Save(world(), cursor_.blueprint(), here.edit_count));
}

void Course::TakeChanges(store::Change& change) {
  change.first_edit = history_.first_edit;
  change.kept_end = std::max(stored_edits_, history_.first_edit);
  change.new_edits.assign(
      history_.edits.begin() +
          static_cast<ptrdiff_t>(change.kept_end - change.first_edit),
      history_.edits.end());
  stored_edits_ = history_.edit_count();
  if (!std::exchange(new_contents_, false)) return;
  change.contents = history_.Contents().SerializeAsString();
  history_.ForEachBlob([&](const Blob& blob) { change.blobs.push_back(blob); });
}

void Course::NoteStored(const std::vector<Blob>& blobs) {
  if (blobs.empty()) return;
  std::set<std::string_view> stored;
  for (const Blob& blob : blobs) stored.insert(blob.sha256);
  history_.ForEachBlob([&](Blob& blob) {
    if (stored.contains(blob.sha256)) blob.bytes.reset();
  });
  const bool unstored = new_contents_;
  NoteContents();
  new_contents_ = unstored;
}

void Course::NoteAllStored() {
  stored_edits_ = history_.edit_count();
  new_contents_ = false;
}

}  // namespace kinema::history
