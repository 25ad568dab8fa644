#ifndef KINEMA_CORE_FLUID_HYBRID_MOMENTUM_LEDGER_H_
#define KINEMA_CORE_FLUID_HYBRID_MOMENTUM_LEDGER_H_

#include <vector>

#include "core/fluid/hybrid/hybrid_work.h"

namespace kinema::fluid {

// A face's mass is not the whole cell that the pressure takes it for, and dry
// faces follow wet ones with nothing to push on, so the grid makes and loses
// momentum. Where only free bodies hold the liquid, that would drive them
// along. This takes it back from all alike.
class MomentumLedger {
 public:
  // Before anything is pushed, and once the grid has its new velocities.
  void Open(const HybridWork& work);
  void Close(const HybridWork& work, bool viscous);

 private:
  std::vector<Vec3> strides_;
  std::vector<PushedBody*> wetted_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_HYBRID_MOMENTUM_LEDGER_H_
