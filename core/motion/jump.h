#ifndef KINEMA_CORE_MOTION_JUMP_H_
#define KINEMA_CORE_MOTION_JUMP_H_

#include "absl/functional/function_ref.h"
#include "core/motion/numbers.h"

namespace kinema {

// Whether most of a value's change between two times comes in one instant. Of
// rotations, a quaternion and its negative count as the same. A value that is
// known to change only in `steps` needs no search.
bool JumpsBetween(absl::FunctionRef<Numbers(double)> value_at, double from,
                  double to, bool rotations, bool steps = false);

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_JUMP_H_
