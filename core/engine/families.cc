#include "core/engine/families.h"

#include "core/agents/agent_system.h"
#include "core/animation/animation_system.h"
#include "core/deform/deformed.h"
#include "core/fluid/cloud/cloud.h"
#include "core/fluid/gas/gas_system.h"
#include "core/fluid/liquid/liquid_system.h"
#include "core/fluid/water/water_system.h"
#include "core/nature/sway.h"
#include "core/particles/particle_system.h"
#include "core/rigid/rigid_system.h"
#include "core/soft/soft_system.h"

namespace kinema {

std::vector<std::unique_ptr<System>> MakeSystems(const Model& model) {
  std::vector<std::unique_ptr<System>> systems;
  systems.push_back(MakeAnimationSystem(model));
  systems.push_back(nature::MakeSystem(model));
  // It deforms what those two have posed.
  systems.push_back(deform::MakeSystem(model));
  systems.push_back(MakeRigidSystem(model));
  systems.push_back(agents::MakeSystem(model));
  systems.push_back(MakeParticleSystem(model));
  // It moves bodies, after which the colliders are out of date.
  systems.push_back(soft::MakeSystem(model));
  // These meet what bends as it has just moved.
  systems.push_back(fluid::MakeLiquidSystem(model));
  systems.push_back(fluid::MakeWaterSystem(model));
  systems.push_back(fluid::MakeCloudSystem(model));
  // All the others have read its flow by then.
  systems.push_back(fluid::MakeGasSystem(model));
  return systems;
}

}  // namespace kinema
