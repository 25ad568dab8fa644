#include "server/scene/written_angles.h"

namespace kinema::scene {
namespace {

AxisOrder ToAxisOrder(v1::AxisOrder order) {
  constexpr std::array<AxisOrder, v1::AxisOrder_ARRAYSIZE> kOrders = {
      {kOrderXyz,
       kOrderXyz,
       {0, 2, 1},
       {1, 0, 2},
       {1, 2, 0},
       {2, 0, 1},
       {2, 1, 0},
       {0, 1, 0},
       {0, 2, 0},
       {1, 0, 1},
       {1, 2, 1},
       {2, 0, 2},
       {2, 1, 2}}};
  return kOrders.at(order);
}

Numbers ToNumbers(const v1::Vec3& v) { return {v.x(), v.y(), v.z()}; }

}  // namespace

std::optional<WrittenAngles> AnglesOf(const v1::Rotation& rotation) {
  const AxisOrder order = ToAxisOrder(rotation.order());
  if (rotation.has_euler_degrees()) {
    return WrittenAngles{AngleForm::Euler(order),
                         ToNumbers(rotation.euler_degrees()), "euler_degrees"};
  }
  if (rotation.has_fixed_degrees()) {
    return WrittenAngles{AngleForm::Fixed(order),
                         ToNumbers(rotation.fixed_degrees()), "fixed_degrees"};
  }
  if (!rotation.has_yaw_pitch_roll_degrees()) return std::nullopt;
  const v1::YawPitchRoll& attitude = rotation.yaw_pitch_roll_degrees();
  return WrittenAngles{AngleForm::YawPitchRoll(),
                       {attitude.yaw(), attitude.pitch(), attitude.roll()},
                       "yaw_pitch_roll_degrees",
                       {"yaw", "pitch", "roll"}};
}

}  // namespace kinema::scene
