#ifndef KINEMA_CORE_FLUID_WATER_FLOATING_H_
#define KINEMA_CORE_FLUID_WATER_FLOATING_H_

#include <list>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "core/fluid/water/hull.h"
#include "core/fluid/water/water.h"
#include "core/world/loose_body.h"

namespace kinema::fluid {

// Buoyancy and drag on the rigid bodies in a water surface. It holds only
// Scratch.
class Floating {
 public:
  // Some water that a collider has pushed aside in a step, or made room for, in
  // the water's space.
  struct Displacement {
    Vec3 center;
    // Half its width, and its volume, which is negative for room.
    float radius = 0, volume = 0;
  };
  struct Bath {
    const Water& water;
    const WaterSurface& surface;
    Isometry frame;
    float density = 0;
    // In world space.
    Vec3 gravity;
  };

  void Float(const Model& model, const Bath& bath, const Interval& interval,
             State& state);

  // By all that moves, as the last call left it.
  std::span<const Displacement> displacements() const { return displacements_; }

 private:
  struct Part {
    const Collider* collider = nullptr;
    const Hull* hull = nullptr;
  };
  class Floater;

  const Hull& HullOf(const Collider& collider);

  // By node and joint.
  std::map<std::pair<int, int>, std::list<Hull>> hulls_;
  std::vector<Part> parts_;
  SupportIndex supports_;
  std::vector<Displacement> displacements_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_WATER_FLOATING_H_
