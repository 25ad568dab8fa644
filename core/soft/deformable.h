// What cloth, soft bodies, strands and networks have in common: points with
// mass, which pins hold and colliders stop.

#ifndef KINEMA_CORE_SOFT_DEFORMABLE_H_
#define KINEMA_CORE_SOFT_DEFORMABLE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "core/soft/structure.h"
#include "core/world/system.h"

namespace kinema::soft {

class Law;
struct Workpiece;

struct Pin {
  bool Holds(const PropertyValues& values) const {
    return !held || values.Get(held) >= 0.5F;
  }

  // Among the node's references; empty for the node itself.
  std::optional<int> to;
  Slot<float> held;
  std::optional<Vec3> position;
  bool clamp = false;
  // In increasing order.
  std::vector<uint32_t> points;
};

enum class Drape : uint8_t { kNone, kCatenary, kLeastEnergy };

// A piece of State.
struct PointState {
  static constexpr std::string_view kName = "soft";

  void Fields(FieldVisitor& visit);
  // After a change to the scale or the tears.
  void ForgetStructure() { derived = std::make_shared<Derived>(); }

  // In world space.
  std::vector<Vec3> positions, velocities;
  // The node's, when it started.
  Vec3 scale = {1, 1, 1};
  // For each point of each pin, where it is held in the space of what holds it.
  std::vector<Vec3> holds;
  // Where the last step left what holds each pin, and then the node.
  std::vector<Affine> anchors;
  // The seconds that it has been simulated for, settling included.
  double age = 0;
  uint32_t substeps = 0;
  // The greatest acceleration that a rigid body has lately pressed a point
  // with.
  float load = 0;

  // Copies of the State share it.
  struct Derived {
    std::once_flag made;
    std::unique_ptr<const Structure> structure;
  };
  std::shared_ptr<Derived> derived = std::make_shared<Derived>();
};

// The fields mean what those of the scene do.
class Deformable : public Component {
 public:
  // Lasts for as long as the State's `derived`.
  const Structure& StructureOf(const NodeState& state) const;

  virtual std::unique_ptr<Law> MakeLaw(const Workpiece& work) const = 0;

  // Fills in the kind's own State once the points are placed as drawn.
  virtual void Begin(NodeState& /*state*/) const {}
  // Turns the kind's own State along with the points.
  virtual void Turn(Quat /*turn*/, NodeState& /*state*/) const {}

  // How far its points stay from colliders, and from other things that bend.
  virtual float Clearance(const NodeState& state) const = 0;
  virtual float LayerRadius(const NodeState& state) const {
    return Clearance(state);
  }

  // The mass for each unit of Structure::measures.
  float Density(const PropertyValues& values) const {
    return density ? values.Get(density) : 1;
  }

  absl::Status CheckReferences(const Model& model, int node) const override;
  void AddPieces(int64_t step, Pieces& pieces) const override;
  bool NeedsStart() const override { return true; }
  bool Animates() const override { return false; }
  std::optional<DeformingMesh> DeformingMeshOf(
      const NodeState& state) const override;
  std::span<const Vec3> PointsToHold(const NodeState& state) const override {
    return state.pieces.Get<PointState>().positions;
  }
  std::string_view KeeperOfSize() const override { return field; }
  bool IsSound(const NodeView& view) const override;

  // The field of the node, for errors.
  std::string_view field;
  // As drawn, in the node's space.
  std::vector<Vec3> points;
  std::vector<Pin> pins;
  // Among the node's references.
  std::vector<int> ignores;

  // A kind may lack the first three.
  Slot<float> density, damping, drag;
  Slot<float> friction, gravity_scale;
  bool collide = true, self_collision = false;
  // Whether it meets other things that bend, and pushes rigid bodies.
  bool meets_others = true, pushes_bodies = true;

  Drape drape = Drape::kNone;
  // Whether its pins leave it room to hang, other than as it is drawn.
  bool is_slack = false;
  double settle_seconds = 0;
  Vec3 velocity;

 protected:
  virtual std::unique_ptr<const Structure> MakeStructure(
      const NodeState& state) const = 0;
  virtual size_t PointCount(const NodeState& /*state*/) const {
    return points.size();
  }

  static Material MaterialOf(const NodeView& view);
  // Adds the signals that all kinds have, and returns the sum of the energies
  // among them.
  double AddSignals(const NodeView& view, NodeFrame& frame) const;
};

// The root's component.
struct SolverSettings final : Component {
  bool Animates() const override { return false; }

  int least_substeps = 1;
  // 0 for the default.
  int most_substeps = 0;
  // What the contacts of one batch may take. More stops the world, and so
  // changes no result.
  uint64_t most_contact_bytes = UINT64_MAX;
};

}  // namespace kinema::soft

#endif  // KINEMA_CORE_SOFT_DEFORMABLE_H_
