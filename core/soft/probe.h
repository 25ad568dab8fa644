// The planes that keep a moving point out of one collider.

#ifndef KINEMA_CORE_SOFT_PROBE_H_
#define KINEMA_CORE_SOFT_PROBE_H_

#include <vector>

#include "core/base/transform.h"
#include "core/world/colliders.h"
#include "core/world/loose_body.h"

namespace kinema::soft {

// A collider during one round.
struct Stance {
  const Collider* collider = nullptr;
  LooseBody* body = nullptr;
  Affine from, to, from_inverse, to_inverse;
  // Collider::spin over the round.
  Vec3 spin;
  // The shares of the step that are left as the round starts and ends, for a
  // surface that deforms.
  float left_at_start = 0, left_at_end = 0;
  // The most that a metre can be in the shape's units.
  float units = 1;
  // Whether its triangles have an inside.
  bool solid = false;
};

// A plane that touches a collider and cuts no convex part of it. In world
// space.
struct Tangent {
  const Stance* stance = nullptr;
  // Where it touches as the round begins, and how far that spot then moves.
  Vec3 point, travel;
  Vec3 normal;
  // From the point to the plane, at the round's two ends.
  float start_gap = 0, end_gap = 0;
};

struct Probe {
  // The path over the round.
  Vec3 from, to;
  float radius = 0;
  // What stays farther than this from the ball is of no interest.
  float margin = 0;
};

// Adds the plane at which the ball would meet each part, or come nearest to it.
void FindTangents(const Stance& stance, const Probe& probe,
                  std::vector<Tangent>& tangents);

}  // namespace kinema::soft

#endif  // KINEMA_CORE_SOFT_PROBE_H_
