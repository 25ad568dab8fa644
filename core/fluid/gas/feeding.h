#ifndef KINEMA_CORE_FLUID_GAS_FEEDING_H_
#define KINEMA_CORE_FLUID_GAS_FEEDING_H_

#include <utility>
#include <vector>

#include "core/fluid/gas/gas.h"
#include "core/fluid/region.h"

namespace kinema::fluid {

// What a Model's sources and sinks do to a gas.
class Feeding {
 public:
  explicit Feeding(const Model& model);

  // The fastest that any source blows.
  float Speed(const State& state) const;

  // Adds the flows to `swelling`, in 1/s.
  void Apply(const GasWork& work, int node, const State& state,
             Field& swelling);

 private:
  struct Covered {
    ptrdiff_t index = 0;
    Vec3 point;
    float share = 0;
  };

  // The cells, or the faces across an axis, that a region holds.
  void Cover(const GasWork& work, const Region& region, int axis);
  void Swell(const GasWork& work, float flow, Field& swelling) const;
  void Feed(const GasWork& work, int source, const Region& region,
            const State& state, Field& swelling);

  const Model& model_;
  std::vector<int> sources_;
  Drains sinks_;
  std::vector<Drain> drains_;
  std::vector<Covered> covered_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_GAS_FEEDING_H_
