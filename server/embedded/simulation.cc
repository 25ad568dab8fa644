#include "server/embedded/simulation.h"

#include <optional>
#include <string>
#include <utility>

#include "core/base/status.h"
#include "kinema/v1/history.pb.h"
#include "proto/wire/limits.h"
#include "server/embedded/folder_library.h"
#include "server/query/answer.h"
#include "server/scene/editor.h"
#include "server/scene/loader.h"
#include "server/stream/frame_encoder.h"
#include "server/text/source_map.h"

namespace kinema {

struct Simulation::Parts {
  Parts(embedded::FolderLibrary library, scene::LoadedScene scene)
      : files(std::move(library)), loaded(std::move(scene)) {}

  void NoteChange() {
    still.reset();
    ++revision;
  }

  embedded::FolderLibrary files;
  scene::LoadedScene loaded;
  absl::Status fault;
  uint64_t revision = 1;
  // Kept between the queries of one moment, which share its index.
  std::optional<query::Still> still;
  stream::ResourceCatalog catalog;
  stream::Reader reader;
  Arena arena;
};

Simulation::Simulation(std::unique_ptr<Parts> parts)
    : parts_(std::move(parts)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

absl::StatusOr<Simulation> Simulation::Open(
    const std::filesystem::path& path,
    std::span<const v1::Override> overrides) {
  v1::SceneSource source;
  source.set_file(path.filename().string());
  source.mutable_overrides()->Add(overrides.begin(), overrides.end());
  return Create(std::move(source), path.parent_path());
}

absl::StatusOr<Simulation> Simulation::Create(v1::SceneSource source,
                                              std::filesystem::path folder) {
  embedded::FolderLibrary files(std::move(folder));
  absl::StatusOr<scene::LoadedScene> loaded;
  KINEMA_RETURN_IF_ERROR(files.Supply([&](const scene::AssetHashes& hashes) {
    *source.mutable_assets() = {hashes.begin(), hashes.end()};
    loaded = scene::LoadScene(source, files);
    return loaded.status();
  }));
  return Simulation(
      std::make_unique<Parts>(std::move(files), *std::move(loaded)));
}

Simulation Simulation::Fork() const {
  auto fork = std::make_unique<Parts>(parts_->files, parts_->loaded);
  fork->fault = parts_->fault;
  return Simulation(std::move(fork));
}

absl::Status Simulation::Step(uint64_t steps) {
  for (uint64_t i = 0; i < steps && parts_->fault.ok(); ++i) {
    parts_->NoteChange();
    parts_->fault = parts_->loaded.world.Step();
  }
  return parts_->fault;
}

absl::Status Simulation::Edit(std::span<const v1::Edit> edits) {
  KINEMA_RETURN_IF_ERROR(parts_->fault);
  std::vector<const v1::Edit*> pointers;
  pointers.reserve(edits.size());
  for (const v1::Edit& edit : edits) pointers.push_back(&edit);
  scene::LoadedScene& loaded = parts_->loaded;
  return parts_->files.Supply(
      [&](const scene::AssetHashes& hashes) -> absl::Status {
        KINEMA_ASSIGN_OR_RETURN(
            scene::AppliedEdits applied,
            scene::ApplyEdits(pointers, hashes, parts_->files, loaded.blueprint,
                              loaded.world));
        loaded.blueprint = std::move(applied.blueprint);
        loaded.warnings = std::move(applied.warnings);
        parts_->NoteChange();
        return absl::OkStatus();
      });
}

absl::StatusOr<v1::Frame> Simulation::Look(const v1::FrameOptions& options) {
  KINEMA_RETURN_IF_ERROR(parts_->fault);
  const World& world = parts_->loaded.world;
  KINEMA_ASSIGN_OR_RETURN(const stream::View view,
                          stream::View::Of(options, world.model()));
  parts_->arena.Reset();
  parts_->catalog.Prune();
  stream::FrameEncoder encoder(world, parts_->revision, parts_->catalog,
                               wire::kMaxResponseBytes);
  KINEMA_ASSIGN_OR_RETURN(
      const absl::Cord bytes,
      encoder.Encode(v1::ReadFramesResponse::kFrameFieldNumber, view,
                     parts_->reader, parts_->arena));
  v1::ReadFramesResponse response;
  if (!response.ParseFromString(std::string(bytes))) {
    return absl::InternalError("the frame cannot be read");
  }
  return std::move(*response.mutable_frame());
}

absl::StatusOr<v1::QueryResult> Simulation::Query(const v1::Query& query) {
  KINEMA_RETURN_IF_ERROR(parts_->fault);
  if (!parts_->still) parts_->still.emplace(parts_->loaded.world);
  absl::StatusOr<v1::QueryResult> result = query::Answer(query, *parts_->still);
  if (!result.ok()) return text::SourceMap().Locate(result.status());
  return result;
}

uint64_t Simulation::step() const { return parts_->loaded.world.step(); }

double Simulation::time() const { return parts_->loaded.world.time(); }

const std::vector<v1::Diagnostic>& Simulation::warnings() const {
  return parts_->loaded.warnings;
}

}  // namespace kinema
