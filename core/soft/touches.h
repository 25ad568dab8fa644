// One node's contacts with colliders that the point kernel cannot solve: those
// on loose bodies, and those of faces. They are solved in turn.

#ifndef KINEMA_CORE_SOFT_TOUCHES_H_
#define KINEMA_CORE_SOFT_TOUCHES_H_

#include <array>
#include <span>
#include <vector>

#include "core/soft/points.h"
#include "core/soft/structure.h"
#include "core/soft/timing.h"
#include "core/world/loose_body.h"

namespace kinema::soft {

inline Vec3 Blend(const std::array<Vec3, 3>& corners, Vec3 weights) {
  return corners[0] * weights.x + corners[1] * weights.y +
         corners[2] * weights.z;
}

// Of a point, or of a spot between two or three. As in PlaneRows.
struct Touch {
  Triangle points = {};
  Vec3 weights = {1, 0, 0};
  Vec3 normal, glide;
  float level = 0, rise = 0, friction = 0;
  LooseBody* body = nullptr;
  Vec3 arm;
  LooseBody::Yield yield;
  // In the substep at hand.
  float press = 0;
};
class Touches {
 public:
  explicit Touches(Points& points) : points_(points) {}

  bool empty() const { return all_.empty(); }
  void Clear() { all_.clear(); }
  void Add(std::span<const Touch> more) {
    all_.insert(all_.end(), more.begin(), more.end());
  }

  // Once those of the round are added. The velocity is of the fixed points.
  void BeginRound(Vec3 pin_velocity);
  void Solve(float h, float seconds_in_round);
  // The acceleration that loose bodies may press a point with in the next step,
  // given that of the one that has just taken `seconds`.
  float NextLoad(float last, float seconds);

 private:
  Vec3 ShiftOf(const Touch& touch) const;
  // How far each of its points moves for a unit push.
  Vec3 YieldsOf(const Touch& touch) const;
  void Press(float h, float seconds_in_round, Touch& touch);
  void Rub(float h, const Touch& touch);

  Points& points_;
  std::vector<Touch> all_;
  Vec3 pin_velocity_;
  // The greatest in the step at hand.
  float felt_load_ = 0, foreseen_load_ = 0;
};

}  // namespace kinema::soft

#endif  // KINEMA_CORE_SOFT_TOUCHES_H_
