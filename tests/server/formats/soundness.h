#ifndef KINEMA_TESTS_SERVER_FORMATS_SOUNDNESS_H_
#define KINEMA_TESTS_SERVER_FORMATS_SOUNDNESS_H_

#include <string>

#include "server/formats/model_file.h"

namespace kinema::formats {

// The core trusts what the parts of a model promise, and checks none of it.
// Returns the first promise that `model` breaks, or an empty string.
std::string FirstUnsoundness(const ModelFile& model);

}  // namespace kinema::formats

#endif  // KINEMA_TESTS_SERVER_FORMATS_SOUNDNESS_H_
