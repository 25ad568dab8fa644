#ifndef KINEMA_CORE_FLUID_GRID_ADVECTION_H_
#define KINEMA_CORE_FLUID_GRID_ADVECTION_H_

#include "core/fluid/grid/field.h"

namespace kinema::fluid {

struct Current {
  const GridLayout& layout;
  const FaceField& velocities;
  // 0 on faces that nothing crosses, and otherwise 1.
  const FaceField& openings;
  // The substep over a cell's width.
  float scale = 0;
};

// Second order, and never beyond the values that it came from. Selle et al.,
// "An Unconditionally Stable MacCormack Method", 2008.
class Advection {
 public:
  // `values` lie on the faces across `axis`, or at kCenters. Their ghosts must
  // be filled in, and are spoilt.
  void Carry(const Current& current, int axis, Crew& crew, Field& values);

 private:
  Field carried_, least_, greatest_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_GRID_ADVECTION_H_
