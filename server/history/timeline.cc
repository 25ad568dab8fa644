#include "server/history/timeline.h"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "core/base/status.h"
#include "server/scene/editor.h"
#include "server/stream/copy_cost.h"
#include "server/stream/guarded.h"

namespace kinema::history {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t kMostAppliedEdits = 1024;

// Snapshots cost about a hundredth of the work between them.
Seconds SnapshotInterval(const World& world) {
  return std::max(
      Seconds(0.1),
      100 * stream::CostOfCopy(world.StateBytes(), world.model().node_count()));
}

}  // namespace

Timeline::Timeline(World world, scene::BlueprintPtr blueprint)
    : world_(std::move(world)),
      blueprint_(std::move(blueprint)),
      snapshot_(world_),
      next_snapshot_(SnapshotInterval(world_)) {}

void Timeline::TakeSnapshot() {
  // Without the memory for a new one, the old one and its log still serve.
  Guarded([&] {
    snapshot_ = world_;
    edits_.clear();
    next_snapshot_ = work_ + SnapshotInterval(world_);
    return absl::OkStatus();
  }).IgnoreError();
}

void Timeline::Rest() {
  world_.DiscardScratch();
  TakeSnapshot();
  edits_.shrink_to_fit();
}

void Timeline::ReturnTo(int64_t step) {
  const auto must = [](const absl::Status& status) {
    if (!status.ok())
      throw std::runtime_error("a replay failed: " + status.ToString());
  };
  world_ = snapshot_;
  for (const AppliedEdit& applied : edits_) {
    while (world_.step() < applied.step) must(world_.Step());
    must(world_.Apply(applied.edit));
  }
  while (world_.step() < step) must(world_.Step());
  // The next attempt may well fail too.
  TakeSnapshot();
}

absl::Status Timeline::Step() {
  const int64_t before = world_.step();
  const Clock::time_point start = Clock::now();
  if (work_ > next_snapshot_) TakeSnapshot();
  absl::Status status = Guarded([&] { return world_.Step(); });
  work_ += Clock::now() - start;
  if (!status.ok()) ReturnTo(before);
  return status;
}

absl::StatusOr<std::vector<v1::Diagnostic>> Timeline::Edit(
    EditList list, scene::AssetLibrary& library, const scene::Limits& limits,
    const WorldCheck& check) {
  const Clock::time_point start = Clock::now();
  // Nothing may fail between changing the world and logging the change.
  if (edits_.size() == edits_.capacity()) edits_.reserve(2 * edits_.size() + 1);
  const bool structural = std::ranges::any_of(
      list.edits,
      [](const v1::Edit& edit) { return edit.has_add() || edit.has_remove(); });
  // With the same nodes, the world that there is will do for the check.
  std::optional<World> before;
  if (check && structural) before = world_;
  if (check && !structural) KINEMA_RETURN_IF_ERROR(check(world_));

  KINEMA_ASSIGN_OR_RETURN(
      scene::AppliedEdits applied,
      scene::ApplyEdits(
          {list.edits.data(), static_cast<size_t>(list.edits.size())},
          {list.assets.begin(), list.assets.end()}, library, blueprint_, world_,
          limits));
  if (before) {
    if (absl::Status checked = Guarded([&] { return check(world_); });
        !checked.ok()) {
      world_ = *std::move(before);
      return checked;
    }
  }

  edits_.push_back({world_.step(), std::move(applied.edit)});
  blueprint_ = std::move(applied.blueprint);
  work_ += Clock::now() - start;
  // After a structural edit, a snapshot lets go of the nodes that it removed.
  if (structural || edits_.size() >= kMostAppliedEdits ||
      work_ > next_snapshot_)
    TakeSnapshot();
  return std::move(applied.warnings);
}

}  // namespace kinema::history
