#include "server/formats/gltf/clips.h"

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "server/formats/gltf/accessors.h"

namespace kinema::formats::gltf {
namespace {

using Interpolation = Channel::Interpolation;
using Path = Channel::Path;
using Times = std::shared_ptr<const std::vector<float>>;

std::optional<Path> ParsePath(const std::string& name) {
  if (name == "translation") return Path::kPosition;
  if (name == "rotation") return Path::kRotation;
  if (name == "scale") return Path::kScale;
  if (name == "weights") return Path::kMorph;
  return std::nullopt;
}

absl::StatusOr<Interpolation> ParseInterpolation(const std::string& name) {
  if (name == "STEP") return Interpolation::kStep;
  if (name == "LINEAR") return Interpolation::kLinear;
  if (name == "CUBICSPLINE") return Interpolation::kCubic;
  return Invalid("{} is not STEP, LINEAR or CUBICSPLINE", Quoted(name));
}

void NormalizeRotations(std::vector<float>& values) {
  for (size_t i = 0; i < values.size(); i += 4) {
    const Quat q = Normalized(
        Quat{values[i], values[i + 1], values[i + 2], values[i + 3]});
    std::ranges::copy(std::array{q.x, q.y, q.z, q.w}, &values[i]);
  }
}

class ClipReader {
 public:
  ClipReader(const Document& document, std::span<const NodePlace> places,
             Reading& reading)
      : document_(document), places_(places), reading_(reading) {}

  absl::StatusOr<ClipKeys> Read(size_t index) {
    const tinygltf::Animation& animation = document_.model.animations[index];
    ClipKeys clip = {.name = animation.name};
    std::set<std::pair<int, Path>> targets;
    for (size_t i = 0; i < animation.channels.size(); ++i) {
      const tinygltf::AnimationChannel& channel = animation.channels[i];
      const auto sampler = static_cast<size_t>(channel.sampler);
      if (sampler >= animation.samplers.size()) {
        return InField(Element("channels", i),
                       Invalid("there is no samplers[{}]; the animation has {}",
                               sampler, animation.samplers.size()));
      }
      const auto leave_out = [&](std::string_view why) {
        reading_.Warn("animations[{}]: channels {} are left out", index, why);
      };
      const std::optional<Path> path = ParsePath(channel.target_path);
      if (!path || channel.target_node < 0) {
        leave_out("that move no node");
        continue;
      }
      const NodePlace& place = places_[channel.target_node];
      if (place.joint == kNoJoint) continue;
      if (path == Path::kMorph && place.morphs == 0) {
        leave_out("for morph targets that do not exist");
      } else if (!targets.emplace(place.joint, *path).second) {
        leave_out("that repeat an earlier one's target");
      } else {
        KINEMA_RETURN_IF_ERROR(InField(
            Element("samplers", sampler),
            AddChannels(animation.samplers[sampler], *path, place, clip)));
      }
    }
    return clip;
  }

 private:
  absl::StatusOr<Times> ReadTimes(int accessor) {
    Times& shared = times_[accessor];
    if (shared) return shared;
    KINEMA_ASSIGN_OR_RETURN(std::vector<float> times,
                            ReadFloats(document_, accessor, 1, reading_));
    if (times.empty()) return Invalid("there are no keys");
    if (const auto fall = std::ranges::is_sorted_until(times);
        fall != times.end()) {
      return Invalid("time goes back at key {}", fall - times.begin());
    }
    shared = std::make_shared<const std::vector<float>>(std::move(times));
    return shared;
  }

  absl::Status AddChannels(const tinygltf::AnimationSampler& sampler, Path path,
                           const NodePlace& place, ClipKeys& clip) {
    Channel channel = {.path = path, .target = place.joint};
    KINEMA_ASSIGN_OR_RETURN(
        channel.interpolation,
        InField("interpolation", ParseInterpolation(sampler.interpolation)));
    KINEMA_ASSIGN_OR_RETURN(channel.times,
                            InField("input", ReadTimes(sampler.input)));
    const auto width = static_cast<size_t>(channel.width());
    KINEMA_ASSIGN_OR_RETURN(
        std::vector<float> values,
        InField("output",
                ReadFloats(document_, sampler.output, width, reading_)));
    const bool is_cubic = channel.interpolation == Interpolation::kCubic;
    const size_t rows = channel.times->size() * (is_cubic ? 3 : 1);
    const size_t needed = rows * (path == Path::kMorph ? place.morphs : 1);
    if (values.size() != needed * width) {
      return InField(
          "output",
          Invalid("it has {} elements where {} keys need {}",
                  values.size() / width, channel.times->size(), needed));
    }
    clip.duration = std::max(clip.duration, channel.times->back());

    if (path != Path::kMorph) {
      // A cubic's keys must keep their length to match their tangents; it is
      // the result that is normalised.
      if (path == Path::kRotation && !is_cubic) NormalizeRotations(values);
      channel.values = std::move(values);
      clip.channels.push_back(std::move(channel));
      return absl::OkStatus();
    }
    // Each row has one value, or one tangent, for every morph target.
    KINEMA_RETURN_IF_ERROR(reading_.Reserve(place.morphs, 2 * sizeof(Channel)));
    channel.values.resize(rows);
    for (size_t morph = 0; morph < place.morphs; ++morph) {
      channel.target = place.first_morph + static_cast<int>(morph);
      for (size_t row = 0; row < rows; ++row) {
        channel.values[row] = values[row * place.morphs + morph];
      }
      clip.channels.push_back(channel);
    }
    return absl::OkStatus();
  }

  const Document& document_;
  std::span<const NodePlace> places_;
  Reading& reading_;
  // By accessor.
  std::map<int, Times> times_;
};

}  // namespace

absl::StatusOr<std::vector<ClipKeys>> ReadClips(
    const Document& document, std::span<const NodePlace> places,
    Reading& reading) {
  ClipReader reader(document, places, reading);
  std::vector<ClipKeys> clips(document.model.animations.size());
  for (size_t i = 0; i < clips.size(); ++i) {
    KINEMA_ASSIGN_OR_RETURN(clips[i],
                            InField(Element("animations", i), reader.Read(i)));
  }
  return clips;
}

}  // namespace kinema::formats::gltf
