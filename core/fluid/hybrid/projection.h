#ifndef KINEMA_CORE_FLUID_HYBRID_PROJECTION_H_
#define KINEMA_CORE_FLUID_HYBRID_PROJECTION_H_

#include <cstdint>
#include <vector>

#include "core/fluid/grid/obstacles.h"
#include "core/fluid/grid/poisson.h"
#include "core/fluid/hybrid/transfer.h"

namespace kinema::fluid {

// The pressure in the cells that are more than half full, with zero where the
// surface crosses between centres (Gibou et al., 2002) and rigid bodies in the
// same system (Batty, Bertails and Bridson, 2007).
class LiquidProjection {
 public:
  struct Work {
    LiquidGrid& grid;
    Pool& pool;
    const Obstacles& obstacles;
    Surroundings& around;
    Crew& crew;
  };

  void Prepare(const Work& work);
  bool IsLiquid(ptrdiff_t cell) const { return shares_[cell] > 0.5F; }

  // Adds to the grid's pressures, and pushes walls.
  void Project(const Work& work);

  // Sets the grid's shifts, which keep the liquid's volume. Kugelstadt et al.,
  // "Implicit Density Projection for Volume Conserving Liquids", 2019.
  void EvenOut(const Work& work);

 private:
  // A closed face of a liquid cell, whose wall gives way.
  struct Bearing {
    ptrdiff_t cell = 0;
    // From the cell to the wall.
    Vec3 way;
    WallContact contact;
  };

  void FillMatrix(const Work& work);
  void FindBearings(const Work& work);
  void Strike(const Work& work) const;
  void SetWallVelocities(const Work& work) const;
  void AddBodies(const Work& work, const Field& pressures, Field& product);
  void Seep(const Work& work);
  void SubtractGradient(const Work& work, FaceField& from) const;

  PoissonSolver solver_;
  // Of each cell's room, how much is filled.
  Field shares_;
  // How much a unit of pressure moves each face.
  FaceField mobilities_;
  Field solution_;
  std::vector<Bearing> bearings_;
  std::vector<uint8_t> floors_;
  std::vector<Nudge> answers_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_HYBRID_PROJECTION_H_
