#include "server/scene/key_compiler.h"

#include <algorithm>
#include <optional>
#include <string_view>

#include "server/scene/pace_compiler.h"
#include "server/scene/values.h"
#include "server/scene/written_angles.h"

namespace kinema::scene {
namespace {

// These bound the work of loading. A rotation's length is the dearer to
// measure.
constexpr int kMostPacedKeys = 10000, kMostPacedRotations = 1000;
constexpr Range kPasses = {.min = 1, .max = 100};

constexpr Range kTensions = {.min = -1, .max = 1};

absl::Status Needs(std::string_view field, std::string_view interpolation) {
  return InField(
      field, Invalid("needs `interpolation: {}` on the track", interpolation));
}

// Also settles the interpolation, where the method asks for a smooth one.
absl::Status ReadRotationMethod(const v1::Track& track, bool is_rotation,
                                KeyOptions& options) {
  if (is_rotation) options.rotation = RotationMethod::kSpherical;
  const v1::RotationMethod method = track.rotation_method();
  if (method == v1::ROTATION_METHOD_UNSPECIFIED) return absl::OkStatus();
  if (!is_rotation) return Invalid("is only for a whole rotation");
  if (options.interpolation == Interpolation::kStep) {
    return Invalid("cannot go with `interpolation: step`");
  }
  const bool linear = options.interpolation == Interpolation::kLinear;
  if (method == v1::ROTATION_METHOD_NLERP) {
    options.rotation = RotationMethod::kNlerp;
  } else if (method == v1::ROTATION_METHOD_EULER) {
    options.rotation = RotationMethod::kEuler;
  } else if (method == v1::ROTATION_METHOD_MATRIX) {
    options.rotation = RotationMethod::kMatrix;
  } else if (method == v1::ROTATION_METHOD_SLERP && !linear) {
    return Invalid("slerp is linear; its smooth kind is spherical_bezier");
  } else if (method == v1::ROTATION_METHOD_SPHERICAL_BEZIER && linear) {
    if (track.interpolation() == v1::INTERPOLATION_LINEAR) {
      return Invalid("spherical_bezier is smooth; its linear kind is slerp");
    }
    options.interpolation = Interpolation::kCardinal;
  }
  return absl::OkStatus();
}

absl::StatusOr<Smoothing> ReadSmoothing(const v1::Smoothing& source) {
  const uint32_t passes = source.has_passes() ? source.passes() : 1;
  KINEMA_RETURN_IF_ERROR(InField("passes", kPasses.Check(passes)));
  Smoothing smoothing = {.passes = static_cast<int>(passes)};
  if (source.kind() == v1::SMOOTHING_KIND_LINEAR) smoothing.degree = 1;
  if (source.kind() == v1::SMOOTHING_KIND_QUADRATIC) smoothing.degree = 2;
  return smoothing;
}

absl::StatusOr<Pace> ReadTrackPace(const v1::Track& track, int most_keys,
                                   CompileContext& context) {
  if (track.interpolation() == v1::INTERPOLATION_STEP) {
    return Invalid("cannot go with `interpolation: step`");
  }
  if (track.keys_size() > most_keys) {
    return Invalid("takes at most {} keys, not {}", most_keys,
                   track.keys_size());
  }
  KINEMA_RETURN_IF_ERROR(
      context.Reserve(track.keys_size(), ArcLength::kBytesPerSpan, "keys"));
  return ReadPace(track.pace(), context);
}

absl::StatusOr<KeyOptions> ReadOptions(const v1::Track& track,
                                       const PropertyTable& table,
                                       PropertyPart part,
                                       CompileContext& context) {
  KeyOptions options = {
      .interpolation = ToInterpolation(track.interpolation()),
      .repeat = ToRepeat(track.repeat()),
      .tension = track.tension(),
      .degrees = table.all()[part.property].kind == Property::Kind::kRotation &&
                 !table.IsQuaternion(part)};
  KINEMA_RETURN_IF_ERROR(
      InField("rotation_method",
              ReadRotationMethod(track, table.IsQuaternion(part), options)));
  KINEMA_RETURN_IF_ERROR(InField("tension", kTensions.Check(track.tension())));
  if (track.tension() != 0 &&
      options.interpolation != Interpolation::kCardinal) {
    return Needs("tension", "cardinal");
  }
  if (options.interpolation == Interpolation::kLagrange &&
      track.keys_size() > kMostLagrangePoints) {
    return InField("keys",
                   Invalid("lagrange takes at most {} keys, not {}; for more, "
                           "use natural",
                           kMostLagrangePoints, track.keys_size()));
  }
  if (track.has_smoothing()) {
    KINEMA_ASSIGN_OR_RETURN(
        options.smoothing,
        InField("smoothing", ReadSmoothing(track.smoothing())));
  }
  if (track.has_pace()) {
    const int most_keys =
        options.rotation ? kMostPacedRotations : kMostPacedKeys;
    KINEMA_ASSIGN_OR_RETURN(
        options.pace,
        InField("pace", ReadTrackPace(track, most_keys, context)));
  }
  return options;
}

// An ease of the track or of a key.
absl::StatusOr<Ease> ReadSpanEase(const v1::Ease& ease,
                                  const KeyOptions& options) {
  if (options.interpolation == Interpolation::kStep) {
    return Invalid("cannot go with `interpolation: step`");
  }
  if (options.pace) {
    return Invalid("cannot go with `pace`, which has an `ease` of its own");
  }
  return ReadEase(ease);
}

// Reads each key's numbers in the form that is interpolated.
class KeyReader {
 public:
  KeyReader(const PropertyTable& table, PropertyPart part,
            const KeyOptions& options)
      : table_(table), part_(part), options_(options) {}

