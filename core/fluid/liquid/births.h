// Where a liquid's particles come from.

#ifndef KINEMA_CORE_FLUID_LIQUID_BIRTHS_H_
#define KINEMA_CORE_FLUID_LIQUID_BIRTHS_H_

#include <cstddef>

#include "core/fluid/liquid/pool.h"
#include "core/fluid/walls/wall_search.h"

namespace kinema::fluid {

// Fills a new node's shape, but for what solids and `others` have taken.
absl::Status FillShape(const Model& model, int node, const Surroundings& around,
                       std::span<const Vec3> others, State& state);

// Adds the layers that flow through a portion's shape over the substep that
// `around` has begun. The node moves from `start_pose` over the step, of which
// `share` has passed.
void PourLayers(const Model& model, size_t portion, const Affine& start_pose,
                float share, const Surroundings& around, Pool& pool,
                State& state);

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_LIQUID_BIRTHS_H_
