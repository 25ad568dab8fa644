#include "server/scene/values.h"

#include <array>
#include <cmath>

#include "core/motion/euler.h"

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
       {2, 1, 0}}};
  return kOrders.at(order);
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
  const std::array given = {value.has_euler_degrees(), by_axis,
                            value.has_quaternion()};
  if (std::ranges::count(given, true) > 1) {
    parts.Fail("", Invalid("takes only one of euler_degrees, axis with "
                           "degrees, and quaternion"));
  }
  if (value.order() != v1::AXIS_ORDER_UNSPECIFIED && !given[0]) {
    parts.Fail("order", Invalid("goes with euler_degrees"));
  }
  Quat rotation;
  if (value.has_euler_degrees()) {
    rotation =
        FromEulerDegrees(parts.Vector("euler_degrees", value.euler_degrees()),
                         ToAxisOrder(value.order()));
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
