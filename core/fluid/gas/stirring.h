#ifndef KINEMA_CORE_FLUID_GAS_STIRRING_H_
#define KINEMA_CORE_FLUID_GAS_STIRRING_H_

#include "core/fluid/gas/gas.h"
#include "core/world/force_fields.h"

namespace kinema::fluid {

// The accelerations of a gas, at the centres of its cells.
class Stirring {
 public:
  // `forces` has no flows among it.
  const FaceField& Find(const GasWork& work, const Forces& forces);

 private:
  void Confine(const GasWork& work);
  void AddLift(const GasWork& work, const Forces& forces);
  void AddFields(const GasWork& work, const Forces& forces);

  FaceField accelerations_;
  Field swirl_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_GAS_STIRRING_H_
