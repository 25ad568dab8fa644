// All around the things that bend, during one step.

#ifndef KINEMA_CORE_SOFT_SCENERY_H_
#define KINEMA_CORE_SOFT_SCENERY_H_

#include <span>

#include "core/world/colliders.h"
#include "core/world/force_fields.h"
#include "core/world/loose_body.h"

namespace kinema::soft {

enum class Purpose : uint8_t {
  kStepping,
  // Before a node joins the world, which stands still meanwhile.
  kSettling,
  // The same, without air or a clock.
  kSeekingRest,
};

struct Scenery {
  // Null for a body that does not give way.
  LooseBody* Loose(int body) const {
    return body < 0 || loose.empty() ? nullptr : loose[body];
  }

  const Model& model;
  const Colliders& colliders;
  const ForceFields& fields;
  float seconds = 0;
  Purpose purpose = Purpose::kStepping;
  // For each of Colliders::bodies, null unless the batch at hand moves it.
  // Empty if it moves none.
  std::span<LooseBody* const> loose;
};

}  // namespace kinema::soft

#endif  // KINEMA_CORE_SOFT_SCENERY_H_
