#include "server/scene/play_compiler.h"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>

#include "core/base/names.h"
#include "core/base/status.h"
#include "core/rig/clip.h"
#include "core/rig/clip_matching.h"
#include "core/rig/file_space.h"
#include "server/scene/property_reader.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

constexpr int kMostLayers = 64;

struct FittedClip {
  std::shared_ptr<const Clip> clip;
  std::vector<std::string> unmatched;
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
                    std::move(matched.unmatched)};
}

absl::StatusOr<std::shared_ptr<const formats::ModelFile>> FindClipFile(
    const v1::Play& play, const RigSource& rig, SceneAssets& assets) {
  if (!play.file().empty()) {
    auto file = assets.Model(play.file(), rig.options);
    if (file.ok() && (*file)->clips.empty()) {
      file = Invalid("{} has no clips", Quoted(play.file()));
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

// A layer with its clip and the part of it to play. `field` is the path of
// `play`, for warnings.
absl::StatusOr<Layer> ChooseClip(const v1::Play& play, const std::string& field,
                                 const RigSource& rig,
                                 CompileContext& context) {
  KINEMA_ASSIGN_OR_RETURN(const auto file,
                          FindClipFile(play, rig, context.assets()));
  KINEMA_ASSIGN_OR_RETURN(const ClipKeys* keys,
                          InField("clip", FindClip(file->clips, play.clip())));
  FittedClip& fitted = context.Shared<SharedClips>().fitted[{keys, &rig}];
  if (!fitted.clip) {
    KINEMA_ASSIGN_OR_RETURN(fitted, FitClip(*keys, *file, rig, context));
  }
  if (!fitted.unmatched.empty()) {
    context.Warn(JoinPath(field, "file"),
                 fmt::format("the clip also moves {}, which the node lacks",
                             ListSome(fitted.unmatched)));
  }

  Layer layer = {.clip = fitted.clip,
                 .start = play.start(),
                 .end = play.has_end() ? play.end() : keys->duration,
                 .repeat = ToRepeat(play.repeat()),
                 .from_end = play.speed() < 0};
  KINEMA_RETURN_IF_ERROR(InField("start", kNonNegative.Check(layer.start)));
  if (static_cast<float>(layer.start) > keys->duration) {
    return InField(
        "start", Invalid("is past the clip's end, at {:g} s", keys->duration));
  }
  if (!play.has_end()) return layer;
  KINEMA_RETURN_IF_ERROR(InField("end", kNonNegative.Check(layer.end)));
  if (layer.end < layer.start) {
    return InField("end", Invalid("is before `start`; to play backwards, give "
                                  "a negative `speed`"));
  }
  // Lengths are often written to two places, which may round them up.
  if (layer.end > keys->duration + 0.01) {
    context.Warn(JoinPath(field, "end"),
                 fmt::format("is past the clip's end, at {:g} s, so its last "
                             "pose is held until then",
                             keys->duration));
  }
  return layer;
}

absl::StatusOr<Layer> CompileLayer(const v1::Play& play,
                                   const std::string& field,
                                   const RigSource& rig,
                                   CompileContext& context,
                                   PropertyTable& properties) {
  KINEMA_ASSIGN_OR_RETURN(
      Layer layer, InField(field, ChooseClip(play, field, rig, context)));
  // The clip's length is a float, which may fall just short of `start`.
  layer.end = std::max(layer.end, layer.start);
  ValueReader read;
  PropertyReader add(field, properties, read);
  layer.speed = add.Number("speed", play.has_speed() ? play.speed() : 1);
  layer.weight =
      add.Number("weight", play.has_weight() ? play.weight() : 1, kZeroToOne);
  layer.offset = add.Number("offset", play.offset());
  KINEMA_RETURN_IF_ERROR(read.status());
  return layer;
}

}  // namespace

absl::StatusOr<std::vector<Layer>> CompilePlay(const v1::Play& play,
                                               const RigSource& rig,
                                               CompileContext& context,
                                               PropertyTable& properties) {
  constexpr uint64_t kBytesPerLayer = 512;
  if (play.layers_size() > kMostLayers) {
    return InField("play.layers", Invalid("may be at most {}, not {}",
                                          kMostLayers, play.layers_size()));
  }
  KINEMA_RETURN_IF_ERROR(InField(
      "play",
      context.Reserve(1 + play.layers_size(), kBytesPerLayer, "layers")));
  std::vector<Layer> layers;
  KINEMA_ASSIGN_OR_RETURN(layers.emplace_back(),
                          CompileLayer(play, "play", rig, context, properties));
  for (const v1::Play& layer : play.layers()) {
    const std::string field = Indexed("play.layers", layers.size() - 1);
    if (!layer.layers().empty()) {
      return InField(JoinPath(field, "layers"),
                     Invalid("a layer cannot have layers of its own"));
    }
    KINEMA_ASSIGN_OR_RETURN(
        layers.emplace_back(),
        CompileLayer(layer, field, rig, context, properties));
  }
  return layers;
}

void AskForClipFiles(const v1::Play& play, SceneAssets& assets) {
  const auto ask = [&](const std::string& file) {
    if (!file.empty()) assets.Read("", file).IgnoreError();
  };
  ask(play.file());
  for (const v1::Play& layer : play.layers()) ask(layer.file());
}

}  // namespace kinema::scene
