// Boxes in registers, with their axes in world space.

#ifndef KINEMA_CORE_COLLISION_TURNED_BOX_H_
#define KINEMA_CORE_COLLISION_TURNED_BOX_H_

#include "core/base/quad.h"

namespace kinema::quad {

struct TurnedBox {
  TurnedBox(const Vec3& half_size, const Quat& rotation)
      : half(Load(half_size)),
        axes(MatrixOf(rotation)),
        inverse(Transposed(axes)) {}

  Quad ToLocal(Quad v) const { return Times(inverse, v); }
  Quad ToWorld(Quad v) const { return Times(axes, v); }
  Quad Clamp(Quad local) const { return Max(-half, Min(local, half)); }
  float ReachAlong(Quad direction) const {
    return Sum(Abs(ToLocal(direction)) * half);
  }
  // The outward normal along an axis, on the side where a local point is.
  Vec3 FaceToward(Quad local, int axis) const {
    return Store(TimesSign(axes[axis], All(local[axis])));
  }

  Quad half;
  Matrix axes, inverse;
};

// How two boxes are turned to each other.
struct BoxFrames {
  BoxFrames(const TurnedBox& a, const TurnedBox& b)
      : edges{a.ToLocal(b.axes[0]), a.ToLocal(b.axes[1]), a.ToLocal(b.axes[2])},
        first_reach(a.half + Times(Abs(edges), b.half)),
        second_reach(b.half + Times(Transposed(Abs(edges)), a.half)) {}

  // The second's axes in the space of the first.
  Matrix edges;
  // How far apart their centres are when they touch, along the axes of each.
  Quad first_reach, second_reach;
};

}  // namespace kinema::quad

#endif  // KINEMA_CORE_COLLISION_TURNED_BOX_H_
