#include "server/formats/words.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "core/base/utf8.h"
#include "core/base/wide_text.h"
#include "fmt/core.h"

namespace kinema::formats {
namespace {

// Control characters count, which covers NUL padding and DOS's end mark.
bool IsSpace(char c) { return static_cast<unsigned char>(c) <= ' '; }

// As UTF-8, which is a view of `converted` unless `bytes` are ASCII.
std::string_view Decoded(std::string_view bytes, std::string& converted) {
  if (IsUtf16(bytes)) {
    // An odd byte at the end is a line feed or an end mark that a tool added.
    bytes = converted =
        FromWideUnits(bytes.substr(2, bytes.size() / 2 * 2 - 2),
                      {.size = 2, .big_endian = bytes[0] == '\xfe'});
  }
  if (std::ranges::all_of(bytes, absl::ascii_isascii)) return bytes;
  std::string text;
  // By lines, so that a comment in an old code page spoils no name.
  while (!bytes.empty()) {
    const size_t size =
        std::min(bytes.find_first_of("\r\n"), bytes.size() - 1) + 1;
    std::string_view line = bytes.substr(0, size);
    // Files that were joined have a byte order mark each.
    if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
    text += AsUtf8(line);
    bytes.remove_prefix(size);
  }
  // Text copied from a web page is indented and spaced with no-break spaces.
  return converted = absl::StrReplaceAll(text, {{"\xc2\xa0", " "}});
}

}  // namespace

Lines::Lines(std::string_view file_name, std::string_view bytes)
    : file_name_(file_name), rest_(Decoded(bytes, converted_)) {}

std::string_view Lines::TakeLine() {
  size_t size = 0;
  while (size < rest_.size() && rest_[size] != '\n' && rest_[size] != '\r') {
    ++size;
  }
  const std::string_view line = rest_.substr(0, size);
  rest_.remove_prefix(size);
  if (rest_.starts_with('\r')) rest_.remove_prefix(1);
  if (rest_.starts_with('\n')) rest_.remove_prefix(1);
  ++lines_taken_;
  return Trimmed(line);
}

std::string_view Lines::Next() {
  while (!rest_.empty()) {
    const std::string_view line = TakeLine();
    if (line.empty() || line.starts_with('#')) continue;
    number_ = lines_taken_;
    return line;
  }
  return {};
}

bool Lines::GoesOn(std::string_view line) const {
  if (!line.ends_with('\\')) return false;
  if (line.size() == 1 || IsSpace(line[line.size() - 2])) return true;
  // Otherwise it may end a name or a folder, so only numbers can follow.
  const size_t next = rest_.find_first_not_of(" \t");
  return next != std::string_view::npos &&
         std::string_view("0123456789+-./").find(rest_[next]) !=
             std::string_view::npos;
}

std::string_view Lines::NextJoined() {
  std::string_view line = Next();
  if (!GoesOn(line)) return line;
  joined_.clear();
  while (GoesOn(line)) {
    joined_ += line;
    joined_.back() = ' ';
    line = TakeLine();
  }
  joined_ += line;
  // A lone backslash must not pass for the end of the text.
  return Trimmed(joined_).empty() ? std::string_view(" ") : Trimmed(joined_);
}

bool Lines::AtEnd() const { return std::ranges::all_of(rest_, IsSpace); }

std::string Lines::Where(size_t line) const {
  return fmt::format("{}:{}", file_name_, line);
}

std::string_view Trimmed(std::string_view text) {
  while (!text.empty() && IsSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && IsSpace(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view TakeWord(std::string_view& text) {
  while (!text.empty() && IsSpace(text.front())) text.remove_prefix(1);
  size_t size = 0;
  while (size < text.size() && !IsSpace(text[size])) ++size;
  const std::string_view word = text.substr(0, size);
  text.remove_prefix(size);
  while (!text.empty() && IsSpace(text.front())) text.remove_prefix(1);
  return word;
}

std::string_view Unquoted(std::string_view text) {
  const bool is_quoted =
      text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

bool IsWord(std::string_view text, std::string_view word) {
  return text.size() == word.size() && HasSuffix(text, word);
}

bool HasSuffix(std::string_view text, std::string_view suffix) {
  return absl::EndsWithIgnoreCase({text.data(), text.size()},
                                  {suffix.data(), suffix.size()});
}

std::optional<double> ParseNumber(std::string_view word) {
  double number = 0;
  if (!absl::SimpleAtod({word.data(), word.size()}, &number)) {
    const std::string plain = absl::StrReplaceAll(
        {word.data(), word.size()}, {{",", "."}, {"\u2212", "-"}});
    if (!absl::SimpleAtod(plain, &number)) return std::nullopt;
  }
  if (std::abs(number) <= std::numeric_limits<float>::max()) return number;
  return std::nullopt;
}

std::optional<float> TakeNumber(std::string_view& text) {
  std::string_view rest = text;
  const std::optional<double> number = ParseNumber(TakeWord(rest));
  if (!number) return std::nullopt;
  text = rest;
  return static_cast<float>(*number);
}

std::string AsUtf8(std::string_view text) {
  if (IsUtf8(text)) return std::string(text);
  std::string converted;
  for (const char c : text) AppendUtf8(static_cast<uint8_t>(c), converted);
  return converted;
}

bool IsUtf16(std::string_view bytes) {
  return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
}

std::string AsPlainText(std::string_view bytes) {
  std::string converted;
  std::string text(Decoded(bytes, converted));
  absl::StrReplaceAll({{"\r\n", "\n"}, {"\r", "\n"}}, &text);
  while (!text.empty() && IsSpace(text.back())) text.pop_back();
  return text;
}

}  // namespace kinema::formats
