#include "client/cli/detail_reader.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "fmt/format.h"

namespace kinema::cli {

std::vector<double> ParseNumbers(absl::string_view text) {
  if (absl::EndsWith(text, "]") && absl::ConsumePrefix(&text, "[")) {
    text.remove_suffix(1);
  }
  std::vector<double> numbers;
  for (const absl::string_view part : absl::StrSplit(text, ',')) {
    double& number = numbers.emplace_back();
    if (!absl::SimpleAtod(part, &number) || !std::isfinite(number)) return {};
  }
  return numbers;
}

size_t DetailReader::Choice(const std::string& option,
                            std::span<const std::string_view> words) {
  const std::string text = Text(option);
  const auto word = std::ranges::find(words, absl::AsciiStrToLower(text));
  if (word != words.end()) return word - words.begin();
  Refuse(option,
         fmt::format("{} or {}", fmt::join(words.first(words.size() - 1), ", "),
                     words.back()),
         text);
  return 0;
}

}  // namespace kinema::cli
