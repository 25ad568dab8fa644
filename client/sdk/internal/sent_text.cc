#include "client/sdk/internal/sent_text.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "client/sdk/internal/unicode.h"

namespace kinema::sdk {
namespace {

using std::operator""sv;

// By the byte order mark or the NULs of the first letter (YAML 1.2, 5.2).
const char* WideEncoding(std::string_view bytes) {
  if (bytes.size() < 4) return nullptr;
  if (bytes.starts_with("\0\0"sv)) return "UTF-32BE";
  if (bytes.substr(2, 2) == "\0\0"sv) return "UTF-32LE";
  if (bytes.starts_with("\xFE\xFF") || bytes[0] == '\0') return "UTF-16BE";
  if (bytes.starts_with("\xFF\xFE") || bytes[1] == '\0') return "UTF-16LE";
  return nullptr;
}

// Takes up to `most` digits off the front of `text`.
std::optional<uint32_t> TakeNumber(std::string_view& text, size_t most,
                                   int base) {
  const std::string_view digits = text.substr(0, most);
  uint32_t number = 0;
  const auto [end, error] = std::from_chars(
      digits.data(), digits.data() + digits.size(), number, base);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(end - digits.data());
  return number;
}

std::string Letter(uint32_t code_point) {
  std::string bytes;
  for (const int shift : {0, 8, 16, 24}) {
    bytes += static_cast<char>(code_point >> shift);
  }
  return ToUtf8("UTF-32LE", bytes).value_or("?");
}

// `text` starts after the backslash, and is not empty.
std::string TakeEscape(std::string_view& text) {
  if (const auto byte = TakeNumber(text, 3, 8)) {
    return {static_cast<char>(*byte)};
  }
  const char kind = text.front();
  text.remove_prefix(1);
  switch (kind) {
    case 'x':
      return {static_cast<char>(TakeNumber(text, 2, 16).value_or('?'))};
    case 'U':
      return Letter(TakeNumber(text, 8, 16).value_or('?'));
    case 'u': {
      const uint32_t high = TakeNumber(text, 4, 16).value_or('?');
      const bool starts_pair = (high & 0xFC00) == 0xD800;
      if (!starts_pair || !text.starts_with("\\u")) return Letter(high);
      text.remove_prefix(2);
      const uint32_t low = TakeNumber(text, 4, 16).value_or(0);
      return Letter(0x10000 + ((high & 0x3FF) << 10) + (low & 0x3FF));
    }
    case '\r':
    case '\n':
      text.remove_prefix(
          std::min(text.find_first_not_of(" \t\r\n"), text.size()));
      return "";
    case 'n':
    case 'r':
    case 't':
      return " ";
    default:
      return {kind};
  }
}

std::string Unescaped(std::string_view text) {
  std::string plain;
  for (;;) {
    const size_t backslash = text.find('\\');
    plain += text.substr(0, backslash);
    if (backslash == std::string_view::npos || backslash + 1 == text.size()) {
      return plain;
    }
    text.remove_prefix(backslash + 1);
    plain += TakeEscape(text);
  }
}

// XML's `&#233;` and `&#xE9;`, which Python's ElementTree writes by default.
std::string WithoutCharacterReferences(std::string_view text) {
  std::string plain;
  for (size_t at = text.find("&#"); at != std::string_view::npos;
       at = text.find("&#")) {
    plain += text.substr(0, at);
    text.remove_prefix(at + 2);
    const bool is_hex = text.starts_with('x');
    std::string_view rest = text.substr(is_hex ? 1 : 0);
    const std::optional<uint32_t> code = TakeNumber(rest, 8, is_hex ? 16 : 10);
    const bool is_whole = code && rest.starts_with(';');
    plain += is_whole ? Letter(*code) : "&#";
    if (is_whole) text = rest.substr(1);
  }
  return plain += text;
}

// YAML may fold a name at its spaces, and the readers of models take a no-break
// space for a plain one.
std::string OnOneLine(std::string text) {
  absl::StrReplaceAll({{"\u00A0", " "}}, &text);
  std::ranges::replace_if(text, absl::ascii_isspace, ' ');
  absl::RemoveExtraAsciiWhitespace(&text);
  return text;
}

std::vector<std::string> Readings(const std::string& bytes) {
  const char* encoding = WideEncoding(bytes);
  // The readers of models pass over a last odd byte, such as DOS's end mark.
  const std::string_view even(bytes.data(), bytes.size() / 2 * 2);
  const std::string text =
      encoding == nullptr ? bytes : ToUtf8(encoding, even).value_or(bytes);
  const std::string unquoted =
      absl::StrReplaceAll(WithoutCharacterReferences(text), {{"''", "'"},
                                                             {"&amp;", "&"},
                                                             {"&apos;", "'"},
                                                             {"&quot;", "\""},
                                                             {"&lt;", "<"},
                                                             {"&gt;", ">"},
                                                             {"\\\n", " "},
                                                             {"\\\r", " "}});
  return {OnOneLine(MendUtf8(unquoted)), OnOneLine(MendUtf8(Unescaped(text)))};
}

bool IsSeparator(char c) { return c == '/' || c == '\\'; }

bool ContinuesName(char c) {
  return absl::ascii_isalnum(c) || !absl::ascii_isascii(c) || IsSeparator(c) ||
         "._-%"sv.find(c) != std::string_view::npos;
}

}  // namespace

SentText::SentText(std::string bytes, bool folders_optional)
    : bytes_(std::move(bytes)), folders_optional_(folders_optional) {}

bool SentText::Names(std::string_view name) {
  if (StandsIn(bytes_, name)) return true;
  if (readings_.empty()) readings_ = Readings(bytes_);
  const std::string folded = OnOneLine(std::string(name));
  return std::ranges::any_of(readings_, [&](const std::string& reading) {
    return StandsIn(reading, folded);
  });
}

bool SentText::StandsIn(std::string_view text, std::string_view name) const {
  if (name.empty()) return false;
  for (size_t at = text.find(name); at != std::string_view::npos;
       at = text.find(name, at + 1)) {
    const size_t end = at + name.size();
    const bool starts = at == 0 || !ContinuesName(text[at - 1]) ||
                        (folders_optional_ && IsSeparator(text[at - 1]));
    if (starts && (end == text.size() || !ContinuesName(text[end]))) {
      return true;
    }
  }
  return false;
}

}  // namespace kinema::sdk
