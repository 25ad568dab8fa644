#include "core/particles/particle_system.h"

namespace kinema {

std::unique_ptr<System> MakeParticleSystem(const Model& /*model*/) {
  return std::make_unique<System>();
}

}  // namespace kinema
