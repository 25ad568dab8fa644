#ifndef KINEMA_CORE_PARTICLES_INTEGRATOR_H_
#define KINEMA_CORE_PARTICLES_INTEGRATOR_H_

#include <cstdint>

namespace kinema {

enum class Integrator : uint8_t {
  kExponential,
  kExplicitEuler,
  kAverageVelocity,
  kSemiImplicit,
  kRk4
};

}  // namespace kinema

#endif  // KINEMA_CORE_PARTICLES_INTEGRATOR_H_
