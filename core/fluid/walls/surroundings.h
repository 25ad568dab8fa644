// All that is solid around a fluid, substep by substep, in world space.

#ifndef KINEMA_CORE_FLUID_WALLS_SURROUNDINGS_H_
#define KINEMA_CORE_FLUID_WALLS_SURROUNDINGS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "core/fluid/walls/pushed_body.h"
#include "core/fluid/walls/sheet.h"
#include "core/geometry/bounding_tree.h"
#include "core/world/colliders.h"

namespace kinema::fluid {

// A collider or a sheet, as a substep begins.
struct Wall {
  bool yields() const { return body != nullptr || sheet != nullptr; }

  // One of these two.
  const Collider* collider = nullptr;
  Sheet* sheet = nullptr;
  // Null unless pushes move it.
  PushedBody* body = nullptr;

  Affine pose, inverse;
  // From a point of the shape to its velocity, and that without the body's.
  Affine velocity, own_velocity;
  // No point of it is faster.
  float speed = 0;
  // The most that a metre can be in the shape's units.
  float units = 1;
  // From 0 if a viscous fluid slips along it to 1 if that sticks.
  float grip = 0;
  // False for what is hollow or only a skin.
  bool has_inside = false;
};

struct WallContact {
  static constexpr uint32_t kNoTriangle = UINT32_MAX;

  const Wall* wall = nullptr;
  // Of the wall, or of one of its parts.
  uint32_t part = 0, triangle = kNoTriangle;
  Vec3 spot;
  // Toward the fluid.
  Vec3 normal;
  // Negative within a solid.
  float distance = 0;
  // How much of a half-space it adds to those of nearer contacts.
  float share = 1;
};

// The impulse that would stop some fluid, of `mass`, against a wall with no
// give.
struct Blow {
  WallContact contact;
  Vec3 impulse;
  float mass = 0;
};

class Surroundings {
 public:
  // Takes what may enter `reach`. Bodies give way only if there is a `state`.
  void Begin(const Model& model, const Interval& interval, const Bounds& reach,
             const State* state, std::span<Sheet> sheets = {});
  // From one share of the step to another.
  void BeginSubstep(float from, float to);
  void EndSubstep();
  void HandOver(const Model& model, State& state) const;

  std::span<const Wall> walls() const { return walls_; }
  std::span<const PushedBody> bodies() const { return bodies_; }
  // The seconds into the step at which the substep begins, and its length.
  float time() const { return time_; }
  float h() const { return h_; }

  // Calls `visit(wall)` for each that may enter `box` in the substep.
  template <typename Visit>
  void ForEachNear(const Bounds& box, const Visit& visit) const {
    for (size_t i = 0; i < plane_count_; ++i) visit(walls_[i]);
    tree_.ForEachOverlap(box,
                         [&](uint32_t i) { visit(walls_[plane_count_ + i]); });
  }

  Vec3 VelocityOf(const WallContact& contact) const;

  // In a fixed order, and on one thread. Bodies answer at TakePushes.
  void Press(const WallContact& contact, Vec3 impulse) const;
  // A light body takes no more than would bring it to the fluid's speed.
  void Strike(std::span<const Blow> blows) const;
  void TakePushes();

 private:
  void Place(float from, float to, Wall& wall) const;
  void FindVelocity(Wall& wall) const;

  float seconds_ = 0, time_ = 0, h_ = 0;
  // Planes first.
  std::vector<Wall> walls_;
  size_t plane_count_ = 0;
  std::vector<PushedBody> bodies_;
  std::vector<int> body_numbers_;
  SupportIndex supports_;
  std::vector<Bounds> boxes_;
  BoundingTree tree_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_WALLS_SURROUNDINGS_H_
