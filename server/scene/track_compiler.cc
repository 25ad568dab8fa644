#include "server/scene/track_compiler.h"

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "core/motion/formula.h"
#include "core/motion/keys.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

constexpr uint64_t kBytesPerFormula = 32768;

absl::StatusOr<PropertyPart> FindTarget(const v1::Track& track,
                                        const Node& node) {
  Member member;
  if (!track.joint().empty() && track.has_copy()) {
    return Invalid("takes a joint or a copy, not both");
  }
  if (!track.joint().empty()) {
    KINEMA_ASSIGN_OR_RETURN(member,
                            InField("joint", node.FindJoint(track.joint())));
  } else if (track.has_copy()) {
    KINEMA_ASSIGN_OR_RETURN(member,
                            InField("copy", node.FindCopy(track.copy())));
  }
  return InField("property", node.properties.Find(member, track.property()));
}

// Whether `count` numbers make a value of the part.
absl::Status CheckCount(const PropertyTable& table, PropertyPart part,
                        int count) {
  const Range range = table.all()[part.property].range;
  const std::vector<double> value(count, std::clamp(1.0, range.min, range.max));
  return table.Accept(part, value).status();
}

absl::StatusOr<Numbers> ReadTangent(const PropertyTable& table,
                                    PropertyPart part, const Doubles& tangent) {
  Numbers numbers = {};
  if (tangent.empty()) return numbers;
  KINEMA_RETURN_IF_ERROR(CheckCount(table, part, tangent.size()));
  if (tangent.size() == 1) std::fill_n(numbers.begin(), part.width, tangent[0]);
  for (int i = 0; i < tangent.size(); ++i) {
    KINEMA_RETURN_IF_ERROR(Range().Check(tangent[i]));
    numbers[i] = tangent[i];
  }
  return numbers;
}

absl::StatusOr<Key> ReadKey(const v1::Key& source, const PropertyTable& table,
                            PropertyPart part, bool cubic) {
  KINEMA_RETURN_IF_ERROR(InField("time", Range().Check(source.time())));
  Key key = {.time = source.time()};
  KINEMA_ASSIGN_OR_RETURN(
      key.value,
      ReadPropertyValue(table, part, source.value(),
                        source.has_rotation() ? &source.rotation() : nullptr));
  const bool has_in = !source.in_tangent().empty();
  const bool has_out = !source.out_tangent().empty();
  if (!cubic && (has_in || has_out)) {
    return InField(has_in ? "in_tangent" : "out_tangent",
                   Invalid("needs `interpolation: cubic` on the track"));
  }
  KINEMA_ASSIGN_OR_RETURN(
      key.in_tangent,
      InField("in_tangent", ReadTangent(table, part, source.in_tangent())));
  KINEMA_ASSIGN_OR_RETURN(
      key.out_tangent,
      InField("out_tangent", ReadTangent(table, part, source.out_tangent())));
  if (!has_in) key.in_tangent = key.out_tangent;
  if (!has_out) key.out_tangent = key.in_tangent;
  return key;
}

// Whether two keys are written as more than half a turn apart.
bool TurnsTheLongWay(const v1::Rotation& a, const v1::Rotation& b) {
  const v1::Vec3& from = a.euler_degrees();
  const v1::Vec3& to = b.euler_degrees();
  return std::max({std::abs(to.x() - from.x()), std::abs(to.y() - from.y()),
                   std::abs(to.z() - from.z()),
                   std::abs(b.degrees() - a.degrees())}) > 180;
}

