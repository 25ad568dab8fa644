#include "core/animation/animation_system.h"

namespace kinema {

std::unique_ptr<System> MakeAnimationSystem(const Model& /*model*/) {
  return std::make_unique<System>();
}

}  // namespace kinema
