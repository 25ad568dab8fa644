#include "core/base/wide_text.h"

namespace kinema {
namespace {

uint32_t TakeUnit(std::string_view& bytes, TextUnits units) {
  uint32_t unit = 0;
  for (size_t i = 0; i < units.size; ++i) {
    const char byte = bytes[units.big_endian ? i : units.size - 1 - i];
    unit = (unit << 8) | static_cast<unsigned char>(byte);
  }
  bytes.remove_prefix(units.size);
  return unit;
}

}  // namespace

void AppendUtf8(uint32_t code, std::string& text) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  if (code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) {
    text += kReplacementCharacter;
    return;
  }
  const int more =
      1 + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
  text += static_cast<char>((0xFF80U >> more) | (code >> (6 * more)));
  for (int i = more - 1; i >= 0; --i) {
    text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
  }
}

std::string FromWideUnits(std::string_view bytes, TextUnits units) {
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
  if (!bytes.empty()) text += kReplacementCharacter;
  return text;
}

}  // namespace kinema
