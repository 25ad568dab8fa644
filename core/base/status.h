// Errors as values, and the field of a scene that an error is about.

#ifndef KINEMA_CORE_BASE_STATUS_H_
#define KINEMA_CORE_BASE_STATUS_H_

#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"    // IWYU pragma: export
#include "absl/status/statusor.h"  // IWYU pragma: export
#include "fmt/core.h"              // IWYU pragma: export

#define KINEMA_RETURN_IF_ERROR(expression)                                \
  do {                                                                    \
    if (absl::Status kinema_status = (expression); !kinema_status.ok()) { \
      return kinema_status;                                               \
    }                                                                     \
  } while (false)

#define KINEMA_JOIN_TOKENS(a, b) a##b
#define KINEMA_JOIN(a, b) KINEMA_JOIN_TOKENS(a, b)
// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define KINEMA_ASSIGN_OR_RETURN_VIA(result, target, expression) \
  auto result = (expression);                                   \
  if (!result.ok()) return result.status();                     \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define KINEMA_ASSIGN_OR_RETURN(target, expression)                          \
  KINEMA_ASSIGN_OR_RETURN_VIA(KINEMA_JOIN(kinema_result_, __LINE__), target, \
                              expression)

namespace kinema {

template <typename... Args>
absl::Status Invalid(fmt::format_string<Args...> format, Args&&... args) {
  return absl::InvalidArgumentError(
      fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
absl::Status TooLarge(fmt::format_string<Args...> format, Args&&... args) {
  return absl::ResourceExhaustedError(
      fmt::format(format, std::forward<Args>(args)...));
}

// `outer.inner`, or `outer[2]` if `inner` is an index. Either may be empty.
std::string JoinPath(std::string_view outer, std::string_view inner);

// Says that an error lies within `field`. Callers further out add theirs, which
// builds a path such as `nodes[2].tracks[0].keys`. OK stays OK.
absl::Status InField(std::string_view field, absl::Status status);

template <typename T>
absl::StatusOr<T> InField(std::string_view field, absl::StatusOr<T> result) {
  if (result.ok()) return result;
  return InField(field, result.status());
}

// The path that InField has built, or an empty string.
std::string FieldOf(const absl::Status& status);

}  // namespace kinema

#endif  // KINEMA_CORE_BASE_STATUS_H_
