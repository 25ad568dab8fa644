// From the bytes that editors save to UTF-8.

#ifndef KINEMA_SERVER_TEXT_ENCODING_H_
#define KINEMA_SERVER_TEXT_ENCODING_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace kinema::text {

// Takes UTF-8, UTF-16 or UTF-32, with or without a byte order mark, and gives
// UTF-8 whose lines end in LF. What is not a character becomes U+FFFD, so that
// a comment in an old code page does no harm.
std::string DecodeText(std::string_view bytes);

// Refuses a string that is not UTF-8 or that DecodeText had to mend, as there
// is no telling which letter was meant.
absl::Status CheckIntact(std::string_view text);

}  // namespace kinema::text

#endif  // KINEMA_SERVER_TEXT_ENCODING_H_
