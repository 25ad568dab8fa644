// For a solver that keeps a shape longer than the Model that it came from.

#ifndef KINEMA_CORE_GEOMETRY_SURFACE_OWNER_H_
#define KINEMA_CORE_GEOMETRY_SURFACE_OWNER_H_

#include <memory>

#include "core/geometry/shape.h"
#include "core/geometry/surface.h"

namespace kinema {

// Null for a primitive.
inline std::shared_ptr<const Surface> OwnerOfSurface(const Shape& shape) {
  return shape.is_primitive() ? nullptr
                              : shape.surface->weak_from_this().lock();
}

}  // namespace kinema

#endif  // KINEMA_CORE_GEOMETRY_SURFACE_OWNER_H_
