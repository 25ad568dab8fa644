#ifndef KINEMA_CORE_RIGID_FIXTURE_TABLE_H_
#define KINEMA_CORE_RIGID_FIXTURE_TABLE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/base/bulk_array.h"
#include "core/collision/solid.h"
#include "core/rigid/body_table.h"

namespace kinema {

using FixtureId = uint32_t;

// What a collider's surface is like.
struct Coating {
  float friction = 0, static_friction = 0, restitution = 0,
        rolling_resistance = 0;
  // Zero without a penalty spring.
  float stiffness = 0, damping = 0;
  int layer = 0;
  std::vector<int> ignores;
};

// One solid on one body.
struct Fixture {
  BodyId body = kWorldBody;
  // What its body's node hangs from, which it passes through while kinematic.
  BodyId carrier = kWorldBody;
  // Among the table's solids and colliders.
  uint32_t solid = 0, collider = 0;
  // From its space to the body's, about the body's centre.
  Isometry placement;
  // How far it reaches from there.
  float reach = 0;
  bool sensor = false;
  // Whether it is on a node's own body, and whether anything but an edit moves
  // it.
  bool on_own_body = false, lively = false;
  // Whether it has no flat faces but a plane's, so that contacts move as it
  // turns.
  bool round = false;
  // A sphere about its body's centre, whose turning changes nothing.
  bool ball = false;
  // Whether an edit or a track has just changed it.
  bool changed = false;
};

// Every solid of a world, in the order of its nodes. It is Scratch.
class FixtureTable {
 public:
  // A node's run of fixtures.
  struct Run {
    int node = 0;
    FixtureId first = 0, end = 0;
  };

  // Adds followers to `bodies`.
  FixtureTable(const Model& model, BodyTable& bodies);

  size_t size() const { return fixtures_.size(); }
  const Fixture& operator[](FixtureId id) const { return fixtures_[id]; }
  size_t run_count() const { return colliders_.size(); }
  const Run& run(size_t index) const { return colliders_[index].run; }
  Place place(FixtureId id) const { return mounts_[id].place(); }
  // Null if it is scaled to nothing.
  const Solid* solid(FixtureId id) const {
    const std::optional<Solid>& made = solids_[fixtures_[id].solid].solid;
    return made ? &*made : nullptr;
  }
  const Coating& coating(FixtureId id) const {
    return colliders_[fixtures_[id].collider].coating;
  }

  // Those of hollow colliders that are no sensors.
  std::span<const FixtureId> hollows() const { return hollows_; }

  // Whether the two could ever need to know of each other.
  bool CanPair(FixtureId a, FixtureId b) const;
  bool LayersMeet(FixtureId a, FixtureId b) const;
  bool has_layers() const { return has_layers_; }
  bool any_changed() const { return any_changed_; }

  // Before and after the step poses the world.
  void GatherStart(const State& state, const BodyTable& bodies);
  void Gather(const State& state, BodyTable& bodies);

 private:
  struct MadeSolid {
    // Null for the node's shape.
    const JointSolid* on_joint = nullptr;
    // What `solid` was made from, and what stood there as the step began.
    Shape shape, start_shape;
    // Keeps `shape.surface` alive, so that no other takes its address.
    std::shared_ptr<const Surface> surface;
    Vec3 scale, start_scale;
    // Of the first copy, as the step began.
    Affine start_pose;
    std::optional<Solid> solid;
    bool made = false;
  };
  struct NodeSolids {
    Run run;
    uint32_t first_solid = 0, solid_count = 0;
    bool lively = false;
    Coating coating;
  };

  void AddNode(int index, BodyTable& bodies);
  Affine PoseOf(FixtureId id, const State& state) const;
  Vec3 ScaleOf(FixtureId id, const State& state) const;
  Shape ShapeOf(FixtureId id, const State& state) const;
  bool IsBodysOwnShape(FixtureId id) const;
  void Refresh(NodeSolids& collider, const State& state, BodyTable& bodies);
  void MeasureBodies(BodyTable& bodies) const;

  const Model& model_;
  BulkArray<Fixture> fixtures_;
  std::vector<Mount> mounts_;
  std::vector<FixtureId> hollows_;
  // From each one's space to its body's own.
  std::vector<Isometry> own_placements_;
  std::vector<MadeSolid> solids_;
  std::vector<NodeSolids> colliders_;
  // The colliders that may have changed in this step.
  std::vector<uint32_t> unsettled_;
  bool has_layers_ = false, any_changed_ = false;
  bool is_new_ = true;
};

}  // namespace kinema

#endif  // KINEMA_CORE_RIGID_FIXTURE_TABLE_H_
