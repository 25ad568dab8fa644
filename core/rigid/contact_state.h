// What the rigid solver carries from step to step, beside the bodies.

#ifndef KINEMA_CORE_RIGID_CONTACT_STATE_H_
#define KINEMA_CORE_RIGID_CONTACT_STATE_H_

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/base/isometry.h"
#include "core/world/system.h"

namespace kinema {

struct ManifoldPoint {
  // From the small body's centre, along its own axes.
  Vec3 arm;
  // How far along the normal the large body's surface is from its centre.
  float level = 0;
};

// One patch of contact, in the spaces of its two bodies, so that it holds while
// they hardly move. The kernels read it in rows of four floats, and one that
// has a single point needs only the first two of its three cache lines.
struct alignas(64) Manifold {
  using Scalar = float;
  static constexpr uint16_t kNoColor = 0xFFFF;
  static constexpr uint8_t kPivots = 8, kWaits = 16;

  float mean_force(int point) const {
    return count == 1 ? mean_normal_force : mean_forces[point];
  }

  // What the last step left. Forces and torques are on the small body, in world
  // space; those of the last substep start the next step.
  Vec3 friction_force;
  float least_separation = 0;
  Vec3 torque;
  float mean_normal_force = 0;
  Vec3 mean_friction_force;
  float unused = 0;
  std::array<float, 4> forces = {};

  // From the large body to the small, along the large one's own axes.
  Vec3 normal = {0, 1, 0};
  // Each point lies this far against the normal from where its arm ends.
  float radius = 0;
  float static_friction = 0, friction = 0, restitution = 0;
  // The most torque against rolling for each newton that presses.
  float rolling = 0;
  // Of a penalty spring.
  float stiffness = 0, damping = 0;
  // For what is yet apart, the seconds until it meets.
  float lead = 0;
  uint8_t count = 0;
  // kPivots if the small body spins on the one point; the second point's arm is
  // then how far the first's moves in a step, in world space. kWaits if the
  // arms are those of the moment `lead`.
  uint8_t whirl = 0;
  uint16_t color = kNoColor;
  std::array<ManifoldPoint, 4> points;

  // If there are several points.
  std::array<float, 4> mean_forces = {};
};

// Two fixtures whose fat bounds overlap.
struct Pair {
  using Scalar = uint32_t;
  static constexpr uint8_t kEarlierSenses = 1, kLaterSenses = 2;

  // The first is on a body that forces can move, if either is.
  uint32_t first = 0, second = 0;
  // Of the small one's body in the large one's, when they were last examined.
  Isometry relative;
  // They were at least this far apart then. Negative if they never were.
  float gap = -1;
  uint8_t manifold_count = 0;
  uint8_t first_is_small = 0;
  // As events last said.
  uint8_t touching = 0;
  // 0 unless one of them is a sensor.
  uint8_t sensor = 0;

  uint64_t key() const { return uint64_t{first} << 32 | second; }
  uint32_t large() const { return first_is_small != 0 ? second : first; }
  uint32_t small() const { return first_is_small != 0 ? first : second; }
};

// The pairs whose first fixtures lie in one range, for one thread to work on.
struct PairBucket {
  static constexpr uint32_t kFixtures = 64;

  // By key.
  std::vector<Pair> pairs;
  // Those of each pair in turn.
  std::vector<Manifold> manifolds;
};

struct FatBounds : Bounds {
  using Scalar = float;
};

// A piece of the root's State.
struct ContactState {
  static constexpr std::string_view kName = "contacts";

  void Fields(FieldVisitor& visit);

  // The nodes that fixtures were numbered by in the last step, and how many
  // each had.
  std::vector<NodeId> nodes;
  std::vector<uint32_t> fixture_counts;
  // Pairs of a mechanism's node and the node of one of its bodies.
  std::vector<NodeId> ties;
  // For each fixture, bounds that it can move in for some steps.
  std::vector<FatBounds> bounds;
  std::vector<PairBucket> buckets;
};

// The root's component.
struct RigidSolverSettings final : Component {
  void AddPieces(int64_t step, Pieces& pieces) const override;
  void AddSupports(const Posing& posing,
                   std::vector<Support>& supports) const override;
  bool IsSound(const NodeView& view) const override;

  // 0 to choose them.
  int substeps = 0;
  // What contacts may take. More stops the world, and so changes no result.
  uint64_t most_contact_bytes = UINT64_MAX;
};

}  // namespace kinema

#endif  // KINEMA_CORE_RIGID_CONTACT_STATE_H_
