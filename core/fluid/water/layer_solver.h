#ifndef KINEMA_CORE_FLUID_WATER_LAYER_SOLVER_H_
#define KINEMA_CORE_FLUID_WATER_LAYER_SOLVER_H_

#include <array>
#include <span>
#include <vector>

#include "core/base/crew.h"
#include "core/fluid/water/layer.h"

namespace kinema::fluid {

// What a source or a sink does to some vertices throughout a step.
struct Spring {
  std::vector<uint32_t> vertices;
  // In m/s of depth.
  float rise = 0;
  float amplitude = 0, frequency = 0;
  bool drains = false;
};

// Shallow water keeps its volume and its momentum, and wets and dries its bed.
// Stelling and Duinmeijer, "A Staggered Conservative Scheme for Every Froude
// Number in Rapidly Varied Shallow Water Flows", 2003. Ripples are its linear
// part. It holds only Scratch.
class LayerSolver {
 public:
  struct Work {
    const Layer& layer;
    const PropertyValues& values;
    LayerState& state;
    std::span<const Spring> springs;
    float gravity = 0;
    // Of the step's start.
    double time = 0;
    float seconds = 0;
  };

  // Returns whether the water stays finite.
  bool Step(const Work& work, Crew& crew);

 private:
  float LongestSubstep(const Work& work) const;
  void Feed(const Work& work, double time, float h) const;
  void Quicken(const Work& work, float h, Crew& crew);
  void QuickenRipples(const Work& work, float h, Crew& crew);
  void FindFluxes(const Work& work, Crew& crew);
  void Pour(const Work& work, float h, Crew& crew);

  // In m²/s, and the next speeds.
  std::array<std::vector<float>, 2> fluxes_, speeds_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_WATER_LAYER_SOLVER_H_
