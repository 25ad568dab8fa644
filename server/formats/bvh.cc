// Biovision Hierarchy: a skeleton, then a line of channel values for each
// frame.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "server/formats/readers.h"
#include "server/formats/words.h"

namespace kinema::formats {
namespace {

using Path = Channel::Path;

// One of the numbers in a frame.
struct Column {
  int joint = 0;
  Path path = Path::kPosition;
  int axis = 0;
};

// A file as written.
struct Take {
  Skeleton skeleton;
  std::vector<Column> columns;
  double frame_time = 0;
  size_t frames = 0;
  // Frame by frame.
  std::vector<float> values;

  float Value(size_t frame, size_t column) const {
    return values[frame * columns.size() + column];
  }
};

std::optional<Column> ParseColumn(std::string_view word, int joint) {
  constexpr auto kPaths = std::to_array<std::pair<std::string_view, Path>>(
      {{"position", Path::kPosition},
       {"rotation", Path::kRotation},
       {"scale", Path::kScale}});
  const size_t letter = word.empty() ? std::string_view::npos
                                     : std::string_view("XYZxyz").find(word[0]);
  if (letter == std::string_view::npos) return std::nullopt;
  for (const auto& [name, path] : kPaths) {
    if (IsWord(word.substr(1), name)) {
      return Column{joint, path, static_cast<int>(letter % 3)};
    }
  }
  return std::nullopt;
}

// Errors leave out the place, which is the line last read.
class BvhParser {
 public:
  BvhParser(Lines& lines, Reading& reading)
      : lines_(lines), reading_(reading) {}

  absl::StatusOr<Take> Parse() && {
    std::string_view word = NextWord();
    if (IsWord(word, "HIERARCHY")) word = NextWord();
    if (!IsWord(word, "ROOT")) return Expected("HIERARCHY and ROOT", word);
    for (; IsWord(word, "ROOT"); word = NextWord()) {
      KINEMA_RETURN_IF_ERROR(ParseTree());
    }
    take_.skeleton.names = UniqueNames(names_);
    if (word.empty()) {
      reading_.Warn("there is no MOTION, only a skeleton");
    } else if (IsWord(word, "MOTION")) {
      KINEMA_RETURN_IF_ERROR(ParseMotion());
    } else {
      return Expected("MOTION", word);
    }
    return std::move(take_);
  }

 private:
  static absl::Status Expected(std::string_view what, std::string_view found) {
    if (found.empty()) return Invalid("the file ends; expected {}", what);
    return Invalid("expected {}, found {}", what, Quoted(found));
  }

  // Braces and colons are words even with no space round them.
  std::string_view NextWord() {
    if (line_.empty()) line_ = lines_.Next();
    size_t size = 0;
    while (size < line_.size() && static_cast<uint8_t>(line_[size]) > ' ' &&
           line_[size] != '{' && line_[size] != '}' && line_[size] != ':') {
      ++size;
    }
    const std::string_view word = line_.substr(0, std::max<size_t>(size, 1));
    line_ = Trimmed(line_.substr(word.size()));
    return word;
  }

  absl::Status Expect(std::string_view keyword) {
    const std::string_view word = NextWord();
    if (IsWord(word, keyword)) return absl::OkStatus();
    return Expected(Quoted(keyword), word);
  }

  absl::StatusOr<double> Number() {
    std::string_view word = NextWord();
    if (word == ":") word = NextWord();
    if (const std::optional<double> number = ParseNumber(word)) return *number;
    return Expected("a finite number", word);
  }

  absl::StatusOr<Vec3> Offset() {
    Vec3 offset;
    for (int axis = 0; axis < 3; ++axis) {
      KINEMA_ASSIGN_OR_RETURN(const double number, Number());
      offset[axis] = static_cast<float>(number);
    }
    return offset;
  }

  // All up to the brace or the line's end, since names may hold spaces.
  std::string_view TakeName() {
    const size_t size = std::min(line_.find('{'), line_.size());
    const std::string_view name = Trimmed(line_.substr(0, size));
    line_.remove_prefix(size);
    return name;
  }

  absl::StatusOr<int> OpenJoint(int parent) {
    if (names_.size() == kMaxJoints) {
      return TooLarge("there are more than {} joints", kMaxJoints);
    }
    const int joint = static_cast<int>(names_.size());
    names_.push_back({std::string(TakeName()), joint});
    take_.skeleton.parents.push_back(parent);
    take_.skeleton.rest.emplace_back();
    take_.skeleton.tips.emplace_back();
    KINEMA_RETURN_IF_ERROR(Expect("{"));
    return joint;
  }

