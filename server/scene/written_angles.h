#ifndef KINEMA_SERVER_SCENE_WRITTEN_ANGLES_H_
#define KINEMA_SERVER_SCENE_WRITTEN_ANGLES_H_

#include <array>
#include <optional>
#include <string_view>

#include "core/motion/angle_form.h"
#include "core/motion/numbers.h"
#include "kinema/v1/values.pb.h"

namespace kinema::scene {

// A rotation that a scene gives as three angles.
struct WrittenAngles {
  AngleForm form;
  // Not yet checked.
  Numbers degrees;
  std::string_view field;
  std::array<std::string_view, 3> parts = {"x", "y", "z"};
};

std::optional<WrittenAngles> AnglesOf(const v1::Rotation& rotation);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_WRITTEN_ANGLES_H_
