#ifndef KINEMA_CORE_FLUID_HYBRID_PROJECTION_H_
#define KINEMA_CORE_FLUID_HYBRID_PROJECTION_H_

#include "core/fluid/grid/poisson.h"
#include "core/fluid/hybrid/bearings.h"

namespace kinema::fluid {

// The pressure in the cells that are more than half full, with zero where the
// surface crosses between centres (Gibou et al., 2002).
class LiquidProjection {
 public:
  // Sets the grid's shares.
  void Prepare(const HybridWork& work);

  // Adds to the grid's pressures, and pushes walls.
  void Project(const HybridWork& work);

  // Sets the grid's shifts, which keep the liquid's volume. Kugelstadt et al.,
  // "Implicit Density Projection for Volume Conserving Liquids", 2019.
  void EvenOut(const HybridWork& work);

 private:
  void FillMatrix(const HybridWork& work);
  void Solve(const HybridWork& work);
  bool LetGo(const HybridWork& work);
  void SubtractGradient(const HybridWork& work, FaceField& from) const;

  PoissonSolver solver_;
  Bearings bearings_;
  // How much a unit of pressure moves each face.
  FaceField mobilities_;
  Field solution_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_HYBRID_PROJECTION_H_
