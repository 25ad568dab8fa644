// What is solid during one step, as every solver sees it.

#ifndef KINEMA_CORE_WORLD_COLLIDERS_H_
#define KINEMA_CORE_WORLD_COLLIDERS_H_

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "core/base/transform.h"
#include "core/geometry/bounding_tree.h"
#include "core/geometry/shape.h"
#include "core/world/model.h"
#include "core/world/state.h"

namespace kinema {

inline float PairFriction(float a, float b) { return std::sqrt(a * b); }
inline float PairRestitution(float a, float b) { return std::max(a, b); }

// A ball's straight path over the last part of a step.
struct BallPath {
  Vec3 from, to;
  float radius = 0;
  // The share of the step that has passed at `from`.
  float start = 0;
};

struct Contact {
  // How far along the path the ball first touches.
  float fraction = 0;
  // Where its centre is then, lifted just clear.
  Vec3 center;
  // The same spot on the collider, carried to the end of the step.
  Vec3 carried_center;
  // Toward the ball.
  Vec3 normal;
  // From the ball to the tangent plane, at the path's two ends.
  float start_gap = 0, end_gap = 0;
  // How far the surface there moves in the whole step.
  Vec3 surface_motion;
};

// A shape that moves from one pose to another over the step.
struct Collider {
  int node = 0;
  Shape shape;
  bool hollow = false;
  float friction = 0, restitution = 0;
  Affine start, end;
  Affine start_inverse, end_inverse;

  // Nothing is too thin or too fast for this to find.
  std::optional<Contact> Sweep(const BallPath& path) const;
};

// Scratch: it is gathered from the State on both sides of each step.
class Colliders {
 public:
  explicit Colliders(const Model& model);

  void GatherStart(const State& state);
  void GatherEnd(const State& state);

  std::span<const Collider> planes() const { return planes_; }

  // Around all that the others sweep through; empty if there are none.
  Bounds bounds() const { return tree_.bounds(); }

  // Calls `visit(collider)`, in a fixed order, for each that may enter `box`.
  template <typename Visit>
  void ForEachNear(const Bounds& box, const Visit& visit) const {
    for (const Collider& plane : planes_) visit(plane);
    tree_.ForEachOverlap(box, [&](uint32_t index) { visit(bounded_[index]); });
  }

 private:
  template <typename Visit>
  void ForEachSolid(const State& state, const Visit& visit) const;

  const Model& model_;
  std::vector<int> nodes_;
  std::vector<Affine> start_poses_;
  std::vector<Collider> planes_, bounded_;
  std::vector<Bounds> swept_boxes_;
  BoundingTree tree_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_WORLD_COLLIDERS_H_
