#ifndef KINEMA_CORE_PARTICLES_PARTICLE_SYSTEM_H_
#define KINEMA_CORE_PARTICLES_PARTICLE_SYSTEM_H_

#include <memory>

#include "core/world/model.h"
#include "core/world/system.h"

namespace kinema {

std::unique_ptr<System> MakeParticleSystem(const Model& model);

}  // namespace kinema

#endif  // KINEMA_CORE_PARTICLES_PARTICLE_SYSTEM_H_
