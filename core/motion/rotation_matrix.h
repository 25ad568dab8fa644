#ifndef KINEMA_CORE_MOTION_ROTATION_MATRIX_H_
#define KINEMA_CORE_MOTION_ROTATION_MATRIX_H_

#include <array>

#include "core/motion/numbers.h"

namespace kinema {

// A 3 by 3 matrix that turns column vectors.
using MatrixRows = std::array<Numbers, 3>;

// Quadratic in the quaternion, so one that is not a unit also scales.
MatrixRows ToMatrix(const Numbers& quaternion);

double Determinant(const MatrixRows& rows);

// The unit quaternion whose matrix is nearest by least squares.
Numbers NearestRotation(const MatrixRows& rows);

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_ROTATION_MATRIX_H_
