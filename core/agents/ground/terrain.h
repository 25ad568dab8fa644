// Colliders as one who walks meets them: triangles that are floors or walls.

#ifndef KINEMA_CORE_AGENTS_GROUND_TERRAIN_H_
#define KINEMA_CORE_AGENTS_GROUND_TERRAIN_H_

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/agents/flat.h"
#include "core/geometry/bounding_tree.h"
#include "core/geometry/mesh.h"
#include "core/geometry/surface.h"
#include "core/world/colliders.h"
#include "core/world/system.h"

namespace kinema::agents {

// What is lower than a step is no wall, nor what is above the head.
struct Stature {
  float radius = 0, height = 0, step = 0;

  friend bool operator==(const Stature&, const Stature&) = default;
};

// The nearest point of a convex piece of wall, seen from above.
struct NearWall {
  // Away from the wall.
  Flat normal;
  float distance = 0;
  // Along the normal.
  float speed = 0;
  // Whether routes know of it.
  bool still = false;
  // Whether it is the outside of a solid that faces away.
  bool from_within = false;
  std::array<Flat, 5> corners;
  int count = 0;
};
using NearWalls = absl::InlinedVector<NearWall, 16>;

class Facets {
 public:
  explicit Facets(bool still) : still_(still) {}

  // `seconds` is the length of their step.
  void Set(std::span<const Collider* const> colliders, float seconds);

  bool has_walls() const { return !walls_.facets.empty(); }
  // Of those that are not planes and rise above `level`.
  Bounds BoundsAbove(float level, bool floors_too) const;

  // Calls `visit(height)` for each floor over or under a point.
  template <typename Visit>
  void ForEachFloor(Flat point, const Visit& visit) const {
    floors_.tree.ForEachOverlap(
        {point.At(-kInfinity), point.At(kInfinity)}, [&](uint32_t i) {
          if (const auto height = floors_.facets[i].HeightAt(point))
            visit(*height);
        });
  }
  bool IsInSolid(Vec3 point) const;
  // In no order.
  void AddWallsNear(Vec3 feet, const Stature& stature, float range,
                    NearWalls& walls) const;

 private:
  struct Facet {
    // Of a point on an edge, exactly one of the two facets has it.
    std::optional<float> HeightAt(Flat point) const;

    std::array<Vec3, 3> corners;
    Vec3 normal;
    Flat velocity;
    bool solid = false, endless = false;
  };
  struct Kind {
    std::vector<Facet> facets;
    BoundingTree tree;
  };

  void Add(const Collider& collider, float seconds);
  void AddMesh(const Mesh& mesh, const Affine& placement,
               const Collider& collider, bool solid, float seconds);

  bool still_;
  Kind floors_, walls_;
  // The last primitive, which copies repeat.
  std::optional<Shape> last_shape_;
  Mesh last_mesh_;
};

class Terrain {
 public:
  explicit Terrain(const Model& model);

  // Of what moves, it takes only what is within `reach`. Returns whether what
  // is still has changed.
  bool Update(const Interval& interval, const Bounds& reach);

  const Facets& still() const { return still_; }
  bool is_empty() const { return kept_.empty() && moving_list_.empty(); }
  bool has_walls() const { return still_.has_walls() || moving_.has_walls(); }
  // Whether tracks or other nodes may move it.
  bool IsLively(int node) const { return liveliness_[node] != 0; }

  // The highest that is no higher than `point`. `level` is a floor that no
  // collider makes.
  std::optional<float> FloorUnder(Vec3 point, std::optional<float> level) const;
  bool IsInSolid(Vec3 point) const {
    return still_.IsInSolid(point) || moving_.IsInSolid(point);
  }
  // Nearest first, without those that nearer ones hide.
  void FindWalls(Vec3 feet, const Stature& stature, float range,
                 NearWalls& walls) const;
  // For one who is in a solid. Zero if no side is near.
  Flat WayOut(Vec3 feet, const Stature& stature) const;

 private:
  // 1 for a lively node, and 2 for one that rides on something simulated.
  std::vector<uint8_t> liveliness_;
  std::vector<Collider> kept_;
  // An edit may replace one, and the next must not be taken for it by its
  // address.
  std::vector<std::shared_ptr<const Surface>> kept_surfaces_;
  std::vector<const Collider*> still_list_, moving_list_;
  Facets still_{true}, moving_{false};
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_GROUND_TERRAIN_H_
