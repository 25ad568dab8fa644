#ifndef KINEMA_CORE_MOTION_INTEGRATE_H_
#define KINEMA_CORE_MOTION_INTEGRATE_H_

#include "absl/functional/function_ref.h"

namespace kinema {

// The integral of a function that is smooth but for a few kinks and steps, by
// adaptive Simpson quadrature. Its work is bounded, and it allocates nothing.
double Integrate(absl::FunctionRef<double(double)> function, double from,
                 double to);

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_INTEGRATE_H_