  absl::Status ParseTree() {
    Skeleton& skeleton = take_.skeleton;
    KINEMA_ASSIGN_OR_RETURN(int joint, OpenJoint(kNoJoint));
    while (joint != kNoJoint) {
      const std::string_view word = NextWord();
      if (word == "}") {
        joint = skeleton.parents[joint];
      } else if (IsWord(word, "JOINT")) {
        KINEMA_ASSIGN_OR_RETURN(joint, OpenJoint(joint));
      } else if (IsWord(word, "OFFSET")) {
        KINEMA_ASSIGN_OR_RETURN(skeleton.rest[joint].position, Offset());
      } else if (IsWord(word, "CHANNELS")) {
        KINEMA_RETURN_IF_ERROR(ParseChannels(joint));
      } else if (IsWord(word, "End")) {
        KINEMA_RETURN_IF_ERROR(ParseEndSite(joint));
      } else {
        return Expected(
            fmt::format("OFFSET, CHANNELS, JOINT, End Site or \"}}\" in {}",
                        Quoted(names_[joint].text)),
            word);
      }
    }
    return absl::OkStatus();
  }

  absl::Status ParseChannels(int joint) {
    constexpr int kMostChannels = 9;
    KINEMA_ASSIGN_OR_RETURN(const double count, Number());
    if (count < 0 || count > kMostChannels || count != std::floor(count)) {
      return Invalid("a joint has 0 to {} channels, not {}", kMostChannels,
                     count);
    }
    joints_with_channels_.resize(names_.size());
    if (joints_with_channels_[joint]) {
      return Invalid("{} has CHANNELS twice", Quoted(names_[joint].text));
    }
    joints_with_channels_[joint] = true;
    for (int i = 0; i < static_cast<int>(count); ++i) {
      const std::string_view word = NextWord();
      const std::optional<Column> column = ParseColumn(word, joint);
      if (!column) return Expected("a channel such as Xrotation", word);
      take_.columns.push_back(*column);
    }
    return absl::OkStatus();
  }

  absl::Status ParseEndSite(int joint) {
    TakeName();
    KINEMA_RETURN_IF_ERROR(Expect("{"));
    KINEMA_RETURN_IF_ERROR(Expect("OFFSET"));
    KINEMA_ASSIGN_OR_RETURN(take_.skeleton.tips[joint], Offset());
    return Expect("}");
  }

  absl::Status ParseMotion() {
    KINEMA_RETURN_IF_ERROR(Expect("Frames"));
    KINEMA_ASSIGN_OR_RETURN(const double declared, Number());
    if (const std::string_view word = NextWord(); IsWord(word, "Frame")) {
      KINEMA_RETURN_IF_ERROR(Expect("Time"));
    } else if (!IsWord(word, "FrameTime")) {
      return Expected("\"Frame Time\"", word);
    }
    KINEMA_ASSIGN_OR_RETURN(take_.frame_time, Number());
    if (take_.frame_time < 0 || (take_.frame_time == 0 && declared > 1)) {
      return Invalid("Frame Time must be positive, not {}", take_.frame_time);
    }
    KINEMA_RETURN_IF_ERROR(ParseFrames());
    return CheckFrameCount(declared);
  }

  // A frame may be wrapped over lines if the first is, but always ends with a
  // line, so that a lost number cannot shift all that follow.
  absl::Status ParseFrames() {
    const size_t width = take_.columns.size();
    if (line_.empty()) line_ = lines_.Next();
    for (; !line_.empty(); line_ = lines_.Next()) {
      const size_t before = LeftOver();
      KINEMA_RETURN_IF_ERROR(ParseValues());
      const size_t count = LeftOver();
      if (count == width) {
        KINEMA_RETURN_IF_ERROR(reading_.Reserve(width, 6 * sizeof(float)));
        ++take_.frames;
      } else if (count > width && before > 0) {
        return Invalid(
            "frame {} has {} numbers before this line and {} with it, but the "
            "skeleton has {} channels",
            take_.frames + 1, before, count, width);
      } else if (count < width && lines_.AtEnd()) {
        break;
      } else if (count < width && (take_.frames == 0 || wrapped_)) {
        wrapped_ = true;
      } else {
        return Invalid(
            "frame {} has {} numbers, but the skeleton has {} channels",
            take_.frames + 1, count, width);
      }
    }
    return absl::OkStatus();
  }

  absl::Status ParseValues() {
    while (const std::optional<float> value = TakeNumber(line_)) {
      take_.values.push_back(*value);
    }
    if (line_.empty() || line_.starts_with('#')) return absl::OkStatus();
    return Expected("a finite number", TakeWord(line_));
  }

  // How many numbers follow the last whole frame.
  size_t LeftOver() const {
    return take_.values.size() - take_.frames * take_.columns.size();
  }

  // People trim takes and leave the header, so a wrong count is forgiven as
  // long as each frame is plainly whole.
  absl::Status CheckFrameCount(double declared) {
    const size_t width = take_.columns.size();
    if (LeftOver() > 0) {
      return Invalid("the file is cut off: frame {} has {} of its {} numbers",
                     take_.frames + 1, LeftOver(), width);
    }
    if (width == 0 || static_cast<double>(take_.frames) == declared) {
      return absl::OkStatus();
    }
    if (take_.frames == 0) {
      return Invalid("the file is cut off: it has none of its {} frames",
                     declared);
    }
    if (wrapped_) {
      return Invalid(
          "the header says {} frames, but with {} channels the numbers make {}",
          declared, width, take_.frames);
    }
    reading_.Warn("the header says {} frames but there are {}", declared,
                  take_.frames);
    return absl::OkStatus();
  }

