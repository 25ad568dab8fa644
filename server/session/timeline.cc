#include "server/session/timeline.h"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "core/base/status.h"
#include "server/scene/editor.h"
#include "server/stream/audience.h"
#include "server/stream/guarded.h"

namespace kinema::session {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr size_t kMostLoggedEdits = 1024;

// Snapshots cost about a hundredth of the work between them.
Seconds SnapshotInterval(const World& world) {
  return std::max(Seconds(0.1), 100 * stream::CostOfCopy(world));
}

}  // namespace

Timeline::Timeline(World world,
                   std::shared_ptr<const scene::Blueprint> blueprint)
    : world_(std::move(world)),
      blueprint_(std::move(blueprint)),
      snapshot_(world_),
      longest_replay_(SnapshotInterval(world_)) {}

void Timeline::TakeSnapshot() {
  // Without the memory for a new one, the old one and its log still serve.
  Guarded([&] {
    snapshot_ = world_;
    edits_.clear();
    replay_time_ = {};
    longest_replay_ = SnapshotInterval(world_);
    return absl::OkStatus();
  }).IgnoreError();
}

void Timeline::ReturnTo(int64_t step) {
  const auto must = [](const absl::Status& status) {
    if (!status.ok())
      throw std::runtime_error("a replay failed: " + status.ToString());
  };
  world_ = snapshot_;
  for (const LoggedEdit& logged : edits_) {
    while (world_.step() < logged.step) must(world_.Step());
    must(world_.Apply(logged.edit));
  }
  while (world_.step() < step) must(world_.Step());
  // The next attempt may well fail too.
  TakeSnapshot();
}

absl::Status Timeline::Step() {
  const int64_t before = world_.step();
  const Clock::time_point start = Clock::now();
  if (replay_time_ > longest_replay_) TakeSnapshot();
  absl::Status status = Guarded([&] { return world_.Step(); });
  const Seconds elapsed = Clock::now() - start;
  compute_time_ += elapsed;
  replay_time_ += elapsed;
  fault_ = std::string(status.message());
  if (status.ok()) {
    ++revision_;
  } else {
    ReturnTo(before);
  }
  return status;
}

absl::StatusOr<std::vector<v1::Diagnostic>> Timeline::Edit(
    const v1::EditSessionRequest& request, scene::AssetLibrary& library) {
  const Clock::time_point start = Clock::now();
  // Nothing may fail between changing the world and logging the change.
  if (edits_.size() == edits_.capacity()) edits_.reserve(2 * edits_.size() + 1);
  // The reply may choose nodes that the edits add, so they are checked after.
  std::optional<World> before;
  if (!request.frame().nodes().empty()) before = world_;

  KINEMA_ASSIGN_OR_RETURN(
      scene::AppliedEdits applied,
      scene::ApplyEdits(
          {request.edits().data(), static_cast<size_t>(request.edits_size())},
          {request.assets().begin(), request.assets().end()}, library,
          blueprint_, world_));
  if (before) {
    absl::Status chosen = Guarded([&] {
      return stream::View::Of(request.frame(), world_.model()).status();
    });
    if (!chosen.ok()) {
      world_ = *std::move(before);
      return chosen;
    }
  }

  const bool structural = applied.edit.model != nullptr;
  edits_.push_back({world_.step(), std::move(applied.edit)});
  blueprint_ = std::move(applied.blueprint);
  ++revision_;
  fault_.clear();
  replay_time_ += Clock::now() - start;
  // After a structural edit, a snapshot lets go of the nodes that it removed.
  if (structural || edits_.size() >= kMostLoggedEdits ||
      replay_time_ > longest_replay_) {
    TakeSnapshot();
  }
  return std::move(applied.warnings);
}

}  // namespace kinema::session
