#ifndef KINEMA_CORE_MOTION_GIMBAL_LOCK_H_
#define KINEMA_CORE_MOTION_GIMBAL_LOCK_H_

#include <cstddef>
#include <optional>

#include "core/motion/angle_form.h"
#include "core/motion/keys.h"

namespace kinema {

// The middle angle is near gimbal lock within this many degrees.
inline constexpr double kNearGimbalLock = 10;

// The first span in which three keyed angles come near gimbal lock. There is
// none if only one angle ever changes, as that is a plain spin.
std::optional<size_t> FindGimbalLock(const Keys& degrees,
                                     const AngleForm& form);

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_GIMBAL_LOCK_H_
