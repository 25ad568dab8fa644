#include "client/sdk/internal/unicode.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

#include "absl/strings/ascii.h"

namespace kinema::sdk {
namespace {

class Converter {
 public:
  Converter(const char* from, const char* to) : state_(iconv_open(to, from)) {}
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() {
    if (is_open()) iconv_close(state_);
  }

  // Converts up to the first fault, appending to `result` unless that is null.
  // Returns how much of `bytes` that took.
  size_t Convert(std::string_view bytes, std::string* result) const {
    // iconv does not write to its input.
    char* in = const_cast<char*>(bytes.data());
    size_t in_left = bytes.size();
    std::array<char, 4096> block{};
    for (bool more = is_open(); more && in_left > 0;) {
      char* out = block.data();
      size_t out_left = block.size();
      errno = 0;
      iconv(state_, &in, &in_left, &out, &out_left);
      more = errno == E2BIG;
      if (result != nullptr) result->append(block.data(), out);
    }
    return bytes.size() - in_left;
  }

 private:
  bool is_open() const { return reinterpret_cast<intptr_t>(state_) != -1; }

  iconv_t state_;
};

// UTF-16 holds exactly the letters that protobuf takes in a string.
Converter Utf8Checker() { return {"UTF-8", "UTF-16LE"}; }

}  // namespace

std::optional<std::string> ToUtf8(const char* encoding,
                                  std::string_view bytes) {
  std::string text;
  if (Converter(encoding, "UTF-8").Convert(bytes, &text) < bytes.size()) {
    return std::nullopt;
  }
  return text;
}

bool IsUtf8(std::string_view bytes) {
  return std::ranges::all_of(bytes, absl::ascii_isascii) ||
         Utf8Checker().Convert(bytes, nullptr) == bytes.size();
}

std::string MendUtf8(std::string_view bytes) {
  if (IsUtf8(bytes)) return std::string(bytes);
  const Converter checker = Utf8Checker();
  for (std::string text;;) {
    const size_t good = checker.Convert(bytes, nullptr);
    text += bytes.substr(0, good);
    if (good == bytes.size()) return text;
    const auto letter = static_cast<unsigned char>(bytes[good]);
    text += static_cast<char>(0xC0 | (letter >> 6));
    text += static_cast<char>(0x80 | (letter & 0x3F));
    bytes.remove_prefix(good + 1);
  }
}

}  // namespace kinema::sdk
