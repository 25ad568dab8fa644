// A solid given by a function of space.

#ifndef KINEMA_CORE_GEOMETRY_DISTANCE_FIELD_H_
#define KINEMA_CORE_GEOMETRY_DISTANCE_FIELD_H_

#include "core/base/math.h"
#include "core/base/transform.h"

namespace kinema {

class DistanceField {
 public:
  virtual ~DistanceField() = default;

  // Negative inside, and not much more in size than the way to the surface.
  virtual float At(Vec3 point) const = 0;
  // Round all that is inside.
  virtual Bounds bounds() const = 0;

  // Outward, by differences over `step` each way.
  Vec3 NormalAt(Vec3 point, float step) const {
    Vec3 slope;
    for (int axis = 0; axis < 3; ++axis)
      slope[axis] = At(point + Vec3::Axis(axis) * step) -
                    At(point - Vec3::Axis(axis) * step);
    return Normalized(slope);
  }
};

}  // namespace kinema

#endif  // KINEMA_CORE_GEOMETRY_DISTANCE_FIELD_H_
