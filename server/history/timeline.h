#ifndef KINEMA_SERVER_HISTORY_TIMELINE_H_
#define KINEMA_SERVER_HISTORY_TIMELINE_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "core/engine/world.h"
#include "kinema/v1/source.pb.h"
#include "server/scene/asset_library.h"
#include "server/scene/blueprint.h"

namespace kinema::history {

using Seconds = std::chrono::duration<double>;

// The edits of one call, wherever they lie.
struct EditList {
  template <typename Message>
  explicit EditList(const Message& message)
      : edits(message.edits()), assets(message.assets()) {}

  const google::protobuf::RepeatedPtrField<v1::Edit>& edits;
  const google::protobuf::Map<std::string, std::string>& assets;
};

// Has its say on the world that edits would leave. It may be empty.
using WorldCheck = std::function<absl::Status(const World&)>;

// A world that is always whole. It keeps a snapshot and the edits since, from
// which it replays its way back when a step fails half-way. Not thread-safe.
class Timeline {
 public:
  Timeline(World world, scene::BlueprintPtr blueprint);

  // On failure the world is as it was. Throws only if the world could not be
  // brought back, and is then of no more use.
  absl::Status Step();

  // All of the edits or none. Returns their warnings.
  absl::StatusOr<std::vector<v1::Diagnostic>> Edit(EditList list,
                                                   scene::AssetLibrary& library,
                                                   const scene::Limits& limits,
                                                   const WorldCheck& check);

  // Frees the memory that only stepping needs.
  void Rest();

  const World& world() const { return world_; }
  const scene::BlueprintPtr& blueprint() const { return blueprint_; }
  // The time that its steps and edits have taken.
  Seconds work() const { return work_; }

 private:
  struct AppliedEdit {
    int64_t step = 0;
    WorldEdit edit;
  };

  void TakeSnapshot();
  void ReturnTo(int64_t step);

  World world_;
  scene::BlueprintPtr blueprint_;
  Seconds work_{};

  World snapshot_;
  std::vector<AppliedEdit> edits_;
  // The work past which a replay from the snapshot would take too long.
  Seconds next_snapshot_;
};

}  // namespace kinema::history

#endif  // KINEMA_SERVER_HISTORY_TIMELINE_H_
