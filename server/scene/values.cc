#include "server/scene/values.h"

#include <array>
#include <cmath>

#include "core/motion/number_math.h"
#include "core/motion/rotation_matrix.h"
#include "server/scene/written_angles.h"

namespace kinema::scene {
namespace {

Quat ToQuat(const Numbers& q) {
  return {static_cast<float>(q[0]), static_cast<float>(q[1]),
          static_cast<float>(q[2]), static_cast<float>(q[3])};
}

Quat ReadAngles(const WrittenAngles& angles, ValueReader& read) {
  Numbers degrees = {};
  for (size_t i = 0; i < angles.parts.size(); ++i) {
    degrees[i] =
        read.Number(JoinPath(angles.field, angles.parts[i]), angles.degrees[i]);
  }
  return ToQuat(angles.form.ToQuaternion(degrees));
}

Quat ReadMatrix(const Doubles& numbers, ValueReader& read) {
  if (numbers.size() != 9) {
    read.Fail("matrix", Invalid("takes 9 numbers, not {}", numbers.size()));
    return {};
  }
  MatrixRows rows = {};
  for (int i = 0; i < numbers.size(); ++i) {
    rows[i / 3][i % 3] = read.Number(Indexed("matrix", i), numbers[i]);
  }
  const double volume = Determinant(rows);
  if (std::abs(volume) <=
      1e-6 * Norm(rows[0]) * Norm(rows[1]) * Norm(rows[2])) {
    read.Fail("matrix", Invalid("flattens space, so is no rotation"));
  } else if (volume < 0) {
    read.Fail("matrix", Invalid("mirrors space, so is no rotation"));
  }
  return ToQuat(NearestRotation(rows));
}

}  // namespace

std::string Indexed(std::string_view field, size_t index) {
  return fmt::format("{}[{}]", field, index);
}

void ValueReader::Fail(std::string_view field, const absl::Status& error) {
  if (status_.ok()) status_ = InField(field, error);
}

float ValueReader::Number(std::string_view field, double value, Range range) {
  const absl::Status checked = range.Check(value);
  if (checked.ok()) return static_cast<float>(value);
  Fail(field, checked);
  return static_cast<float>(std::clamp(1.0, range.min, range.max));
}

Vec3 ValueReader::Vector(std::string_view field, const v1::Vec3& value,
                         Range range) {
  ValueReader parts;
  const Vec3 vector = {parts.Number("x", value.x(), range),
                       parts.Number("y", value.y(), range),
                       parts.Number("z", value.z(), range)};
  Fail(field, parts.status());
  return vector;
}

Vec3 ValueReader::Extent(std::string_view field, const v1::Extent3& value,
                         Range range) {
  v1::Vec3 vector;
  vector.set_x(value.x());
  vector.set_y(value.y());
  vector.set_z(value.z());
  return Vector(field, vector, range);
}

Color ValueReader::Srgb(std::string_view field, const v1::Color& value) {
  ValueReader parts;
  const Color color = {
      parts.Number("r", value.r(), kZeroToOne),
      parts.Number("g", value.g(), kZeroToOne),
      parts.Number("b", value.b(), kZeroToOne),
      parts.Number("a", value.has_a() ? value.a() : 1, kZeroToOne)};
  Fail(field, parts.status());
  return color;
}

Quat ValueReader::Rotation(std::string_view field, const v1::Rotation& value) {
  ValueReader parts;
  const bool by_axis = value.has_axis() || value.degrees() != 0;
  const std::array given = {value.has_euler_degrees(),
                            value.has_fixed_degrees(),
                            value.has_yaw_pitch_roll_degrees(),
                            by_axis,
                            value.has_quaternion(),
                            !value.matrix().empty()};
  if (std::ranges::count(given, true) > 1) {
    parts.Fail("", Invalid("takes only one of euler_degrees, fixed_degrees, "
                           "yaw_pitch_roll_degrees, axis with "
                           "degrees, quaternion and matrix"));
  }
  if (value.order() != v1::AXIS_ORDER_UNSPECIFIED &&
      !value.has_euler_degrees() && !value.has_fixed_degrees()) {
    parts.Fail("order", Invalid("goes with euler_degrees or fixed_degrees"));
  }
  Quat rotation;
  if (const std::optional<WrittenAngles> angles = AnglesOf(value)) {
    rotation = ReadAngles(*angles, parts);
  } else if (!value.matrix().empty()) {
    rotation = ReadMatrix(value.matrix(), parts);
  } else if (by_axis) {
    const Vec3 axis = Normalized(parts.Vector("axis", value.axis()), {});
    if (axis == Vec3()) parts.Fail("axis", Invalid("needs a direction"));
    rotation = AxisAngle(
        axis,
        Radians(std::fmod(parts.Number("degrees", value.degrees()), 720)));
  } else if (value.has_quaternion()) {
    const v1::Quaternion& q = value.quaternion();
    rotation = {parts.Number("quaternion.x", q.x()),
                parts.Number("quaternion.y", q.y()),
                parts.Number("quaternion.z", q.z()),
                parts.Number("quaternion.w", q.w())};
    if (Dot(rotation, rotation) < 1e-18F) {
      parts.Fail("quaternion", Invalid("cannot be all zeros"));
    }
  }
  Fail(field, parts.status());
  return Normalized(rotation);
}

Transform ValueReader::FileSpace(std::optional<double> meters_per_unit,
                                 v1::UpAxis up) {
  Transform space = {
      .scale = Vec3::All(
          Number("meters_per_unit", meters_per_unit.value_or(1), kPositive))};
  if (up == v1::UP_AXIS_X) space.rotation = AxisAngle({0, 0, 1}, kPi / 2);
  if (up == v1::UP_AXIS_Z) space.rotation = AxisAngle({1, 0, 0}, -kPi / 2);
  return space;
}

absl::StatusOr<Numbers> ReadPropertyValue(const PropertyTable& table,
                                          PropertyPart part,
                                          const Doubles& value,
                                          const v1::Rotation* rotation) {
  const bool is_rotation = table.IsQuaternion(part);
  if (rotation == nullptr) {
    if (is_rotation && value.size() != 4) {
      return InField("value", Invalid("takes a quaternion's 4 numbers, not {}; "
                                      "for angles, use `euler_degrees`",
                                      value.size()));
    }
    return InField("value", table.Accept(part, {value.data(),
                                                value.data() + value.size()}));
  }
  if (!value.empty()) return Invalid("takes a value or a rotation, not both");
  if (!is_rotation) {
    return InField("rotation", Invalid("is only for a whole rotation; this "
                                       "property takes numbers in `value`"));
  }
  ValueReader read;
  const Quat q = read.Rotation("rotation", *rotation);
  KINEMA_RETURN_IF_ERROR(read.status());
  return table.Accept(part, Numbers{q.x, q.y, q.z, q.w});
}

Repeat ToRepeat(v1::Repeat repeat) {
  if (repeat == v1::REPEAT_LOOP) return Repeat::kLoop;
  return repeat == v1::REPEAT_PING_PONG ? Repeat::kPingPong : Repeat::kHold;
}

Interpolation ToInterpolation(v1::Interpolation interpolation) {
  using enum Interpolation;
  constexpr std::array<Interpolation, v1::Interpolation_ARRAYSIZE> kKinds = {
      kLinear,   kStep,    kLinear, kCatmullRom, kCubic,   kCentripetal,
      kCardinal, kNatural, kBezier, kBSpline,    kLagrange};
  return kKinds.at(interpolation);
}

}  // namespace kinema::scene
