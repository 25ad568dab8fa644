// How a text is pronounced, by espeak-ng if that is installed.

#ifndef KINEMA_SERVER_FORMATS_PHONEMES_H_
#define KINEMA_SERVER_FORMATS_PHONEMES_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace kinema::formats {

// For each clause, IPA with `_` between phonemes and spaces between words. Any
// thread may call it.
absl::StatusOr<std::vector<std::string>> PhonemesOf(
    std::span<const std::string_view> clauses, const std::string& language);

}  // namespace kinema::formats

#endif  // KINEMA_SERVER_FORMATS_PHONEMES_H_
