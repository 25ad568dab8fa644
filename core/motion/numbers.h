#ifndef KINEMA_CORE_MOTION_NUMBERS_H_
#define KINEMA_CORE_MOTION_NUMBERS_H_

#include <array>

namespace kinema {

// The numbers of one property; those beyond its width are zero.
using Numbers = std::array<double, 4>;

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_NUMBERS_H_
