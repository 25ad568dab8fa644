#include "server/scene/clip_choice.h"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "core/base/names.h"
#include "core/base/status.h"
#include "core/rig/clip_matching.h"
#include "core/rig/file_space.h"

namespace kinema::scene {
namespace {

struct FittedClip {
  std::shared_ptr<const Clip> clip;
  std::vector<std::string> unmatched;
  float duration = 0;
};

struct SharedClips {
  std::map<std::pair<const ClipKeys*, const RigSource*>, FittedClip> fitted;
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

absl::StatusOr<FittedClip> FitClip(const ClipKeys& keys,
                                   const formats::ModelFile& file,
                                   const RigSource& source,
                                   CompileContext& context) {
  const Rig& rig = source.posable->rig;
  MatchedClip matched = &file == source.file.get()
                            ? MatchedClip{keys, {}}
                            : MatchClip(keys, file.rig, rig);
  if (matched.keys.channels.empty() && !matched.unmatched.empty()) {
    return InField("file",
                   Invalid("the clip moves none of the node's joints: it moves "
                           "{}, and the node has {}",
                           ListSome(matched.unmatched),
                           ListSome(rig.skeleton.names.all())));
  }
  const auto claim = [&](size_t bytes) {
    return context.Reserve(static_cast<double>(bytes), 1, "bytes of keys");
  };
  KINEMA_ASSIGN_OR_RETURN(
      Clip clip,
      InField("clip", Clip::Make(FromFileSpace(std::move(matched.keys),
                                               source.file_space),
                                 rig.skeleton.size(), claim)));
  return FittedClip{std::make_shared<Clip>(std::move(clip)),
                    std::move(matched.unmatched), keys.duration};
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
  KINEMA_ASSIGN_OR_RETURN(const auto file,
                          FindClipFile(choice.file, rig, context.assets()));
  KINEMA_ASSIGN_OR_RETURN(const ClipKeys* keys,
                          InField("clip", FindClip(file->clips, choice.clip)));
  FittedClip& fitted = context.Shared<SharedClips>().fitted[{keys, &rig}];
  if (!fitted.clip) {
    KINEMA_ASSIGN_OR_RETURN(fitted, FitClip(*keys, *file, rig, context));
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
