// How a family of techniques takes part in a world. It has a Component on each
// of its nodes (in the Model), Pieces (in the State), and a System (Scratch).

#ifndef KINEMA_CORE_WORLD_SYSTEM_H_
#define KINEMA_CORE_WORLD_SYSTEM_H_

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "core/base/arena.h"
#include "core/base/transform.h"
#include "core/world/deforming_mesh.h"
#include "core/world/flow.h"
#include "core/world/frame.h"
#include "core/world/model.h"
#include "core/world/node.h"
#include "core/world/state.h"

namespace kinema {

class Colliders;
class ForceFields;
struct Support;

// One node of a world, to read.
struct NodeView {
  const Model& model;
  const Node& node;
  const NodeState& state;
  int64_t step = 0;
  // The scene's, when the node is looked at.
  Vec3 gravity;
};

// One node while a step poses the world. Its parent and all that it refers to
// are already in place.
struct Posing {
  const Model& model;
  const State& state;
  int node = 0;

  const PropertyValues& values() const { return state.nodes[node].properties; }
  double time() const { return model.TimeAt(state.step); }

  // From the parent's space to the world's.
  Affine ParentPose() const;
  // From the space of one of the node's references to the world's.
  Affine PoseOf(int reference) const;
  double NumberOf(int reference) const;
};

// A family's part of one node. Immutable, so any thread may call it.
class Component {
 public:
  virtual ~Component() = default;

  // Whether what the node refers to is of the kind that it needs.
  virtual absl::Status CheckReferences(const Model& /*model*/,
                                       int /*node*/) const {
    return absl::OkStatus();
  }

  // Adds the family's pieces to a node that joins the world at `step`.
  virtual void AddPieces(int64_t /*step*/, Pieces& /*pieces*/) const {}

  // Fills them in once the new node has been placed. Restoring skips this.
  virtual void Populate(const NodeView& /*view*/, Pieces& /*pieces*/) const {}

  // Whether System::Start has more to do for a new node.
  virtual bool NeedsStart() const { return false; }

  // Changes where the node is, from what its properties, its parent and earlier
  // components have made it. Like System::Animate, it runs again after an edit.
  virtual absl::Status Move(const Posing& /*posing*/, Affine& /*world*/,
                            Jumps& /*jumped*/, Pieces& /*pieces*/) const {
    return absl::OkStatus();
  }

  // Sees the node once it is placed, and may overrule its place and set its
  // bodies. It too runs again after an edit.
  virtual absl::Status Settle(const Posing& /*posing*/,
                              NodeState& /*state*/) const {
    return absl::OkStatus();
  }

  // Whether it can move the node or its joints from step to step. Nodes that
  // nothing moves are placed only after edits.
  virtual bool Animates() const { return true; }

  // The whole value of a property, if the dynamics have taken it over.
  virtual std::optional<Numbers> Present(const Posing& /*posing*/,
                                         int /*property*/,
                                         int /*member*/) const {
    return std::nullopt;
  }

  // An edit has written to a property. The world is yet to be posed again, and
  // a node that the same edit adds is yet to be placed at all.
  virtual void TakeEdit(const Posing& /*posing*/, PropertyPart /*part*/,
                        NodeState& /*state*/) const {}

  // Adds what it knows to hold rigid bodies, as the last step left them.
  virtual void AddSupports(const Posing& /*posing*/,
                           std::vector<Support>& /*supports*/) const {}

  // The grid of air that a field of the kind kFlow blows with.
  virtual std::optional<Flow> FlowOf(const NodeState& /*state*/) const {
    return std::nullopt;
  }

  // The surface that fluids meet, if it bends. It then adds MeshLoads too.
  virtual std::optional<DeformingMesh> DeformingMeshOf(
      const NodeState& /*state*/) const {
    return std::nullopt;
  }

  // The points that a hand may take hold of, in world space. Its solver then
  // heeds NodeState::grips.
  virtual std::span<const Vec3> PointsToHold(const NodeState& /*state*/) const {
    return {};
  }

  // The mesh that it draws in new places at each step, as that was at rest.
  virtual const Mesh* MeshDrawn() const { return nullptr; }

  // The surface that it has given the node, if NodeShape::reshaper names it.
  virtual const Surface* ReshapedSurface(const NodeState& /*state*/) const {
    return nullptr;
  }

  // From the space of one of the node's agents to the world's.
  virtual std::optional<Affine> PoseOfAgent(const NodeState& /*state*/,
                                            int /*agent*/) const {
    return std::nullopt;
  }

  // What is likely a mistake, as found once the node has started. Each says its
  // field.
  virtual void AddDoubts(const NodeView& /*view*/,
                         std::vector<absl::Status>& /*doubts*/) const {}

  // The field that has taken the node's size once and for all, or nothing.
  virtual std::string_view KeeperOfSize() const { return {}; }

  // Whether restored pieces are fit to step and to look at.
  virtual bool IsSound(const NodeView& /*view*/) const { return true; }

  // Adds drawables and signals.
  virtual void Look(const NodeView& /*view*/, const LookOptions& /*options*/,
                    Arena& /*arena*/, NodeFrame& /*frame*/) const {}
};

// The span of time that the dynamics are to cover. The State's step, properties
// and poses are already those of its end.
struct Interval {
  float seconds = 0;
  // Where each node stood at its start, or if it has jumped, where it is now.
  std::span<const Affine> start_poses;
  const Colliders& colliders;
  const ForceFields& fields;
};

// Advances one family's nodes. It is made for one Model and holds only Scratch:
// a new one may replace it between steps without changing a bit. An error says
// its node through InNode.
class System {
 public:
  virtual ~System() = default;

  // Brings new nodes to their first pose, in a world that stands still.
  // Restoring skips this.
  virtual absl::Status Start(std::span<const int> /*added*/,
                             const Interval& /*still*/, State& /*state*/) {
    return absl::OkStatus();
  }

  // Sees the State as a step begins, before tracks move its properties on.
  virtual void GatherStart(const State& /*state*/) {}

  // Poses joints for `state.step`, after the tracks and before the node tree.
  // It runs again at the same step after an edit, and must then change only
  // what the edit calls for.
  virtual absl::Status Animate(State& /*state*/) { return absl::OkStatus(); }

  // Poses the joints of nodes that wait to be placed first. None of `nodes`
  // reads another's joints. Like Animate, it runs again after an edit.
  virtual absl::Status PoseJoints(std::span<const int> /*nodes*/,
                                  State& /*state*/) {
    return absl::OkStatus();
  }

  // Moves rigid bodies to the end of the step. What depends on them is then
  // placed and posed again, before any system simulates.
  virtual absl::Status MoveBodies(const ForceFields& /*fields*/,
                                  State& /*state*/) {
    return absl::OkStatus();
  }

  // Colliders are gathered only if some system needs them.
  virtual bool NeedsColliders() const { return false; }

  virtual absl::Status Simulate(const Interval& /*interval*/,
                                State& /*state*/) {
    return absl::OkStatus();
  }
};

}  // namespace kinema

#endif  // KINEMA_CORE_WORLD_SYSTEM_H_
