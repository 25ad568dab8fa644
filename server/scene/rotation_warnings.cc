#include "server/scene/rotation_warnings.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/motion/gimbal_lock.h"
#include "core/motion/number_math.h"
#include "server/scene/values.h"
#include "server/scene/written_angles.h"

namespace kinema::scene {
namespace {

// A key's three angles and its angle about an axis, or zeros.
Numbers WrittenDegrees(const v1::Key& key) {
  const std::optional<WrittenAngles> angles = AnglesOf(key.rotation());
  Numbers degrees = angles ? angles->degrees : Numbers{};
  degrees[3] = key.rotation().degrees();
  return degrees;
}

void WarnOfLongTurns(const v1::Track& track, const std::string& keys_field,
                     CompileContext& context) {
  for (int i = 1; i < track.keys_size(); ++i) {
    if (std::ranges::none_of(
            WrittenDegrees(track.keys(i)) - WrittenDegrees(track.keys(i - 1)),
            [](double turn) { return std::abs(turn) > 180; })) {
      continue;
    }
    context.Warn(Indexed(keys_field, i),
                 "is more than half a turn from the key before, and a rotation "
                 "goes the short way round; to spin, track "
                 "`rotation.euler_degrees`");
    return;
  }
}

// Half-way between opposite rotations, a matrix is flat.
void WarnOfFlatMatrices(const KeySource& source, const std::string& keys_field,
                        CompileContext& context) {
  const double within_ten_degrees = std::cos(Radians(170) / 2);
  for (size_t i = 1; i < source.keys.size(); ++i) {
    if (std::abs(Inner(source.keys[i - 1].value, source.keys[i].value)) >
        within_ten_degrees) {
      continue;
    }
    context.Warn(Indexed(keys_field, i),
                 "is about half a turn from the key before, where the matrix "
                 "method snaps round; add a key between them");
    return;
  }
}

void WarnOfGimbalLock(const KeySource& source, const std::string& keys_field,
                      CompileContext& context) {
  // The bare angles along their curve, which a pace would only retime.
  KeyOptions options = source.options;
  options.rotation.reset();
  options.pace.reset();
  options.degrees = true;
  const std::optional<size_t> span =
      FindGimbalLock(Keys(source.keys, options), options.angle_form);
  if (!span) return;
  context.Warn(
      Indexed(keys_field, *span),
      fmt::format("comes within {} degrees of gimbal lock on the way to the "
                  "next key, where the first and third angles turn about one "
                  "axis; key `rotation` with slerp, or in another `order`",
                  kNearGimbalLock));
}

}  // namespace

void WarnOfOddTurns(const v1::Track& track, const KeySource& source,
                    const std::string& field, CompileContext& context) {
  const KeyOptions& options = source.options;
  if (options.interpolation == Interpolation::kStep) return;
  const std::string keys_field = field + ".keys";
  if (options.degrees || options.rotation == RotationMethod::kEuler) {
    WarnOfGimbalLock(source, keys_field, context);
  } else if (options.rotation) {
    WarnOfLongTurns(track, keys_field, context);
  }
  if (options.rotation == RotationMethod::kMatrix) {
    WarnOfFlatMatrices(source, keys_field, context);
  }
}

}  // namespace kinema::scene
