#ifndef KINEMA_CORE_GEOMETRY_WELD_H_
#define KINEMA_CORE_GEOMETRY_WELD_H_

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/math.h"

namespace kinema {

// For each vertex, one vertex that stands for all at its position.
std::vector<uint32_t> Weld(std::span<const Vec3> positions);

}  // namespace kinema

#endif  // KINEMA_CORE_GEOMETRY_WELD_H_
