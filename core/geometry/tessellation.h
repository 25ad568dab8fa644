#ifndef KINEMA_CORE_GEOMETRY_TESSELLATION_H_
#define KINEMA_CORE_GEOMETRY_TESSELLATION_H_

#include "core/geometry/mesh.h"
#include "core/geometry/shape.h"

namespace kinema {

// The surface of a box, sphere, capsule or cylinder. A round one has `sides`
// meridians, which is a multiple of four, and parallels as far apart.
Mesh Tessellate(const Shape& shape, int sides);

}  // namespace kinema

#endif  // KINEMA_CORE_GEOMETRY_TESSELLATION_H_