  // `before` is the value of the key before.
  absl::StatusOr<Key> Read(const v1::Key& source, const Numbers& before) const {
    KINEMA_RETURN_IF_ERROR(InField("time", Range().Check(source.time())));
    Key key = {.time = source.time(), .corner = source.corner()};
    KINEMA_ASSIGN_OR_RETURN(key.value, Value(source, before));
    KINEMA_RETURN_IF_ERROR(ReadTangents(source, key));
    KINEMA_ASSIGN_OR_RETURN(key.in_handle,
                            Handle("in_handle", source.in_handle()));
    KINEMA_ASSIGN_OR_RETURN(key.out_handle,
                            Handle("out_handle", source.out_handle()));
    return key;
  }

 private:
  bool in_angles() const { return options_.rotation == RotationMethod::kEuler; }

  absl::StatusOr<Numbers> Value(const v1::Key& source,
                                const Numbers& before) const {
    KINEMA_ASSIGN_OR_RETURN(
        const Numbers value,
        ReadPropertyValue(
            table_, part_, source.value(),
            source.has_rotation() ? &source.rotation() : nullptr));
    if (!in_angles()) return value;
    const std::optional<WrittenAngles> angles = AnglesOf(source.rotation());
    if (!angles) return options_.angle_form.ToDegrees(value, before);
    if (angles->form == options_.angle_form) return angles->degrees;
    return InField("rotation",
                   Invalid("must give its angles in the form and order of the "
                           "keys before, for `rotation_method: euler`"));
  }

  // As many numbers as a value has, without the property's range.
  absl::StatusOr<Numbers> FreeNumbers(const Doubles& source) const {
    if (!in_angles()) {
      KINEMA_RETURN_IF_ERROR(CheckCount(table_, part_, source.size()));
    } else if (source.size() != 3) {
      return Invalid("takes 3 angles with `rotation_method: euler`, not {}",
                     source.size());
    }
    Numbers numbers = {};
    if (source.size() == 1)
      std::fill_n(numbers.begin(), part_.width, source[0]);
    for (int i = 0; i < source.size(); ++i) {
      KINEMA_RETURN_IF_ERROR(Range().Check(source[i]));
      numbers[i] = source[i];
    }
    return numbers;
  }

  absl::StatusOr<Numbers> Tangent(std::string_view field,
                                  const Doubles& source) const {
    if (source.empty()) return Numbers{};
    if (options_.interpolation != Interpolation::kCubic) {
      return Needs(field, "cubic");
    }
    return InField(field, FreeNumbers(source));
  }

