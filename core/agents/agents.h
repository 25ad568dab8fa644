// What crowds and flocks have in common. An agent's number is its place in
// every array, and is used again once it has left.

#ifndef KINEMA_CORE_AGENTS_AGENTS_H_
#define KINEMA_CORE_AGENTS_AGENTS_H_

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/agents/figure.h"
#include "core/agents/mind/mind.h"
#include "core/base/random.h"
#include "core/world/system.h"

namespace kinema::agents {

// A piece of State.
struct Troop {
  static constexpr std::string_view kName = "agents";

  void Fields(FieldVisitor& visit);

  std::vector<uint8_t> present;
  // In world space. One who walks is at its feet.
  std::vector<Vec3> positions, velocities, facings;
  // In radians, toward its left.
  std::vector<float> banks;
  // The share of its gait's cycle.
  std::vector<float> phases;
  // What multiplies its speed and its radius.
  std::vector<float> paces, sizes;
  // The seconds until it hunts again.
  std::vector<float> rests;
  // How long it has got no nearer to where it wants to go.
  std::vector<float> delays;
  uint64_t captures = 0, captured = 0;
};

// The fields of these mean what those of the scene do. Nodes go by the node's
// references.
struct Hunting {
  std::vector<int> prey;
  Slot<float> range, prediction, reach, rest_seconds;
  bool removes = true;
};

struct Fleeing {
  std::vector<int> threats;
  Slot<float> range, prediction;
};

struct Agents : Component {
  // Gives a new agent its place and whatever varies.
  void Enter(const NodeView& view, uint32_t agent, Vec3 at, Vec3 facing,
             Pieces& pieces) const;
  // From the first `count`, and such that their mean is 1.
  void EvenOutPaces(Troop& troop) const;

  absl::Status CheckReferences(const Model& model, int node) const override;
  void AddPieces(int64_t step, Pieces& pieces) const override;
  bool NeedsStart() const override { return true; }
  bool Animates() const override { return false; }
  std::optional<Numbers> Present(const Posing& posing, int property,
                                 int member) const override;
  void TakeEdit(const Posing& posing, PropertyPart part,
                NodeState& state) const override;
  std::optional<Affine> PoseOfAgent(const NodeState& state,
                                    int agent) const override;
  bool IsSound(const NodeView& view) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

  uint32_t count = 0, capacity = 0;
  float radius = 0;
  // Zero for those that fly.
  float height = 0;
  float speed_variation = 0, radius_variation = 0;
  Slot<float> speed, top_speed, acceleration, time_horizon;
  // One for each agent. The last two hold only while an edit or a track has
  // written them.
  Slot<Vec3> position, target;
  Slot<float> own_speed;
  std::optional<Hunting> hunts;
  std::optional<Fleeing> flees;
  std::optional<Mind> mind;
  Figure figure;
};

// The streams of random numbers that stay with an agent for life.
enum class Lot : uint8_t { kBody, kLook, kTraits, kUrges, kPlace };

inline Random LotOf(const Model& model, const Node& node, Lot lot,
                    uint32_t agent) {
  return {model.settings().seed, node.id,
          UINT64_MAX - static_cast<uint64_t>(lot), agent};
}

Quat OrientationOf(const Troop& troop, uint32_t agent);

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_AGENTS_H_
