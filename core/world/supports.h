#ifndef KINEMA_CORE_WORLD_SUPPORTS_H_
#define KINEMA_CORE_WORLD_SUPPORTS_H_

#include <span>
#include <vector>

#include "core/base/math.h"
#include "core/world/bodies.h"

namespace kinema {

// Where something that does not yield keeps a rigid body from moving one way,
// in world space. A solver that pushes bodies needs these, or a heavy thing
// would press a light one through the floor.
struct Support {
  BodyAddress body;
  Vec3 point;
  // The way that it pushes the body.
  Vec3 normal;
  // How far the body may move before it does.
  float gap = 0;
  float friction = 0;
  // The forces with which it pushed and rubbed the body in the last step.
  float force = 0;
  Vec3 friction_force;
  // Whether it also pulls, as a joint does.
  bool pulls = false;
  // Whether it stops turning about the normal, and not moving along it.
  bool turning = false;
};

// The supports of all bodies, as the rigid solver has left them.
class SupportIndex {
 public:
  void Gather(const Model& model, const State& state);
  std::span<const Support> Of(BodyAddress body) const;

 private:
  std::vector<Support> supports_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_WORLD_SUPPORTS_H_
