// The C3D format, as c3d.org describes it. Analog data is skipped.

#include <bit>
#include <map>

#include "absl/strings/ascii.h"
#include "core/base/status.h"
#include "server/formats/markers.h"
#include "server/formats/readers.h"
#include "server/formats/words.h"

namespace kinema::formats {
namespace {

constexpr size_t kC3dBlock = 512;
enum Processor : uint8_t { kIntel = 84, kDec = 85, kMips = 86 };

// Beyond their end, bytes read as zero.
struct C3dBytes {
  uint8_t Byte(size_t at) const {
    return at < bytes.size() ? static_cast<uint8_t>(bytes[at]) : 0;
  }
  uint32_t Word(size_t at) const {
    return processor == kMips ? Byte(at) << 8 | Byte(at + 1)
                              : Byte(at + 1) << 8 | Byte(at);
  }
  float Float(size_t at) const {
    if (processor == kIntel)
      return std::bit_cast<float>(Word(at + 2) << 16 | Word(at));
    // A VAX's exponent is two more than IEEE's.
    return std::bit_cast<float>(Word(at) << 16 | Word(at + 2)) /
           (processor == kDec ? 4.0F : 1.0F);
  }
  std::string_view Text(size_t at, size_t size) const {
    return bytes.substr(std::min(at, bytes.size()), size);
  }

  std::string_view bytes;
  uint8_t processor = kIntel;
};

struct C3dParameter {
  // Where its values start, and the bytes of each, which are -1 for text.
  size_t data = 0;
  int type = 0;
  size_t width = 1, count = 1;
};

// By `GROUP:NAME`.
std::map<std::string, C3dParameter> ReadC3dParameters(const C3dBytes& file,
                                                      size_t at) {
  std::map<int, std::string> groups;
  std::multimap<int, std::pair<std::string, C3dParameter>> members;
  for (size_t step = 1; step > 0 && file.Byte(at) != 0; at += step) {
    const size_t length = std::abs(static_cast<int8_t>(file.Byte(at)));
    const int group = file.Byte(at + 1) - (file.Byte(at + 1) > 127 ? 256 : 0);
    const std::string name =
        absl::AsciiStrToUpper(std::string(file.Text(at + 2, length)));
    at += 2 + length;
    step = file.Word(at);
    if (group < 0) {
      groups[-group] = name;
      continue;
    }
    const size_t dimensions = file.Byte(at + 3);
    members.insert({group,
                    {name,
                     {at + 4 + dimensions,
                      file.Byte(at + 2) == 255 ? -1 : file.Byte(at + 2),
                      dimensions > 0 ? file.Byte(at + 4) : 1U,
                      dimensions > 1 ? file.Byte(at + 5) : 1U}}});
  }
  std::map<std::string, C3dParameter> parameters;
  for (const auto& [group, member] : members)
    parameters[groups[group] + ":" + member.first] = member.second;
  return parameters;
}

// Exactly `wanted` of them, which are empty where the file has too few.
std::vector<std::string> TextsOf(
    const C3dBytes& file, const std::map<std::string, C3dParameter>& parameters,
    const std::string& name, size_t wanted) {
  std::vector<std::string> texts;
  // A list of more than 255 goes on under numbered names.
  for (int part = 1; texts.size() < wanted; ++part) {
    const auto found =
        parameters.find(part == 1 ? name : name + std::to_string(part));
    if (found == parameters.end() || found->second.type != -1) break;
    const auto [data, type, width, count] = found->second;
    for (size_t i = 0; i < count; ++i) {
      const std::string_view text = file.Text(data + i * width, width);
      texts.push_back(AsUtf8(Trimmed(text.substr(0, text.find('\0')))));
    }
  }
  texts.resize(wanted);
  return texts;
}

}  // namespace

absl::StatusOr<ModelFile> ReadC3d(std::string_view bytes, Reading& reading) {
  constexpr uint32_t kMostInAWord = 65535;
  C3dBytes file = {bytes};
  if (bytes.size() < 2 * kC3dBlock || file.Byte(1) != 0x50 || file.Byte(0) == 0)
    return Invalid("{}: this is not a C3D file", reading.name());
  const size_t section = (file.Byte(0) - 1) * kC3dBlock;
  file.processor = file.Byte(section + 3);
  if (file.processor < kIntel || file.processor > kMips)
    return Invalid(
        "{}: its processor type is {}, and not Intel (84), DEC (85) or MIPS "
        "(86)",
        reading.name(), file.processor);
  const auto parameters = ReadC3dParameters(file, section + 4);

  // A negative scale says that the numbers are floats.
  const float scale = file.Float(12);
  const size_t markers = file.Word(2), width = scale < 0 ? 4 : 2,
               stride = (4 * markers + file.Word(4)) * width,
               data = (std::max(file.Word(16), 1U) - 1) * kC3dBlock;
  const size_t present = (bytes.size() - std::min(data, bytes.size())) /
                         std::max<size_t>(stride, 1);
  size_t frames =
      file.Word(8) == kMostInAWord
          ? present
          : file.Word(8) + 1 - std::min(file.Word(6), file.Word(8) + 1);
  if (present < frames)
    reading.Warn("it ends after {} of its {} frames", present, frames);
  frames = std::min(frames, present);
  KINEMA_RETURN_IF_ERROR(ReserveTake(markers, frames, reading));

  const std::vector<std::string> labels =
      TextsOf(file, parameters, "POINT:LABELS", markers);
  std::vector<WrittenName> names(markers);
  for (size_t i = 0; i < markers; ++i)
    names[i] = {labels[i], static_cast<int>(i)};
  MarkerTake take = {UniqueNames(names), file.Float(20),
                     std::vector<Vec3>(markers * frames)};
  for (size_t i = 0; i < take.points.size(); ++i) {
    const auto number = [&](size_t index) {
      const size_t at =
          data + i / markers * stride + (i % markers * 4 + index) * width;
      return scale < 0
                 ? file.Float(at)
                 : static_cast<float>(static_cast<int16_t>(file.Word(at))) *
                       scale;
    };
    if (number(3) >= 0) take.points[i] = {number(0), number(1), number(2)};
  }
  return ModelOfTake(std::move(take),
                     TextsOf(file, parameters, "POINT:UNITS", 1)[0], reading);
}

}  // namespace kinema::formats
