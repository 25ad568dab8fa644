#include "server/text/scalars.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <string>
#include <system_error>

#include "absl/strings/ascii.h"
#include "core/base/names.h"
#include "core/base/status.h"
#include "server/text/shorthands.h"

namespace kinema::text {
namespace {

// Doubles hold every whole number up to this one.
constexpr double kLargestExactInteger = 9007199254740992.0;

std::string Lower(std::string_view text) {
  std::string lower(text);
  absl::AsciiStrToLower(&lower);
  return lower;
}

template <typename T, typename... Base>
std::errc ParseAll(std::string_view text, T& value, Base... base) {
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), value, base...);
  return end == text.data() + text.size() ? error : std::errc::invalid_argument;
}

// Without what YAML allows and from_chars does not: `+1` and `1_000`. A
// typeset minus sign becomes a hyphen.
std::string PlainDigits(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::string digits;
  if (constexpr std::string_view kMinusSign = "\u2212";
      text.starts_with(kMinusSign)) {
    digits = "-";
    text.remove_prefix(kMinusSign.size());
  }
  for (size_t i = 0; i < text.size(); ++i) {
    const bool groups_digits = text[i] == '_' && i > 0 && i + 1 < text.size() &&
                               absl::ascii_isdigit(text[i - 1]) &&
                               absl::ascii_isdigit(text[i + 1]);
    if (!groups_digits) digits += absl::ascii_tolower(text[i]);
  }
  return digits;
}

}  // namespace

absl::StatusOr<double> ParseNumber(std::string_view text) {
  double number = 0;
  if (ParseAll(text, number) == std::errc()) return number;
  std::string digits = PlainDigits(text);
  if (digits == ".inf" || digits == "-.inf" || digits == ".nan") {
    std::erase(digits, '.');
  }
  const std::errc error = ParseAll(digits, number);
  if (error == std::errc()) return number;
  if (error == std::errc::result_out_of_range) {
    return Invalid("{} is beyond the range of numbers", Quoted(text));
  }
  std::ranges::replace(digits, ',', '.');
  return Invalid("expected a number, not {}{}", Quoted(text),
                 ParseAll(digits, number) == std::errc()
                     ? "; write decimals with a point, and thousands without "
                       "a comma"
                     : "");
}

template <typename Integer>
absl::StatusOr<Integer> ParseInteger(std::string_view text) {
  using Bounds = std::numeric_limits<Integer>;
  Integer integer = 0;
  if (ParseAll(text, integer) == std::errc()) return integer;
  const std::string digits = PlainDigits(text);
  const bool is_hex = digits.starts_with("0x");
  if (ParseAll(std::string_view(digits).substr(is_hex ? 2 : 0), integer,
               is_hex ? 16 : 10) == std::errc()) {
    return integer;
  }
  KINEMA_ASSIGN_OR_RETURN(const double number, ParseNumber(text));
  if (number == std::floor(number) && std::abs(number) < kLargestExactInteger &&
      number >= static_cast<double>(Bounds::min()) &&
      number <= static_cast<double>(Bounds::max())) {
    return static_cast<Integer>(number);
  }
  return Invalid("expected a whole number from {} to {}, not {}", Bounds::min(),
                 Bounds::max(), Quoted(text));
}

template absl::StatusOr<int32_t> ParseInteger(std::string_view text);
template absl::StatusOr<int64_t> ParseInteger(std::string_view text);
template absl::StatusOr<uint32_t> ParseInteger(std::string_view text);
template absl::StatusOr<uint64_t> ParseInteger(std::string_view text);

std::optional<bool> ParseTruth(std::string_view text) {
  if (text.empty() || !absl::ascii_isalpha(text[0])) return std::nullopt;
  const std::string word = Lower(text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return std::nullopt;
}

absl::StatusOr<std::vector<double>> ParseHexColor(std::string_view text) {
  std::vector<double> parts;
  if (text.starts_with('#') && (text.size() == 7 || text.size() == 9)) {
    uint8_t byte = 0;
    for (size_t i = 1; i < text.size() &&
                       ParseAll(text.substr(i, 2), byte, 16) == std::errc();
         i += 2) {
      parts.push_back(byte / 255.0);
    }
  }
  if (text.size() == 1 + (2 * parts.size()) && !parts.empty()) return parts;
  return Invalid(
      R"(expected a colour as [r, g, b], "#rrggbb" or "#rrggbbaa", not {})",
      Quoted(text));
}

absl::StatusOr<int> ParseEnum(const google::protobuf::EnumDescriptor& type,
                              std::string_view text) {
  std::string wanted = Lower(text);
  std::ranges::replace_if(
      wanted, [](char c) { return c == '-' || c == ' '; }, '_');
  std::vector<std::string> known;
  for (int i = 0; i < type.value_count(); ++i) {
    const int number = type.value(i)->number();
    const std::string full = Lower(type.value(i)->name());
    const std::string name = ShortName(*type.value(i));
    if (wanted == name || wanted == full || text == std::to_string(number)) {
      return number;
    }
    if (name != "unspecified") known.push_back(name);
  }
  return Invalid("unknown value {}{}", Quoted(text), SuggestName(text, known));
}

}  // namespace kinema::text
