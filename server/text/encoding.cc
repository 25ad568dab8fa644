#include "server/text/encoding.h"

#include <cstddef>

#include "core/base/names.h"
#include "core/base/status.h"
#include "core/base/utf8.h"
#include "core/base/wide_text.h"

namespace kinema::text {
namespace {

using std::string_view_literals::operator""sv;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// Without a mark, the first character is taken to be ASCII (YAML 1.2, 5.2).
TextUnits DetectUnits(std::string_view bytes) {
  if (bytes.size() >= 4 && bytes.starts_with("\0\0"sv)) return {4, true};
  if (bytes.size() >= 4 && bytes.substr(2, 2) == "\0\0"sv) return {4, false};
  if (bytes.size() < 2) return {};
  if (bytes.starts_with("\xFE\xFF") || bytes[0] == '\0') return {2, true};
  if (bytes.starts_with("\xFF\xFE") || bytes[1] == '\0') return {2, false};
  return {};
}

std::string Mended(std::string_view bytes) {
  while (bytes.starts_with(kByteOrderMark)) {
    bytes.remove_prefix(kByteOrderMark.size());
  }
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    size_t size = 1;
    if (bytes[0] == '\r') {
      size = bytes.starts_with("\r\n") ? 2 : 1;
      text += '\n';
    } else if (static_cast<unsigned char>(bytes[0]) < 0x80) {
      text += bytes[0];
    } else if (const size_t whole = Utf8CharacterSize(bytes); whole > 0) {
      size = whole;
      text += bytes.substr(0, size);
    } else {
      text += kReplacementCharacter;
    }
    bytes.remove_prefix(size);
  }
  return text;
}

}  // namespace

std::string DecodeText(std::string_view bytes) {
  const TextUnits units = DetectUnits(bytes);
  return units.size == 1 ? Mended(bytes) : Mended(FromWideUnits(bytes, units));
}

absl::Status CheckIntact(std::string_view text) {
  if (IsUtf8(text) &&
      text.find(kReplacementCharacter) == std::string_view::npos) {
    return absl::OkStatus();
  }
  return Invalid("{} is not valid UTF-8; save the file as UTF-8", Quoted(text));
}

}  // namespace kinema::text
