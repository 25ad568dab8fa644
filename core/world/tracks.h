#ifndef KINEMA_CORE_WORLD_TRACKS_H_
#define KINEMA_CORE_WORLD_TRACKS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "core/motion/formula.h"
#include "core/world/model.h"
#include "core/world/state.h"

namespace kinema {

// Writes every track's value to its property, and notes what jumps. Scratch.
class TrackPlayer {
 public:
  explicit TrackPlayer(const Model& model);

  absl::Status Play(State& state);

 private:
  struct TrackedNode {
    int node = 0;
    // One for each track; empty where it has keys.
    std::vector<std::optional<Formula>> formulas;
    absl::Status status;
  };

  absl::Status PlayNode(TrackedNode& tracked, int64_t step,
                        NodeState& state) const;

  const Model& model_;
  std::vector<TrackedNode> nodes_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_WORLD_TRACKS_H_
