#ifndef KINEMA_CORE_FLUID_CLOUD_DENSITIES_H_
#define KINEMA_CORE_FLUID_CLOUD_DENSITIES_H_

#include <span>

#include "core/fluid/cloud/cloud.h"

namespace kinema::fluid {

// From 0 to 1 for each cell, along X first.
void SampleCloud(const Cloud& cloud, const NodeView& view,
                 std::span<float> density);

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_CLOUD_DENSITIES_H_
