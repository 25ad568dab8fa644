// Fits a humanoid skeleton in a mesh, and weighs its skin.

#ifndef KINEMA_CORE_FIGURE_BODY_AUTO_RIG_H_
#define KINEMA_CORE_FIGURE_BODY_AUTO_RIG_H_

#include <map>
#include <string>

#include "core/base/status.h"
#include "core/rig/rig.h"

namespace kinema::figure {

// The model stands along +Y, faces +Z, and holds its arms clear of its sides.
// Joints start from the usual proportions and go to the middles of the limbs,
// but for those that are `given`. Any skeleton that it had is dropped.
absl::StatusOr<Rig> AutoRig(const Rig& model,
                            const std::map<std::string, Vec3>& given,
                            int cells);

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_BODY_AUTO_RIG_H_
