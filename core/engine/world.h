// A world: the simulation library's front door.

#ifndef KINEMA_CORE_ENGINE_WORLD_H_
#define KINEMA_CORE_ENGINE_WORLD_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/base/arena.h"
#include "core/motion/numbers.h"
#include "core/world/bodies.h"
#include "core/world/events.h"
#include "core/world/frame.h"
#include "core/world/grips.h"
#include "core/world/model.h"
#include "core/world/state.h"

namespace kinema {

struct PropertyWrite {
  // In the Model that the edit leaves.
  PropertyAddress target;
  // As PropertyTable::Accept gives it, or empty to reset the property.
  std::optional<Numbers> value;
};

// Changes made together at a step boundary. Applying one to the same State
// always gives the same result, so a log of them can be replayed.
struct WorldEdit {
  // The Model from now on, or null to keep it. Nodes that are in both keep
  // their State.
  std::shared_ptr<const Model> model;
  std::vector<PropertyWrite> writes;
  // After the writes.
  std::vector<BodyPush> pushes;
  std::vector<Grab> grabs;
};

// The same Model and edits give the same bits on any number of threads. One
// thread at a time may change a world; any number may look at one that is not
// changing. An error says its node and field through InNode and InField.
class World {
 public:
  // A world at step 0.
  static absl::StatusOr<World> Create(std::shared_ptr<const Model> model);

  // A world from what Save gave for the same scene.
  static absl::StatusOr<World> Restore(std::shared_ptr<const Model> model,
                                       std::string_view snapshot);

  // A copy goes on exactly as the original would. The two share their bulk data
  // until either steps, so a copy that is soon dropped costs little.
  World(const World& other);
  World& operator=(const World& other);
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  // On failure, ABORTED with the node and the step in the message. The world is
  // then half-way through the step, and fit only to be replaced.
  absl::Status Step();

  // All of it, or on failure none.
  absl::Status Apply(const WorldEdit& edit);

  // The frame of the node at an index after kRoot. Its arrays last until the
  // world changes or the arena is reset.
  NodeFrame Look(int node, const LookOptions& options, Arena& arena) const;

  // Measurements of the whole world.
  std::vector<Signal> Signals() const;
  const EventLog& events() const;

  // The node whose camera the scene is seen through, or 0 if it has none.
  NodeId ActiveCamera() const;

  const Model& model() const { return *model_; }
  const State& state() const { return state_; }
  int64_t step() const { return state_.step; }
  double time() const { return model_->TimeAt(state_.step); }

  // Of the whole State and nothing else.
  uint64_t Hash() const;
  size_t StateBytes() const;
  std::string Save() const;

  // Frees the working memory. The next step makes it anew, with the same
  // result.
  void DiscardScratch();

 private:
  class Scratch;

  explicit World(std::shared_ptr<const Model> model);

  Scratch& scratch();
  // Lines the State up with the Model, and returns the nodes that are new.
  std::vector<int> AdoptNodes();
  // Brings properties and poses up to the present step.
  absl::Status Pose(std::span<const Wave> waves);
  absl::Status Place(std::span<const Wave> waves);
  absl::Status Start(std::span<const int> added);
  // Marks the nodes that an edit has moved since `before`.
  void NoteMovedNodes(const World& before);
  absl::Status Advance();
  void ListFields(FieldVisitor& visit) const;

  std::shared_ptr<const Model> model_;
  State state_;
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ENGINE_WORLD_H_
