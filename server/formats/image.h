#ifndef KINEMA_SERVER_FORMATS_IMAGE_H_
#define KINEMA_SERVER_FORMATS_IMAGE_H_

#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "core/geometry/material.h"

namespace kinema::formats {

// Checks that `bytes` are a PNG or JPEG file of a sane size, and keeps them
// encoded: only clients need the pixels.
absl::StatusOr<std::shared_ptr<const EncodedImage>> ReadImage(
    std::string_view bytes);

}  // namespace kinema::formats

#endif  // KINEMA_SERVER_FORMATS_IMAGE_H_