absl::StatusOr<Keys> ReadKeys(const v1::Track& track,
                              const PropertyTable& table, PropertyPart part) {
  constexpr double kClosestKeys = 1e-9;
  const Interpolation interpolation = ToInterpolation(track.interpolation());
  std::vector<Key> keys;
  for (const v1::Key& source : track.keys()) {
    absl::StatusOr<Key> key =
        ReadKey(source, table, part, interpolation == Interpolation::kCubic);
    if (key.ok() && !keys.empty() &&
        key->time - keys.back().time < kClosestKeys) {
      key = InField("time",
                    Invalid("must be later than the key before, which is at {}",
                            keys.back().time));
    }
    if (!key.ok()) return InField(Indexed("keys", keys.size()), key.status());
    keys.push_back(*key);
  }
  return Keys(std::move(keys), interpolation, ToRepeat(track.repeat()),
              table.IsQuaternion(part));
}

absl::Status CheckFormula(const v1::Track& track, const PropertyTable& table,
                          PropertyPart part) {
  if (track.interpolation() != v1::INTERPOLATION_UNSPECIFIED ||
      track.repeat() != v1::REPEAT_UNSPECIFIED) {
    return Invalid("cannot go with `interpolation` or `repeat`");
  }
  KINEMA_ASSIGN_OR_RETURN(const Formula formula,
                          Formula::Parse(track.formula()));
  if (CheckCount(table, part, formula.width()).ok()) return absl::OkStatus();
  return Invalid(
      "gives {} number{}, and {} takes {}; separate expressions with commas",
      formula.width(), formula.width() == 1 ? "" : "s",
      Quoted(track.property()), part.width);
}

absl::StatusOr<Track> CompileTrack(const v1::Track& track, const Node& node,
                                   CompileContext& context) {
  KINEMA_ASSIGN_OR_RETURN(const PropertyPart part, FindTarget(track, node));
  if (track.keys().empty() == track.formula().empty()) {
    return Invalid("takes either keys or a formula");
  }
  if (track.keys().empty()) {
    KINEMA_RETURN_IF_ERROR(context.Reserve(1, kBytesPerFormula, "formula"));
    KINEMA_RETURN_IF_ERROR(
        InField("formula", CheckFormula(track, node.properties, part)));
    return Track{part, track.formula()};
  }
  KINEMA_RETURN_IF_ERROR(
      context.Reserve(track.keys_size(), sizeof(Key), "keys"));
  KINEMA_ASSIGN_OR_RETURN(Keys keys, ReadKeys(track, node.properties, part));
  return Track{part, std::make_shared<const Keys>(std::move(keys))};
}

void WarnOfLongTurns(const v1::Track& track, const std::string& field,
                     CompileContext& context) {
  if (track.interpolation() == v1::INTERPOLATION_STEP) return;
  for (int i = 1; i < track.keys_size(); ++i) {
    if (!TurnsTheLongWay(track.keys(i - 1).rotation(),
                         track.keys(i).rotation())) {
      continue;
    }
    context.Warn(Indexed(field + ".keys", i),
                 "is more than half a turn from the key before, and a rotation "
                 "goes the short way round; to spin, track "
                 "`rotation.euler_degrees`");
    return;
  }
}

}  // namespace

absl::Status CompileTracks(
    const google::protobuf::RepeatedPtrField<v1::Track>& tracks,
    CompileContext& context, Node& node) {
  for (const v1::Track& source : tracks) {
    const std::string field = Indexed("tracks", node.tracks.size());
    KINEMA_ASSIGN_OR_RETURN(
        Track track, InField(field, CompileTrack(source, node, context)));
    WarnOfLongTurns(source, field, context);
    if (!source.driver().empty()) {
      track.driver = node.Refer(Reference::Use::kNumber, field + ".driver",
                                source.driver());
    } else if (source.keys_size() > 1 &&
               ToRepeat(source.repeat()) == Repeat::kHold &&
               context.now() > std::max(0.0, source.keys().rbegin()->time())) {
      context.Warn(field + ".keys",
                   fmt::format("have all passed, as the world is at {:g} s",
                               context.now()));
    }
    node.tracks.push_back(std::move(track));
  }
  return absl::OkStatus();
}

}  // namespace kinema::scene
