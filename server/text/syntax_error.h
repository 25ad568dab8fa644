// Libyaml's errors, with what a writer most likely did to cause them.

#ifndef KINEMA_SERVER_TEXT_SYNTAX_ERROR_H_
#define KINEMA_SERVER_TEXT_SYNTAX_ERROR_H_

#include <string_view>

#include "absl/status/status.h"
#include "yaml.h"

namespace kinema::text {

inline int LineAt(const yaml_mark_t& mark) {
  return static_cast<int>(mark.line) + 1;
}

// For a parser that has failed on `text`. The error has a line.
absl::Status SyntaxError(const yaml_parser_t& parser, std::string_view text);

}  // namespace kinema::text

#endif  // KINEMA_SERVER_TEXT_SYNTAX_ERROR_H_
