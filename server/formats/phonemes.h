// How a text is pronounced, by espeak-ng if that is installed.

#ifndef KINEMA_SERVER_FORMATS_PHONEMES_H_
#define KINEMA_SERVER_FORMATS_PHONEMES_H_

#include <string>

#include "absl/status/statusor.h"

namespace kinema::formats {

// IPA, with `_` between phonemes and spaces between words. Any thread may call
// it.
absl::StatusOr<std::string> PhonemesOf(const std::string& text,
                                       const std::string& language);

}  // namespace kinema::formats

#endif  // KINEMA_SERVER_FORMATS_PHONEMES_H_
