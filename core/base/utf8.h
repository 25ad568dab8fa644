#ifndef KINEMA_CORE_BASE_UTF8_H_
#define KINEMA_CORE_BASE_UTF8_H_

#include <cstddef>
#include <string_view>

namespace kinema {

// The bytes in the first character of `text`, or 0 if it is not UTF-8.
size_t Utf8CharacterSize(std::string_view text);

bool IsUtf8(std::string_view text);

}  // namespace kinema

#endif  // KINEMA_CORE_BASE_UTF8_H_
