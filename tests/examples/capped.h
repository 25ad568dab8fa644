#ifndef KINEMA_TESTS_EXAMPLES_CAPPED_H_
#define KINEMA_TESTS_EXAMPLES_CAPPED_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace kinema::test {

// Runs `work` in a child process, under caps on address space and processor
// time that only a runaway meets. If the child crashes or meets one, it prints
// its stack, and the result is an error.
absl::StatusOr<std::string> RunCapped(
    absl::FunctionRef<absl::StatusOr<std::string>()> work);

}  // namespace kinema::test

#endif  // KINEMA_TESTS_EXAMPLES_CAPPED_H_
