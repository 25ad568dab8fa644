#include "server/scene/clip_choice.h"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <iterator>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "core/base/names.h"
#include "core/base/status.h"
#include "core/figure/retarget.h"
#include "core/rig/clip_matching.h"
#include "core/rig/file_space.h"
#include "server/scene/figure_compiler.h"

namespace kinema::scene {
namespace {

struct FittedClip {
  std::shared_ptr<const Clip> clip;
  std::vector<std::string> unmatched;
  float duration = 0;
};

struct SharedClips {
  // The text is that of any `retarget`.
  std::map<std::tuple<const ClipKeys*, const RigSource*, std::string>,
           FittedClip>
      fitted;
};

std::string ListSome(std::span<const std::string> names) {
  constexpr size_t kMostListed = 4;
  std::string list;
  for (size_t i = 0; i < std::min(names.size(), kMostListed); ++i) {
    list += (i == 0 ? "" : ", ") + Quoted(names[i]);
  }
  if (names.size() <= kMostListed) return list;
  return fmt::format("{} and {} more", list, names.size() - kMostListed);
}

// By name, or failing that by index. `clips` is not empty.
absl::StatusOr<const ClipKeys*> FindClip(std::span<const ClipKeys> clips,
                                         const std::string& name) {
  if (name.empty()) return clips.data();
  const auto named = std::ranges::find(clips, name, &ClipKeys::name);
  if (named != clips.end()) return &*named;
  size_t index = 0;
  const char* end = name.data() + name.size();
  if (const auto [stop, error] = std::from_chars(name.data(), end, index);
      error == std::errc() && stop == end) {
    if (index < clips.size()) return &clips[index];
    return Invalid("the file has clips 0 to {}, and no clip {}",
                   clips.size() - 1, index);
  }
  std::vector<std::string> names;
  for (const ClipKeys& clip : clips) {
    names.push_back(clip.name.empty() ? std::to_string(names.size())
                                      : clip.name);
  }
  return Invalid("no clip is named {}{}", Quoted(name),
                 SuggestName(name, names));
}

absl::StatusOr<FittedClip> LayOut(const ClipKeys& keys, const Rig& rig,
                                  CompileContext& context) {
  const auto claim = [&](size_t bytes) {
    return context.Reserve(static_cast<double>(bytes), 1, "bytes of keys");
  };
  KINEMA_ASSIGN_OR_RETURN(
      Clip clip, InField("clip", Clip::Make(keys, rig.skeleton.size(), claim)));
  return FittedClip{std::make_shared<Clip>(std::move(clip)), {}, keys.duration};
}

std::string WithoutNamespace(const std::string& name) {
  return name.substr(name.rfind(':') + 1);
}

// Mixamo calls one character's hips `mixamorig:Hips` and another's
// `mixamorig7:Hips`. A joint whose short name is ambiguous keeps its own.
Rig InNamespaceOf(const Rig& model, Rig from) {
  std::multimap<std::string, std::string> by_short_name;
  for (const std::string& name : model.skeleton.names.all()) {
    by_short_name.emplace(WithoutNamespace(name), name);
  }
  NameList names;
  for (const std::string& name : from.skeleton.names.all()) {
    const auto [first, last] =
        by_short_name.equal_range(WithoutNamespace(name));
    const bool is_single = first != last && std::next(first) == last;
    if ((!is_single || !names.Add(first->second)) && !names.Add(name))
      return from;
  }
  from.skeleton.names = std::move(names);
  return from;
}

absl::StatusOr<FittedClip> FitClip(const ClipKeys& keys,
                                   const formats::ModelFile& file,
                                   const RigSource& source,
                                   CompileContext& context) {
  const Rig& rig = source.posable->rig;
  MatchedClip matched = &file == source.file.get() && !source.is_derived
                            ? MatchedClip{keys, {}}
                            : MatchClip(keys, file.rig, rig);
  if (matched.keys.channels.empty() && !matched.unmatched.empty()) {
    matched = MatchClip(keys, InNamespaceOf(rig, file.rig), rig);
  }
  if (matched.keys.channels.empty() && !matched.unmatched.empty()) {
    return InField("file",
                   Invalid("the clip moves none of the node's joints: it moves "
                           "{}, and the node has {}; `retarget` moves a clip "
                           "between humanoids",
                           ListSome(matched.unmatched),
                           ListSome(rig.skeleton.names.all())));
  }
  KINEMA_ASSIGN_OR_RETURN(
      FittedClip fitted,
      LayOut(FromFileSpace(std::move(matched.keys), source.file_space), rig,
             context));
  fitted.unmatched = std::move(matched.unmatched);
  fitted.duration = keys.duration;
  return fitted;
}

absl::StatusOr<FittedClip> RetargetClip(const ClipKeys& keys, const Rig& from,
                                        const v1::Retarget& given,
                                        const RigSource& onto,
                                        CompileContext& context) {
  constexpr uint64_t kBytesPerFrame = 2000, kBytesPerPosedJoint = 4;
  KINEMA_ASSIGN_OR_RETURN(const auto humanoid,
                          HumanoidOf(onto, figure::kLegRoles, context));
  KINEMA_ASSIGN_OR_RETURN(
      const figure::RoleJoints joints,
      InField("joints",
              figure::FindRoles(from.skeleton, Sorted(given.joints()))));
  if (const absl::Status lack =
          figure::RequireRoles(joints, figure::kLegRoles, "retarget.joints");
      !lack.ok())
    return Invalid("in the clip's file it {}", std::string(lack.message()));
  KINEMA_RETURN_IF_ERROR(context.Reserve(
      keys.duration * figure::kRetargetedKeysInASecond,
      kBytesPerFrame + kBytesPerPosedJoint * from.skeleton.size(), "frames"));
  KINEMA_ASSIGN_OR_RETURN(const FittedClip own, LayOut(keys, from, context));
  return LayOut(figure::Retarget({from, joints, *own.clip, keys.duration},
                                 *humanoid, onto.posable->rest,
                                 !given.has_plant_feet() || given.plant_feet()),
                onto.posable->rig, context);
}

absl::StatusOr<std::shared_ptr<const formats::ModelFile>> FindClipFile(
    const std::string& name, const RigSource& rig, SceneAssets& assets) {
  if (!name.empty()) {
    auto file = assets.Model(name, rig.options);
    if (file.ok() && (*file)->clips.empty()) {
      file = Invalid("{} has no clips", Quoted(name));
    }
    return InField("file", std::move(file));
  }
  if (!rig.file) {
    return Invalid("a written skeleton has no clips; name a `file` that does");
  }
  if (rig.file->clips.empty()) {
    return Invalid("the model has no clips; name a `file` that does");
  }
  return rig.file;
}

absl::StatusOr<const FittedClip*> FindFitted(const ClipChoice& choice,
                                             const RigSource& rig,
                                             CompileContext& context) {
  auto& known = context.Shared<SharedClips>().fitted;
  if (rig.captured && choice.file.empty() && choice.clip.empty()) {
    FittedClip& own = known[{rig.captured.get(), &rig, ""}];
    if (!own.clip) {
      KINEMA_ASSIGN_OR_RETURN(own,
                              LayOut(*rig.captured, rig.posable->rig, context));
    }
    return &own;
  }
  KINEMA_ASSIGN_OR_RETURN(const auto file,
                          FindClipFile(choice.file, rig, context.assets()));
  KINEMA_ASSIGN_OR_RETURN(const ClipKeys* keys,
                          InField("clip", FindClip(file->clips, choice.clip)));
  FittedClip& fitted = known[{keys, &rig,
                              choice.retarget == nullptr
                                  ? ""
                                  : "{" + choice.retarget->ShortDebugString()}];
  if (!fitted.clip) {
    KINEMA_ASSIGN_OR_RETURN(
        fitted, choice.retarget == nullptr
                    ? FitClip(*keys, *file, rig, context)
                    : InField("retarget",
                              RetargetClip(*keys, file->rig, *choice.retarget,
                                           rig, context)));
  }
  return &fitted;
}

absl::Status CheckTrim(const ClipChoice& choice, float duration) {
  KINEMA_RETURN_IF_ERROR(InField("start", kNonNegative.Check(choice.start)));
  if (static_cast<float>(choice.start) > duration) {
    return InField("start",
                   Invalid("is past the clip's end, at {:g} s", duration));
  }
  if (!choice.end) return absl::OkStatus();
  KINEMA_RETURN_IF_ERROR(InField("end", kNonNegative.Check(*choice.end)));
  if (*choice.end >= choice.start) return absl::OkStatus();
  return InField("end", Invalid("is before `start`; to play backwards, give "
                                "a negative `speed`"));
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Clip>> LoadClip(const ClipChoice& choice,
                                                     const RigSource& rig,
                                                     CompileContext& context) {
  KINEMA_ASSIGN_OR_RETURN(const FittedClip* fitted,
                          FindFitted(choice, rig, context));
  return fitted->clip;
}

absl::StatusOr<ClipPart> ChooseClipPart(const ClipChoice& choice,
                                        const std::string& field,
                                        const RigSource& rig,
                                        CompileContext& context) {
  KINEMA_ASSIGN_OR_RETURN(const FittedClip* fitted,
                          InField(field, FindFitted(choice, rig, context)));
  KINEMA_RETURN_IF_ERROR(InField(field, CheckTrim(choice, fitted->duration)));
  if (!fitted->unmatched.empty()) {
    context.Warn(JoinPath(field, "file"),
                 fmt::format("the clip also moves {}, which the node lacks",
                             ListSome(fitted->unmatched)));
  }
  const double end = choice.end.value_or(fitted->duration);
  // Lengths are often written to two places, which may round them up.
  if (end > fitted->duration + 0.01) {
    context.Warn(JoinPath(field, "end"),
                 fmt::format("is past the clip's end, at {:g} s, so its last "
                             "pose is held until then",
                             fitted->duration));
  }
  // The clip's length is a float, which may fall just short of `start`.
  return ClipPart(fitted->clip, choice.start, std::max(end, choice.start));
}

}  // namespace kinema::scene
