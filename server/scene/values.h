// A scene's small values, checked and turned into the core's. An error says its
// field, which is `field` and whatever lies within it.

#ifndef KINEMA_SERVER_SCENE_VALUES_H_
#define KINEMA_SERVER_SCENE_VALUES_H_

#include <optional>
#include <string>
#include <string_view>

#include "core/base/math.h"
#include "core/base/status.h"
#include "core/base/transform.h"
#include "core/motion/interpolation.h"
#include "core/motion/repeat.h"
#include "core/world/properties.h"
#include "kinema/v1/motion.pb.h"
#include "kinema/v1/values.pb.h"

namespace kinema::scene {

using Doubles = google::protobuf::RepeatedField<double>;

// `field[index]`.
std::string Indexed(std::string_view field, size_t index);

// Checks many values in a row and keeps the first error, so that a compiler
// reads as a list of its fields. A value that fails comes back harmless.
class ValueReader {
 public:
  float Number(std::string_view field, double value, Range range = {});
  Vec3 Vector(std::string_view field, const v1::Vec3& value, Range range = {});
  Vec3 Extent(std::string_view field, const v1::Extent3& value,
              Range range = {});
  Color Srgb(std::string_view field, const v1::Color& value);
  Quat Rotation(std::string_view field, const v1::Rotation& value);

  // From a file's units and axes to the world's. The fields are
  // `meters_per_unit` and `up_axis`.
  Transform FileSpace(std::optional<double> meters_per_unit, v1::UpAxis up);

  // Keeps `error`, within `field`, if it is the first.
  void Fail(std::string_view field, const absl::Status& error);

  const absl::Status& status() const { return status_; }

 private:
  absl::Status status_;
};

// A value for a property, from a message's `value` or, if it is not null, its
// `rotation`.
absl::StatusOr<Numbers> ReadPropertyValue(const PropertyTable& table,
                                          PropertyPart part,
                                          const Doubles& value,
                                          const v1::Rotation* rotation);

// The loader has refused numbers that an enum does not name.
Repeat ToRepeat(v1::Repeat repeat);
Interpolation ToInterpolation(v1::Interpolation interpolation);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_VALUES_H_
