// Protobuf strings must be UTF-8, and files need not be.

#ifndef KINEMA_CLIENT_SDK_INTERNAL_UNICODE_H_
#define KINEMA_CLIENT_SDK_INTERNAL_UNICODE_H_

#include <optional>
#include <string>
#include <string_view>

namespace kinema::sdk {

// `encoding` is a name that iconv knows. Empty if `bytes` are not in it.
std::optional<std::string> ToUtf8(const char* encoding, std::string_view bytes);

bool IsUtf8(std::string_view bytes);

// Keeps what is UTF-8 already, and reads the rest as Latin-1.
std::string MendUtf8(std::string_view bytes);

}  // namespace kinema::sdk

#endif  // KINEMA_CLIENT_SDK_INTERNAL_UNICODE_H_
