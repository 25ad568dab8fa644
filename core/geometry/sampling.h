// Random points spread evenly in or on a shape.

#ifndef KINEMA_CORE_GEOMETRY_SAMPLING_H_
#define KINEMA_CORE_GEOMETRY_SAMPLING_H_

#include <vector>

#include "core/base/math.h"
#include "core/base/random.h"
#include "core/geometry/shape.h"
#include "core/geometry/surface.h"

namespace kinema {

struct ShapeSample {
  Vec3 point;
  // The surface's normal; within a volume, the way out.
  Vec3 outward;
};

class ShapeSampler {
 public:
  // `surface` is that of the shapes to be sampled, or null for primitives. A
  // mesh sampled by volume must be closed. Planes cannot be sampled.
  ShapeSampler(const Surface* surface, bool by_volume);

  ShapeSample Sample(const Shape& shape, Random& random) const;

 private:
  ShapeSample OnElements(const Surface& surface, Random& random) const;

  bool by_volume_;
  // The area, or the length, of the elements up to and including each.
  std::vector<double> running_size_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_GEOMETRY_SAMPLING_H_
