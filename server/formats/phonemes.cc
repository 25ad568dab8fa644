// espeak-ng reads freed memory on some symbols, so it runs as a process of its
// own. It prints any number of lines for each that it reads, so a line of known
// sounds goes between the clauses.

#include "server/formats/phonemes.h"

#include <algorithm>
#include <chrono>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "core/base/names.h"
#include "core/base/status.h"
#include "server/formats/filter_program.h"

namespace kinema::formats {
namespace {

constexpr std::string_view kClauseDivider = "[[ppkkppkk]]\n";

void AppendClause(std::string_view clause, std::string& lines) {
  // espeak-ng cuts a line at 1,000 bytes, even within a letter.
  constexpr size_t kBreakAtASpace = 600, kBreakAtALetter = 900;
  size_t length = 0;
  for (char c : clause) {
    // These would begin a command, or phonemes.
    if (absl::ascii_iscntrl(c) || c == '[') c = ' ';
    const bool starts_letter = (c & 0xC0) != 0x80;
    if (starts_letter &&
        length >= (c == ' ' ? kBreakAtASpace : kBreakAtALetter)) {
      lines += '\n';
      length = 0;
    }
    lines += c;
    ++length;
  }
  lines += '\n';
}

absl::Status UnknownLanguage(const std::string& language) {
  return InField(
      "language",
      Invalid("espeak-ng has no language {}; `espeak-ng --voices` lists them",
              Quoted(language)));
}

absl::Status Unpronounced(std::string_view why) {
  return InField("text", Invalid("cannot be pronounced: {}; leave out unusual "
                                 "symbols, or give `phonemes`",
                                 why));
}

}  // namespace

absl::StatusOr<std::vector<std::string>> PhonemesOf(
    std::span<const std::string_view> clauses, const std::string& language) {
  // espeak-ng would take anything else for a path.
  const bool is_name =
      language.size() <= 24 && std::ranges::all_of(language, [](char c) {
        return absl::ascii_isalnum(c) || c == '-';
      });
  if (!is_name) return UnknownLanguage(language);
  std::string lines;
  for (const std::string_view clause : clauses)
    AppendClause(clause, lines.append(kClauseDivider));

  // It makes the sound even when quiet, and less of it at a quicker pace.
  const absl::StatusOr<std::string> printed = FilterThrough(
      {"espeak-ng", "-q", "--ipa", "--sep=_", "-b1", "-s449", "-v", language},
      lines, std::chrono::seconds(60));
  if (absl::IsNotFound(printed.status()))
    return InField("text", absl::UnimplementedError(
                               "needs espeak-ng on the server (Debian's "
                               "espeak-ng); or give `phonemes`"));
  if (absl::IsInvalidArgument(printed.status()))
    return UnknownLanguage(language);
  if (absl::IsUnavailable(printed.status())) return printed.status();
  if (!printed.ok())
    return Unpronounced(std::string(printed.status().message()));

  const std::string divider = printed->substr(0, printed->find('\n'));
  std::vector<std::string> phonemes;
  for (const absl::string_view line :
       absl::StrSplit(*printed, '\n', absl::SkipEmpty())) {
    if (line == divider) {
      phonemes.emplace_back();
    } else if (!phonemes.empty()) {
      phonemes.back().append(line.data(), line.size()).push_back(' ');
    }
  }
  if (phonemes.size() != clauses.size())
    return Unpronounced("espeak-ng lost its place");
  return phonemes;
}

}  // namespace kinema::formats
