#ifndef KINEMA_SERVER_SESSION_TIMELINE_H_
#define KINEMA_SERVER_SESSION_TIMELINE_H_

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/engine/world.h"
#include "kinema/v1/service.pb.h"
#include "server/scene/asset_library.h"
#include "server/scene/loader.h"

namespace kinema::session {

// A world that is always whole. It keeps a snapshot and the edits since, from
// which it replays its way back when a step fails half-way. Not thread-safe.
class Timeline {
 public:
  Timeline(World world, std::shared_ptr<const scene::Blueprint> blueprint);

  // On failure the world is as it was, and `fault` says why. Throws only if
  // the world could not be brought back, and is then of no more use.
  absl::Status Step();

  // All of the edits or none. Returns their warnings.
  absl::StatusOr<std::vector<v1::Diagnostic>> Edit(
      const v1::EditSessionRequest& request, scene::AssetLibrary& library);

  const World& world() const { return world_; }
  const scene::Blueprint& blueprint() const { return *blueprint_; }
  uint64_t revision() const { return revision_; }
  const std::string& fault() const { return fault_; }
  double compute_seconds() const { return compute_time_.count(); }

 private:
  using Seconds = std::chrono::duration<double>;

  struct LoggedEdit {
    int64_t step = 0;
    WorldEdit edit;
  };

  void TakeSnapshot();
  void ReturnTo(int64_t step);

  World world_;
  std::shared_ptr<const scene::Blueprint> blueprint_;
  uint64_t revision_ = 1;
  std::string fault_;
  Seconds compute_time_{};

  World snapshot_;
  std::vector<LoggedEdit> edits_;
  // How long a replay would take, and how long it may get.
  Seconds replay_time_{};
  Seconds longest_replay_;
};

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_TIMELINE_H_
