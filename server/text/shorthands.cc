#include "server/text/shorthands.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "kinema/v1/motion.pb.h"
#include "kinema/v1/values.pb.h"

namespace kinema::text {

const Tuple* FindTuple(const google::protobuf::Descriptor* type) {
  static const auto tuples = std::to_array<Tuple>({
      {v1::Vec3::descriptor(), "[x, y, z]"},
      {v1::Vec2::descriptor(), "[x, y]"},
      {v1::Extent3::descriptor(), "[x, y, z] or one number", 0, true},
      {v1::Extent2::descriptor(), "[x, z] or one number", 0, true},
      {v1::Count3::descriptor(), "[x, y, z] or one number", 0, true},
      {v1::Count2::descriptor(), "[x, z] or one number", 0, true},
      {v1::Color::descriptor(),
       R"([r, g, b], [r, g, b, a] or "#rrggbb" in quotes)", 1},
      {v1::Quaternion::descriptor(), "[x, y, z, w]"},
      {v1::YawPitchRoll::descriptor(), "[yaw, pitch, roll]"},
      {v1::PacePoint::descriptor(), "[time, value]"},
      {v1::Rotation::descriptor(),
       "{euler_degrees: [x, y, z]}, {axis: [x, y, z], degrees: angle} or a "
       "quaternion [x, y, z, w]"},
  });
  for (const Tuple& tuple : tuples) {
    if (tuple.type == type) return &tuple;
  }
  return nullptr;
}

bool HoldsPropertyValue(const google::protobuf::FieldDescriptor& field) {
  return field.is_repeated() &&
         field.cpp_type() ==
             google::protobuf::FieldDescriptor::CPPTYPE_DOUBLE &&
         field.name() == "value";
}

std::string ShortName(const google::protobuf::EnumValueDescriptor& value) {
  // By buf's rules, the first value is PREFIX_UNSPECIFIED.
  constexpr std::string_view kUnspecified = "UNSPECIFIED";
  const std::string& first = value.type()->value(0)->name();
  const size_t prefix =
      first.ends_with(kUnspecified) ? first.size() - kUnspecified.size() : 0;
  const std::string name = absl::AsciiStrToLower(value.name());
  return name.substr(std::min(prefix, name.size()));
}

}  // namespace kinema::text
