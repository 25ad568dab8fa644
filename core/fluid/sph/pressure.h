// The pressures that keep particles from crowding. They are in units of
// density times (spacing / substep) squared, and never pull.

#ifndef KINEMA_CORE_FLUID_SPH_PRESSURE_H_
#define KINEMA_CORE_FLUID_SPH_PRESSURE_H_

#include <span>
#include <vector>

#include "core/fluid/sph/sph_work.h"

namespace kinema::fluid {

// Rigid bodies answer within each iteration, so a light one floats as calmly as
// a heavy one.
class PressureSolver {
 public:
  struct Goal {
    // Of the mean error in density.
    float tolerance = 0;
    int least_iterations = 1;
  };

  // Adds the walls to the densities, and gives touches their slopes.
  void Prepare(const SphWork& work);

  // As shares of that at rest.
  std::span<const float> densities() const { return densities_; }

  // What the velocities would add to each density over the substep.
  void FindCrowding(const SphWork& work, std::span<float> growth);

  // One Jacobi step from no pressure.
  void Guess(const SphWork& work, std::span<const float> excess,
             std::span<float> pressures) const;

  // Improves `pressures` until they take away the positive `excess`, and
  // applies them. Returns the iterations.
  int Solve(const SphWork& work, std::span<const float> excess, Goal goal,
            std::span<float> pressures);

  // Adds what `pressures` would do to the particles' velocities, times `share`.
  void Preview(const SphWork& work, std::span<const float> pressures,
               float share);

 private:
  struct Sums {
    float error = 0, progress = 0;
  };
  // A touch with a rigid body.
  struct Coupling {
    uint32_t particle = 0, body = 0;
    // What a unit of pressure does to the body, in its own units.
    Nudge wrench;
  };

  void AddWalls(const SphWork& work, size_t i);
  void PrepareCouplings(const SphWork& work);
  void SetRows(const SphWork& work, std::span<const float> pressures);
  void FindMoves(const SphWork& work);
  void FindRelief(const SphWork& work);
  Sums FindSteps(const SphWork& work, std::span<const float> excess);
  void Apply(const SphWork& work);

  // The growth in a particle's density if each moves by its row of `moves_`.
  float GrowthOf(const Pool& pool, size_t i, Quad neighbors_sum) const {
    return quad::Sum(gradients_[i] * moves_[i] +
                     pool.places[i] * neighbors_sum) -
           neighbors_sum[3];
  }

  std::vector<float> densities_;
  // The last lane is how much a unit of pressure lowers the density.
  BulkArray<Quad> gradients_;
  // (pressure times place, pressure), and (move, move . place).
  BulkArray<Quad> rows_, moves_;
  // What bodies' giving way takes from each density.
  std::vector<float> relief_;
  // The Jacobi steps, and where the last ones led before momentum.
  std::vector<float> steps_, last_plain_;
  std::vector<Sums> sums_;
  std::vector<Coupling> couplings_;
  std::vector<Nudge> answers_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_SPH_PRESSURE_H_
