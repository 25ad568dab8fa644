#ifndef KINEMA_CORE_FLUID_SPH_VISCOSITY_H_
#define KINEMA_CORE_FLUID_SPH_VISCOSITY_H_

#include <vector>

#include "core/fluid/sph/sph_work.h"

namespace kinema::fluid {

// Pairs resist only changes in their distance, which keeps angular momentum.
// Weiler et al., "A Physically Consistent Implicit Viscosity Solver for SPH
// Fluids", 2018.
class Viscosity {
 public:
  // Whether one explicit step over the substep would overshoot.
  static bool IsStiff(const SphWork& work);

  // Returns the greatest speed at which a particle closed on a neighbour or a
  // wall, in m/s.
  float Apply(const SphWork& work);

 private:
  void Prepare(const SphWork& work);
  // Sets `forces_` from rows of velocities.
  float FindForces(const SphWork& work, const BulkArray<Quad>& velocities);
  void SolveImplicitly(const SphWork& work);
  void DragWalls(const SphWork& work) const;
  float DragOf(const SphWork& work, const Touch& touch) const;

  // Places, with the resistance to a unit of speed over the substep.
  BulkArray<Quad> points_;
  // The last lane of a pull is the drag of the walls, and the rest that times
  // their velocity.
  BulkArray<Quad> pulls_;
  BulkArray<Quad> forces_, residuals_, directions_;
  std::vector<float> sums_, closing_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_SPH_VISCOSITY_H_
