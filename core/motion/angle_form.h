// The ways in which three angles, in degrees, can stand for a rotation.

#ifndef KINEMA_CORE_MOTION_ANGLE_FORM_H_
#define KINEMA_CORE_MOTION_ANGLE_FORM_H_

#include <array>

#include "core/motion/euler.h"
#include "core/motion/numbers.h"

namespace kinema {

class AngleForm {
 public:
  // Euler angles in the order XYZ.
  AngleForm() = default;

  // Turns about the object's own axes, or about its parent's. The angles are
  // those about X, Y and Z, unless `order` ends on its first axis: they are
  // then those of the first, second and third turn.
  static AngleForm Euler(AxisOrder order);
  static AngleForm Fixed(AxisOrder order);
  // Of a vehicle that points along +Z.
  static AngleForm YawPitchRoll();

  Numbers ToQuaternion(const Numbers& degrees) const;
  // Of all the angles that give this rotation, those closest to `near`.
  Numbers ToDegrees(const Numbers& rotation, const Numbers& near) const;

  // The middle angle, counted so that gimbal lock is at each multiple of 180.
  double DegreesPastLock(const Numbers& degrees) const;

  friend bool operator==(const AngleForm&, const AngleForm&) = default;

 private:
  // About one of the object's own axes, by `sign * degrees[angle]`.
  struct Turn {
    int axis, angle, sign = 1;

    friend bool operator==(const Turn&, const Turn&) = default;
  };

  bool repeats_axis() const { return turns_[0].axis == turns_[2].axis; }

  std::array<Turn, 3> turns_ = {{{0, 0, 1}, {1, 1, 1}, {2, 2, 1}}};
};

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_ANGLE_FORM_H_
