#include "server/text/syntax_error.h"

#include <algorithm>
#include <string>

#include "core/base/status.h"
#include "server/text/source_map.h"

namespace kinema::text {
namespace {

std::string_view LineText(std::string_view text, int line) {
  for (; line > 1; --line) {
    const size_t end = text.find('\n');
    if (end == std::string_view::npos) return {};
    text.remove_prefix(end + 1);
  }
  return text.substr(0, text.find('\n'));
}

// A fault that libyaml finds at `line` may lie on the one before.
std::string_view LikelyCause(std::string_view problem, std::string_view text,
                             int line) {
  if (problem.starts_with("found unexpected ':'"))
    return "; put a space after the colon";
  if (problem.starts_with("found unknown escape") ||
      problem.starts_with("did not find expected hex")) {
    return "; write a path with /, or in single quotes";
  }
  for (const int near : {line, line - 1}) {
    std::string_view source = LineText(text, near);
    if (source.find("\xC2\xA0") != std::string_view::npos) {
      return near == line ? "; the line holds a no-break space"
                          : "; the line before holds a no-break space";
    }
    source.remove_prefix(
        std::min(source.find_first_not_of(" \t"), source.size()));
    if (source.starts_with("```"))
      return "; remove the ``` lines round the scene";
    if (source.starts_with("//") || source.starts_with("/*") ||
        source.find(" // ") != std::string_view::npos) {
      return "; a comment starts with #";
    }
  }
  if (problem.starts_with("did not find expected key") ||
      problem.starts_with("did not find expected '-'") ||
      problem.starts_with("mapping values are not allowed")) {
    return "; check the indentation, and quote text that holds a colon";
  }
  return "";
}

}  // namespace

absl::Status SyntaxError(const yaml_parser_t& parser, std::string_view text) {
  if (parser.problem == nullptr) return TooLarge("the text is too large");
  if (parser.error == YAML_READER_ERROR) {
    const auto before =
        std::ranges::count(text.substr(0, parser.problem_offset), '\n');
    return AtLine(static_cast<int>(before) + 1,
                  Invalid("this is not YAML or JSON text: {}", parser.problem));
  }
  const int line = LineAt(parser.problem_mark);
  const std::string_view source = LineText(text, line);
  const std::string_view indent =
      source.substr(0, source.find_first_not_of(" \t"));
  if (parser.flow_level == 0 && indent.find('\t') != std::string_view::npos) {
    return AtLine(line, Invalid("the line is indented with a tab; YAML takes "
                                "only spaces"));
  }
  std::string message = parser.problem;
  if (parser.context != nullptr) {
    message += fmt::format(" {}", parser.context);
    if (LineAt(parser.context_mark) != line) {
      message +=
          fmt::format(" that starts on line {}", LineAt(parser.context_mark));
    }
  }
  return AtLine(
      line, Invalid("{}{}", message, LikelyCause(parser.problem, text, line)));
}

}  // namespace kinema::text
