#ifndef KINEMA_CORE_AGENTS_CROWD_CROWD_H_
#define KINEMA_CORE_AGENTS_CROWD_CROWD_H_

#include <array>
#include <optional>
#include <vector>

#include "core/agents/agents.h"
#include "core/agents/ground/terrain.h"

namespace kinema::agents {

enum class Arrival : uint8_t { kStay, kLeave, kRepeat };
enum class GoalChoice : uint8_t { kNearest, kQuickest, kRandom };
enum class Routing : uint8_t { kField, kShortestPath, kQuickest };
enum class Steering : uint8_t {
  kAnticipation,
  kReciprocal,
  kSocialForce,
  kFlowField,
  kNone
};

inline constexpr uint32_t kNoGroup = UINT32_MAX;

struct Walker {
  using Scalar = uint32_t;
  static constexpr uint16_t kNoGoal = UINT16_MAX;
  // What it knows of the way.
  enum class Way : uint8_t { kUnknown, kStraight, kByCorner, kNone };

  // The waypoints that it has been to.
  uint16_t leg = 0;
  uint16_t goal = kNoGoal, last_goal = kNoGoal;
  uint8_t arrived = 0;
  Way way = Way::kUnknown;
  uint32_t group = kNoGroup;
  Flat corner;
  // Along its way, since its delay began.
  float gained = 0;
  // For how much longer it backs away from those who come against it.
  float yielding_seconds = 0;
  // The agents around it, in 1/m².
  float density = 0;
};

// An agent of any crowd, at the last census.
struct Sample {
  using Scalar = float;
  Flat position, velocity;
};

// A piece of State.
struct Walkers {
  static constexpr std::string_view kName = "crowd";

  std::optional<float> floor() const {
    return has_level != 0 ? std::optional(level) : std::nullopt;
  }
  void Fields(FieldVisitor& visit);

  std::vector<Walker> each;
  // The height at which it walks where no collider is a floor.
  float level = 0;
  uint8_t has_level = 0;
  uint64_t arrivals = 0, entered = 0;
  // Arrivals a second, smoothed.
  float flow = 0;
  // The part of an agent that its source has yet to let in.
  float owed = 0;
  std::vector<Sample> census;
  uint64_t censuses = 0;
  // As it started: whether any could stand in its shape, and by reference a 1
  // for what they could not reach.
  uint8_t has_room = 0;
  std::vector<uint8_t> cut_off;
};

// The fields mean what those of the scene's `crowd` do. Nodes go by the node's
// references.
struct Crowd final : Agents {
  struct Groups {
    uint32_t size = 0;
    float share = 0;
    Slot<float> form_rate, part_rate;
  };

  // Routes allow for the largest.
  Stature stature() const {
    return {radius * (1 + radius_variation), height, step_height};
  }
  bool skirts_queues() const {
    return steering == Steering::kFlowField || routing == Routing::kQuickest;
  }
  bool heeds_queues() const {
    return skirts_queues() || goal_choice == GoalChoice::kQuickest;
  }

  // The waypoints, the goals, and what a mind may go to.
  std::vector<int> Destinations() const;

  absl::Status CheckReferences(const Model& model, int node) const override;
  void AddPieces(int64_t step, Pieces& pieces) const override;
  void TakeEdit(const Posing& posing, PropertyPart part,
                NodeState& state) const override;
  void AddDoubts(const NodeView& view,
                 std::vector<absl::Status>& doubts) const override;
  bool IsSound(const NodeView& view) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

  std::vector<int> waypoints, goals;
  Arrival on_arrival = Arrival::kStay;
  GoalChoice goal_choice = GoalChoice::kNearest;
  Routing routing = Routing::kField;
  Steering steering = Steering::kAnticipation;
  float step_height = 0, map_spacing = 0;
  std::optional<float> spacing, jitter;
  Slot<float> source_rate;
  std::optional<Groups> groups;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_CROWD_CROWD_H_