  absl::Status ReadTangents(const v1::Key& source, Key& key) const {
    KINEMA_ASSIGN_OR_RETURN(key.in_tangent,
                            Tangent("in_tangent", source.in_tangent()));
    KINEMA_ASSIGN_OR_RETURN(key.out_tangent,
                            Tangent("out_tangent", source.out_tangent()));
    if (key.corner) return absl::OkStatus();
    if (source.in_tangent().empty()) key.in_tangent = key.out_tangent;
    if (source.out_tangent().empty()) key.out_tangent = key.in_tangent;
    return absl::OkStatus();
  }

  absl::StatusOr<std::optional<Numbers>> Handle(std::string_view field,
                                                const Doubles& source) const {
    if (source.empty()) return std::optional<Numbers>();
    if (options_.interpolation != Interpolation::kBezier) {
      return Needs(field, "bezier");
    }
    KINEMA_ASSIGN_OR_RETURN(Numbers handle,
                            InField(field, FreeNumbers(source)));
    if (options_.rotation && !in_angles()) {
      KINEMA_ASSIGN_OR_RETURN(handle,
                              InField(field, table_.Accept(part_, handle)));
    } else if (!in_angles() && part_.width == 4 && source.size() == 3) {
      // A colour without its opacity.
      handle[3] = 1;
    }
    return std::optional(handle);
  }

  const PropertyTable& table_;
  PropertyPart part_;
  const KeyOptions& options_;
};

// The Euler method's form is that of the first key written as angles.
std::optional<WrittenAngles> FirstAngles(const v1::Track& track) {
  for (const v1::Key& key : track.keys()) {
    if (auto angles = AnglesOf(key.rotation())) return angles;
  }
  return std::nullopt;
}

// Adds the track's next key.
absl::Status AddKey(const v1::Track& track, const KeyReader& reader,
                    const Key& before, const Ease& track_ease,
                    KeySource& result) {
  constexpr double kClosestKeys = 1e-9;
  const int index = static_cast<int>(result.keys.size());
  const v1::Key& source = track.keys(index);
  KINEMA_ASSIGN_OR_RETURN(Key key, reader.Read(source, before.value));
  if (index > 0 && key.time - before.time < kClosestKeys) {
    return InField("time",
                   Invalid("must be later than the key before, which is at {}",
                           before.time));
  }
  key.ease = track_ease;
  if (source.has_ease()) {
    if (index + 1 == track.keys_size()) {
      return InField("ease", Invalid("shapes the way to the next key, and this "
                                     "is the last"));
    }
    KINEMA_ASSIGN_OR_RETURN(
        key.ease, InField("ease", ReadSpanEase(source.ease(), result.options)));
  }
  result.keys.push_back(key);
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckCount(const PropertyTable& table, PropertyPart part,
                        int count) {
  const Range range = table.all()[part.property].range;
  const std::vector<double> value(count, std::clamp(1.0, range.min, range.max));
  return table.Accept(part, value).status();
}

absl::StatusOr<KeySource> ReadKeys(const v1::Track& track,
                                   const PropertyTable& table,
                                   PropertyPart part, CompileContext& context) {
  // The matrix method keeps the most: a spline for each row.
  constexpr uint64_t kBytesPerKey = 3 * sizeof(CubicSpan) + 2 * sizeof(Ease);
  KINEMA_RETURN_IF_ERROR(
      context.Reserve(track.keys_size(), kBytesPerKey, "keys"));
  KeySource result;
  KINEMA_ASSIGN_OR_RETURN(result.options,
                          ReadOptions(track, table, part, context));
  Ease ease;
  if (track.has_ease()) {
    KINEMA_ASSIGN_OR_RETURN(
        ease, InField("ease", ReadSpanEase(track.ease(), result.options)));
  }
  Key before;
  if (const std::optional<WrittenAngles> angles = FirstAngles(track)) {
    result.options.angle_form = angles->form;
    before.value = angles->degrees;
  }
  const KeyReader reader(table, part, result.options);
  result.keys.reserve(track.keys_size());
  for (int i = 0; i < track.keys_size(); ++i) {
    const absl::Status added = AddKey(track, reader, before, ease, result);
    if (!added.ok()) return InField(Indexed("keys", i), added);
    before = result.keys.back();
  }
  return result;
}

}  // namespace kinema::scene
