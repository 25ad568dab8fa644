// Rays against a distance field. Hart, "Sphere Tracing", 1996.

#ifndef KINEMA_CORE_COLLISION_SPHERE_TRACING_H_
#define KINEMA_CORE_COLLISION_SPHERE_TRACING_H_

#include <optional>

#include "core/collision/ray_cast.h"
#include "core/geometry/distance_field.h"

namespace kinema {

// As CastRay, in the space of a field that is stretched by `scale`.
std::optional<SurfaceHit> TraceSpheres(const DistanceField& field, Vec3 scale,
                                       const Ray& ray, float reach,
                                       Effort& effort);

}  // namespace kinema

#endif  // KINEMA_CORE_COLLISION_SPHERE_TRACING_H_
