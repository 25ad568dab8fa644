// One node's points during a step. Each is kept as a shift from where the step
// found it, since a substep's corrections are too small to add to a position.

#ifndef KINEMA_CORE_SOFT_POINTS_H_
#define KINEMA_CORE_SOFT_POINTS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/crew.h"
#include "core/base/parallel.h"
#include "core/soft/rows.h"

namespace kinema::soft {

struct MotionRows {
  // The shift as the substep began.
  Row3 before;
  Row3 velocity;
  // The acceleration from outside.
  Row3 push;
};

// Keeps `normal . shift` at least `level + rise * t`, with t from the start of
// the round. A lane without a plane is all zeros.
struct PlaneRows {
  Row3 normal;
  Row level, rise;
  // The surface's velocity.
  Row3 glide;
  Row friction;
};

// Keeps `offset + shift - s * travel` within `length`, where s is the share of
// the step that has passed. Kim et al., "Long Range Attachments", 2012.
struct TetherRows {
  // The length in a lane without one. Its square is still a float.
  static constexpr float kEndless = 1e18F;

  Row3 offset;
  Row length;
};

struct Points {
  static constexpr size_t kMostPlanes = 2;
  static constexpr size_t kBlocksInChunk = 16;

  void Load(std::span<const Vec3> positions, std::span<const Vec3> velocities,
            std::span<const float> measures, float density);
  // Returns whether they are finite.
  bool Store(std::span<Vec3> positions, std::span<Vec3> velocities) const;

  size_t block_count() const { return motion.size(); }
  Vec3 Position(size_t i) const { return origins[i].xyz + shifts[i].xyz; }
  Vec3 Before(size_t i) const {
    return motion[i / kWidth].before.Get(i % kWidth);
  }
  void SetBefore(size_t i, Vec3 shift) {
    motion[i / kWidth].before.Set(i % kWidth, shift);
  }
  Vec3 Velocity(size_t i) const {
    return motion[i / kWidth].velocity.Get(i % kWidth);
  }
  void SetVelocity(size_t i, Vec3 velocity) {
    motion[i / kWidth].velocity.Set(i % kWidth, velocity);
  }

  // Changes a move from the start of the round until `seconds` later so that it
  // ends in front of the point's planes.
  Vec3 Clipped(size_t i, Vec3 start, Vec3 move, float seconds) const;

  // Calls `visit(blocks)` for runs that cover them all.
  template <typename Visit>
  void ForBlocks(Crew& crew, const Visit& visit) const {
    crew.For(block_count(), kBlocksInChunk,
             [&](size_t begin, size_t end, int /*member*/) {
               visit(Run{begin, end});
             });
  }

  size_t count = 0;
  // With the mass, and with the inverse mass that constraints see. Both fill
  // whole blocks, with points that cannot move.
  std::vector<PointRow> origins, shifts;
  std::vector<MotionRows> motion;

  // For each block, up to kMostPlanes.
  std::vector<std::vector<PlaneRows>> planes;
  // `tether_count` for each block, which is at most two.
  std::vector<TetherRows> tethers;
  // One for each of those, or none while the pins stand still.
  std::vector<Row3> tether_travels;
  size_t tether_count = 0;
};

}  // namespace kinema::soft

#endif  // KINEMA_CORE_SOFT_POINTS_H_
