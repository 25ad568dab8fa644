#ifndef KINEMA_CORE_GEOMETRY_NOISE_H_
#define KINEMA_CORE_GEOMETRY_NOISE_H_

#include <cstdint>

#include "core/base/math.h"

namespace kinema {

// Smooth and random, from about -1 to 1, with features a unit across. Perlin,
// "Improving Noise", 2002.
float Noise(Vec3 point, uint32_t seed);

}  // namespace kinema

#endif  // KINEMA_CORE_GEOMETRY_NOISE_H_
