#ifndef KINEMA_CORE_WORLD_LOOK_H_
#define KINEMA_CORE_WORLD_LOOK_H_

#include <optional>

#include "core/base/arena.h"
#include "core/world/frame.h"
#include "core/world/model.h"
#include "core/world/state.h"
#include "core/world/system.h"

namespace kinema {

// A node's drawables and signals. Looking writes nothing but `arena`.
NodeFrame LookAtNode(const Model& model, const State& state, int node,
                     const LookOptions& options, Arena& arena);

// The placements of a node's copies, if it has any.
std::optional<Instances> LookAtCopies(const NodeView& view, Arena& arena);

}  // namespace kinema

#endif  // KINEMA_CORE_WORLD_LOOK_H_
