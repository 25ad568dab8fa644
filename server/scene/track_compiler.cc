#include "server/scene/track_compiler.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "core/motion/formula.h"
#include "core/motion/keys.h"
#include "server/scene/key_compiler.h"
#include "server/scene/rotation_warnings.h"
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

absl::Status CheckFormula(const v1::Track& track, const PropertyTable& table,
                          PropertyPart part) {
  const std::array<std::pair<std::string_view, bool>, 7> for_keys = {
      {{"interpolation",
        track.interpolation() != v1::INTERPOLATION_UNSPECIFIED},
       {"repeat", track.repeat() != v1::REPEAT_UNSPECIFIED},
       {"tension", track.tension() != 0},
       {"rotation_method",
        track.rotation_method() != v1::ROTATION_METHOD_UNSPECIFIED},
       {"ease", track.has_ease()},
       {"pace", track.has_pace()},
       {"smoothing", track.has_smoothing()}}};
  for (const auto& [field, given] : for_keys) {
    if (given) return Invalid("cannot go with `{}`, which is for keys", field);
  }
  KINEMA_ASSIGN_OR_RETURN(const Formula formula,
                          Formula::Parse(track.formula()));
  if (CheckCount(table, part, formula.width()).ok()) return absl::OkStatus();
  return Invalid(
      "gives {} number{}, and {} takes {}; separate expressions with commas",
      formula.width(), formula.width() == 1 ? "" : "s",
      Quoted(track.property()), part.width);
}

absl::StatusOr<Track> CompileTrack(const v1::Track& track,
                                   const std::string& field, const Node& node,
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
  KINEMA_ASSIGN_OR_RETURN(const KeySource source,
                          ReadKeys(track, node.properties, part, context));
  WarnOfOddTurns(track, source, field, context);
  return Track{part, std::make_shared<const Keys>(source.keys, source.options)};
}

}  // namespace

absl::Status CompileTracks(
    const google::protobuf::RepeatedPtrField<v1::Track>& tracks,
    CompileContext& context, Node& node) {
  for (const v1::Track& source : tracks) {
    const std::string field = Indexed("tracks", node.tracks.size());
    KINEMA_ASSIGN_OR_RETURN(
        Track track,
        InField(field, CompileTrack(source, field, node, context)));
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
