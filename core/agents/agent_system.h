#ifndef KINEMA_CORE_AGENTS_AGENT_SYSTEM_H_
#define KINEMA_CORE_AGENTS_AGENT_SYSTEM_H_

#include <memory>

#include "core/world/system.h"

namespace kinema::agents {

// Each substep finds what every agent wants, then how it steers, then what its
// body does.
std::unique_ptr<System> MakeSystem(const Model& model);

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_AGENT_SYSTEM_H_
