#include "server/text/encoding.h"

#include <cstddef>
#include <cstdint>

#include "core/base/names.h"
#include "core/base/status.h"
#include "core/base/utf8.h"

namespace kinema::text {
namespace {

using std::string_view_literals::operator""sv;

constexpr std::string_view kReplacement = "\xEF\xBF\xBD";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

struct Units {
  size_t size = 1;
  bool big_endian = false;
};

// Without a mark, the first character is taken to be ASCII (YAML 1.2, 5.2).
Units DetectUnits(std::string_view bytes) {
  if (bytes.size() >= 4 && bytes.starts_with("\0\0"sv)) return {4, true};
  if (bytes.size() >= 4 && bytes.substr(2, 2) == "\0\0"sv) return {4, false};
  if (bytes.size() < 2) return {};
  if (bytes.starts_with("\xFE\xFF") || bytes[0] == '\0') return {2, true};
  if (bytes.starts_with("\xFF\xFE") || bytes[1] == '\0') return {2, false};
  return {};
}

uint32_t TakeUnit(std::string_view& bytes, Units units) {
  uint32_t unit = 0;
  for (size_t i = 0; i < units.size; ++i) {
    const char byte = bytes[units.big_endian ? i : units.size - 1 - i];
    unit = (unit << 8) | static_cast<unsigned char>(byte);
  }
  bytes.remove_prefix(units.size);
  return unit;
}

void AppendUtf8(uint32_t code, std::string& text) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  if (code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) {
    text += kReplacement;
    return;
  }
  const int more =
      1 + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
  text += static_cast<char>((0xFF80U >> more) | (code >> (6 * more)));
  for (int i = more - 1; i >= 0; --i) {
    text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
  }
}

std::string FromWideUnits(std::string_view bytes, Units units) {
  std::string text;
  text.reserve(bytes.size() / units.size);
  while (bytes.size() >= units.size) {
    uint32_t code = TakeUnit(bytes, units);
    if (units.size == 2 && code >> 10 == 0xD800 >> 10 && bytes.size() >= 2) {
      std::string_view after = bytes;
      if (const uint32_t low = TakeUnit(after, units);
          low >> 10 == 0xDC00 >> 10) {
        code = 0x10000 + ((code & 0x3FF) << 10) + (low & 0x3FF);
        bytes = after;
      }
    }
    AppendUtf8(code, text);
  }
  if (!bytes.empty()) text += kReplacement;
  return text;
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
      text += kReplacement;
    }
    bytes.remove_prefix(size);
  }
  return text;
}

}  // namespace

std::string DecodeText(std::string_view bytes) {
  const Units units = DetectUnits(bytes);
  return units.size == 1 ? Mended(bytes) : Mended(FromWideUnits(bytes, units));
}

absl::Status CheckIntact(std::string_view text) {
  if (IsUtf8(text) && text.find(kReplacement) == std::string_view::npos) {
    return absl::OkStatus();
  }
  return Invalid("{} is not valid UTF-8; save the file as UTF-8", Quoted(text));
}

}  // namespace kinema::text
