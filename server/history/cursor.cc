#include "server/history/cursor.h"

#include "core/base/status.h"
#include "stored.pb.h"

namespace kinema::history {

absl::StatusOr<Cursor> Cursor::Of(World world, scene::BlueprintPtr blueprint,
                                  uint64_t edit_count, Workshop& workshop) {
  MemoryBudget::Claim claim(workshop.memory());
  KINEMA_RETURN_IF_ERROR(claim.Resize(blueprint->ReservedBytes()));
  return Cursor({std::move(world), std::move(blueprint)}, edit_count, workshop,
                std::move(claim));
}

absl::StatusOr<Cursor> Cursor::AtOrigin(const History& history,
                                        Workshop& workshop) {
  KINEMA_ASSIGN_OR_RETURN(scene::BlueprintPtr blueprint,
                          workshop.Build(history.origin, history));
  KINEMA_ASSIGN_OR_RETURN(World world, World::Create(blueprint->model));
  return Of(std::move(world), std::move(blueprint), 0, workshop);
}

absl::StatusOr<Cursor> Cursor::At(const Checkpoint& checkpoint,
                                  const History& history, Workshop& workshop) {
  KINEMA_ASSIGN_OR_RETURN(scene::BlueprintPtr blueprint,
                          workshop.Build(checkpoint.recipe, history));
  KINEMA_ASSIGN_OR_RETURN(const std::string state,
                          workshop.ReadCompressed(checkpoint.state));
  KINEMA_ASSIGN_OR_RETURN(World world, World::Restore(blueprint->model, state));
  if (world.step() != checkpoint.point.step)
    return absl::DataLossError("it is of another step");
  return Of(std::move(world), std::move(blueprint), checkpoint.point.edit_count,
            workshop);
}

absl::StatusOr<Cursor> Cursor::Copy() const {
  KINEMA_ASSIGN_OR_RETURN(Cursor copy,
                          Of(world(), blueprint(), edit_count_, *workshop_));
  copy.saved_work_ = -unsaved_work();
  return copy;
}

void Cursor::Verify(uint64_t hash) {
  const uint64_t own = world().Hash();
  if (own == hash) return;
  Warn(fmt::format(
      "a replay reached step {} with the hash {:016x}, not the {:016x} that "
      "was recorded; "
      "it may have been recorded by another build or kind of processor",
      world().step(), own, hash));
}

void Cursor::Compare(const History& history) {
  if (point() > history.end()) return;
  if (const std::optional<uint64_t> hash = history.HashAt(point()))
    Verify(*hash);
  if (history.CheckpointAt(point()) != nullptr) MarkSaved();
}

absl::StatusOr<std::vector<v1::Diagnostic>> Cursor::Edit(
    EditList list, scene::AssetLibrary& library, const WorldCheck& check) {
  const scene::BlueprintPtr before = blueprint();
  KINEMA_ASSIGN_OR_RETURN(
      auto warnings,
      timeline_.Edit(list, library, workshop_->LimitsFor(claim_.bytes()),
                     check));
  ++edit_count_;
  if (blueprint() != before) claim_.Set(blueprint()->ReservedBytes());
  return warnings;
}

absl::Status Cursor::CatchUp(const History& history) {
  while (edit_count_ < history.edit_count()) {
    const auto& [step, bytes] = history.edits[edit_count_ - history.first_edit];
    if (step > world().step()) break;
    stored::Edits edits;
    Workshop::Files files(*workshop_, history);
    const absl::Status status =
        edits.ParseFromString(*bytes)
            ? Edit(EditList(edits), files, nullptr).status()
            : absl::DataLossError("it is damaged");
    if (!status.ok()) {
      return {
          absl::IsResourceExhausted(status) ? status.code()
                                            : absl::StatusCode::kDataLoss,
          fmt::format("the edit recorded at step {} cannot be made again: {}",
                      step, std::string(status.message()))};
    }
    Compare(history);
  }
  return absl::OkStatus();
}

absl::Status Cursor::Forward(const History& history) {
  // An edit that could not be made before must not be passed by.
  KINEMA_RETURN_IF_ERROR(CatchUp(history));
  KINEMA_RETURN_IF_ERROR(timeline_.Step());
  Compare(history);
  return CatchUp(history);
}

}  // namespace kinema::history