  Lines& lines_;
  Reading& reading_;
  // What is left of the current line.
  std::string_view line_;
  std::vector<WrittenName> names_;
  std::vector<bool> joints_with_channels_;
  // Whether frames run over several lines.
  bool wrapped_ = false;
  Take take_;
};

// Channels that replace OFFSET are about as long as it is, since bones keep
// their length. Ones that are far shorter can only be meant to add to it.
bool PositionsAddToOffsets(const Take& take) {
  double moved = 0;
  double offset = 0;
  for (size_t column = 0; column < take.columns.size(); ++column) {
    const auto [joint, path, axis] = take.columns[column];
    if (path != Path::kPosition || take.skeleton.parents[joint] == kNoJoint) {
      continue;
    }
    const float rest = take.skeleton.rest[joint].position[axis];
    if (rest == 0) continue;
    for (size_t frame = 0; frame < take.frames; ++frame) {
      moved += std::abs(take.Value(frame, column));
      offset += std::abs(rest);
    }
  }
  return moved < 0.1 * offset;
}

std::vector<float> RotationKeys(const Take& take,
                                std::span<const size_t> columns) {
  std::vector<float> keys;
  keys.reserve(4 * take.frames);
  Quat previous;
  for (size_t frame = 0; frame < take.frames; ++frame) {
    Quat q;
    for (const size_t column : columns) {
      const float degrees = std::remainder(take.Value(frame, column), 360.0F);
      q = q *
          AxisAngle(Vec3::Axis(take.columns[column].axis), Radians(degrees));
    }
    previous = Normalized(Dot(q, previous) < 0 ? -q : q);
    keys.insert(keys.end(), {previous.x, previous.y, previous.z, previous.w});
  }
  return keys;
}

// An axis that has no column keeps its value in `rest`.
std::vector<float> VectorKeys(const Take& take, std::span<const size_t> columns,
                              Vec3 rest, bool add) {
  std::vector<float> keys;
  keys.reserve(3 * take.frames);
  for (size_t frame = 0; frame < take.frames; ++frame) {
    Vec3 v = rest;
    for (const size_t column : columns) {
      const int axis = take.columns[column].axis;
      v[axis] = take.Value(frame, column) + (add ? rest[axis] : 0);
    }
    keys.insert(keys.end(), {v.x, v.y, v.z});
  }
  return keys;
}

absl::StatusOr<ClipKeys> MakeClip(const Take& take, bool add_positions) {
  const double duration =
      static_cast<double>(take.frames - 1) * take.frame_time;
  if (duration > std::numeric_limits<float>::max() ||
      (take.frames > 1 && duration == 0)) {
    return Invalid("Frame Time {} is out of range", take.frame_time);
  }
  auto times = std::make_shared<std::vector<float>>();
  for (size_t frame = 0; frame < take.frames; ++frame) {
    times->push_back(
        static_cast<float>(static_cast<double>(frame) * take.frame_time));
  }
  std::map<std::pair<int, Path>, std::vector<size_t>> columns_by_target;
  for (size_t i = 0; i < take.columns.size(); ++i) {
    columns_by_target[{take.columns[i].joint, take.columns[i].path}].push_back(
        i);
  }
  ClipKeys clip = {.duration = times->back()};
  for (const auto& [target, columns] : columns_by_target) {
    const auto [joint, path] = target;
    const Transform& rest = take.skeleton.rest[joint];
    Channel channel = {.path = path, .target = joint, .times = times};
    if (path == Path::kRotation) {
      channel.values = RotationKeys(take, columns);
    } else if (path == Path::kPosition) {
      channel.values = VectorKeys(take, columns, rest.position, add_positions);
    } else {
      channel.values = VectorKeys(take, columns, rest.scale, /*add=*/false);
    }
    if (!std::ranges::all_of(channel.values,
                             [](float v) { return std::isfinite(v); })) {
      return Invalid("the position of {} is out of range",
                     Quoted(take.skeleton.names[joint]));
    }
    clip.channels.push_back(std::move(channel));
  }
  return clip;
}

}  // namespace

absl::StatusOr<ModelFile> ReadBvh(std::string_view bytes,
                                  PositionChannels position_channels,
                                  Reading& reading) {
  Lines lines(reading.name(), bytes);
  absl::StatusOr<Take> take = BvhParser(lines, reading).Parse();
  if (!take.ok()) return At(lines.Where(), take.status());
  ModelFile model;
  if (take->frames > 0) {
    const bool add = position_channels == PositionChannels::kDetect
                         ? PositionsAddToOffsets(*take)
                         : position_channels == PositionChannels::kAdd;
    absl::StatusOr<ClipKeys> clip = MakeClip(*take, add);
    if (!clip.ok()) return At(reading.name(), clip.status());
    model.clips.push_back(*std::move(clip));
  }
  model.rig.skeleton = std::move(take->skeleton);
  return model;
}

}  // namespace kinema::formats
