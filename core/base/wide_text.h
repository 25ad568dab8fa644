// From UTF-16 and UTF-32 to UTF-8. What is not a character becomes U+FFFD.

#ifndef KINEMA_CORE_BASE_WIDE_TEXT_H_
#define KINEMA_CORE_BASE_WIDE_TEXT_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace kinema {

inline constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD";

struct TextUnits {
  // In bytes.
  size_t size = 1;
  bool big_endian = false;
};

void AppendUtf8(uint32_t code, std::string& text);

// `units` are of two bytes or four.
std::string FromWideUnits(std::string_view bytes, TextUnits units);

}  // namespace kinema

#endif  // KINEMA_CORE_BASE_WIDE_TEXT_H_
