#ifndef KINEMA_CORE_FLUID_HYBRID_BEARINGS_H_
#define KINEMA_CORE_FLUID_HYBRID_BEARINGS_H_

#include <cstdint>
#include <vector>

#include "core/fluid/hybrid/hybrid_work.h"

namespace kinema::fluid {

// The closed faces of liquid cells whose walls give way. Rigid bodies are in
// the pressure's system. Batty, Bertails and Bridson, "A Fast Variational
// Framework for Accurate Solid-Fluid Coupling", 2007.
class Bearings {
 public:
  // Also gives the walls what they take before any pressure.
  void Find(const HybridWork& work);
  // Forgets those whose faces have been opened.
  void DropOpened(const HybridWork& work);

  // Liquid that a body seals in has a pressure, which the body sets.
  void Anchor(Field& anchors) const;
  // Adds the flow out of each cell as bodies give way to `pressures`.
  void AddGiving(const HybridWork& work, const Field& pressures,
                 Field& outflows);
  void Press(const HybridWork& work, const Field& pressures);

 private:
  struct Bearing {
    ptrdiff_t cell = 0;
    // From the cell to the wall.
    Vec3 way;
    const Barrier* barrier = nullptr;
  };

  void Seep(const HybridWork& work, const Field& pressures);

  std::vector<Bearing> bearings_;
  std::vector<Blow> blows_;
  std::vector<Nudge> answers_;
  // For each cell, two bits an axis say which of its faces are fixed walls.
  std::vector<uint8_t> floors_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_HYBRID_BEARINGS_H_
