#include "server/session/naming.h"

#include <cstdint>

#include "absl/strings/escaping.h"
#include "core/base/names.h"
#include "core/base/status.h"
#include "core/base/utf8.h"

namespace kinema::session {
namespace {

constexpr std::string_view kPageTokenPrefix = "after:";

// The bytes of the first character, or 0 if a name may not have it.
size_t NameCharacterSize(std::string_view text) {
  const size_t size = Utf8CharacterSize(text);
  const auto byte = [&](int i) { return static_cast<unsigned char>(text[i]); };
  const bool control = (size == 1 && (byte(0) < 0x20 || byte(0) == 0x7f)) ||
                       (size == 2 && byte(0) == 0xc2 && byte(1) < 0xa0);
  return control ? 0 : size;
}

// The longest start of `text` that makes a name of at most `max_bytes`.
std::string_view NamePrefix(std::string_view text, size_t max_bytes) {
  size_t end = 0;
  while (end < text.size()) {
    const size_t size = NameCharacterSize(text.substr(end));
    if (size == 0 || end + size > max_bytes) break;
    end += size;
  }
  return text.substr(0, end);
}

absl::Status CheckText(std::string_view field, const std::string& text,
                       size_t max_bytes) {
  if (text.size() > max_bytes)
    return Invalid("{}: has {} bytes, and the limit is {}", field, text.size(),
                   max_bytes);
  if (NamePrefix(text, max_bytes) != text)
    return Invalid("{}: {} has a control character", field, Quoted(text));
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckName(const std::string& name) {
  return CheckText("name", name, kMaxNameBytes);
}

absl::Status CheckLabels(const v1::SessionOptions& options) {
  constexpr size_t kMostLabels = 32;
  constexpr size_t kLongestValue = 256;
  if (options.labels().size() > kMostLabels)
    return Invalid("options.labels: there are {}, and the limit is {}",
                   options.labels().size(), kMostLabels);
  for (const auto& [key, value] : options.labels()) {
    if (key.empty()) return Invalid("options.labels: each needs a key");
    KINEMA_RETURN_IF_ERROR(CheckText("options.labels", key, kMaxNameBytes));
    KINEMA_RETURN_IF_ERROR(CheckText("options.labels", value, kLongestValue));
  }
  return absl::OkStatus();
}

std::string FreeName(std::string_view wish,
                     absl::FunctionRef<bool(const std::string&)> is_taken) {
  constexpr size_t kRoomForNumber = 12;
  std::string stem(NamePrefix(wish, kMaxNameBytes - kRoomForNumber));
  if (stem.empty()) stem = "session";
  const auto numbered = [&](uint64_t number) {
    return number == 1 ? stem : fmt::format("{}-{}", stem, number);
  };
  // Bisection finds a free number just after a taken one, among thousands too.
  uint64_t free = 1;
  while (is_taken(numbered(free))) free *= 2;
  for (uint64_t taken = free / 2; free - taken > 1;) {
    const uint64_t middle = (taken + free) / 2;
    (is_taken(numbered(middle)) ? taken : free) = middle;
  }
  return numbered(free);
}

std::string PageToken(const std::string& last_name) {
  return absl::WebSafeBase64Escape(std::string(kPageTokenPrefix) + last_name);
}

absl::StatusOr<std::string> LastNameIn(const std::string& token) {
  std::string text;
  if (token.empty()) return text;
  if (!absl::WebSafeBase64Unescape(token, &text) ||
      !text.starts_with(kPageTokenPrefix)) {
    return Invalid("page_token: {} did not come from ListSessions",
                   Quoted(token));
  }
  return text.substr(kPageTokenPrefix.size());
}

}  // namespace kinema::session
