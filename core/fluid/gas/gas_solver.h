#ifndef KINEMA_CORE_FLUID_GAS_GAS_SOLVER_H_
#define KINEMA_CORE_FLUID_GAS_GAS_SOLVER_H_

#include <memory>
#include <optional>
#include <vector>

#include "core/fluid/gas/feeding.h"
#include "core/fluid/gas/gas.h"
#include "core/fluid/gas/stirring.h"
#include "core/fluid/grid/advection.h"
#include "core/fluid/grid/diffusion.h"
#include "core/fluid/grid/obstacles.h"

namespace kinema::fluid {

// Stam, "Stable Fluids", 1999, on a staggered grid. Half of the last pressure
// acts before advection and half after, so the projection has little to take
// out and eddies keep their energy. It holds only Scratch.
class GasSolver {
 public:
  GasSolver(const Model& model, int node);

  // Returns whether the gas stays finite.
  bool Step(const Interval& interval, Crew& crew, State& state);

 private:
  // All that the obstacles and the matrix were made from.
  struct Placed {
    friend bool operator==(const Placed&, const Placed&) = default;

    Shape shape;
    Affine pose, velocity;
    // Keeps `shape.surface` alive, so that no other takes its address.
    std::shared_ptr<const Surface> surface;
  };

  void FeelWind(GasWork& work, Vec3 wind) const;
  float FastestSpeed(const GasWork& work) const;
  void PlaceObstacles(const GasWork& work);
  void HoldClosedFaces(const GasWork& work, FaceField& velocities) const;
  void Accelerate(const GasWork& work, const FaceField& accelerations,
                  const FaceField& from, FaceField& to) const;
  void FillVelocityGhosts(const GasWork& work, FaceField& velocities) const;
  void Advect(const GasWork& work);
  void Diffuse(const GasWork& work);
  void Project(const GasWork& work, float speed);

  const Model& model_;
  int node_;
  const Gas& gas_;
  Forces forces_;
  Feeding feeding_;
  Stirring stirring_;
  Surroundings around_;
  Obstacles obstacles_;
  std::vector<Placed> placed_;
  std::optional<GridPlacement> placement_;
  // The node's, along its axes.
  Vec3 own_velocity_;
  Advection advection_;
  Diffusion diffusion_;
  PoissonSolver solver_;
  FaceField carried_;
  Field swelling_, correction_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_GAS_GAS_SOLVER_H_
