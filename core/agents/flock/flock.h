#ifndef KINEMA_CORE_AGENTS_FLOCK_FLOCK_H_
#define KINEMA_CORE_AGENTS_FLOCK_FLOCK_H_

#include <optional>
#include <vector>

#include "core/agents/agents.h"

namespace kinema::agents {

enum class Avoidance : uint8_t { kSilhouette, kField, kFeelers };

// A piece of State.
struct Fliers {
  static constexpr std::string_view kName = "flock";

  void Fields(FieldVisitor& visit) {
    visit("legs", std::span(legs));
    visit("collisions", collisions);
  }

  // The waypoints that each has passed, over all laps.
  std::vector<uint32_t> legs;
  uint64_t collisions = 0;
};

// The fields mean what those of the scene's `flock` do. Nodes go by the node's
// references.
struct Flock final : Agents {
  void AddPieces(int64_t step, Pieces& pieces) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

  int neighbors = 0;
  Slot<float> min_speed, turn_degrees_per_second, bank_degrees, sight,
      field_of_view_degrees, spacing;
  Slot<float> separation, alignment, cohesion, wander, migration_strength;
  Slot<Vec3> migration_direction;
  std::vector<int> waypoints;
  std::optional<int> home;
  Avoidance avoidance = Avoidance::kSilhouette;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_FLOCK_FLOCK_H_
