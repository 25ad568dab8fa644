#ifndef KINEMA_SERVER_TEXT_LIMITS_H_
#define KINEMA_SERVER_TEXT_LIMITS_H_

#include <cstddef>
#include <cstdint>

#include "core/base/status.h"

namespace kinema::text {

// On a scene, in any kind of text.
struct Limits {
  absl::Status CheckSize(size_t size) const {
    if (size <= bytes) return absl::OkStatus();
    return TooLarge("the scene has {} bytes, and the limit is {} (--max-scene)",
                    size, bytes);
  }
  absl::Status TooManyValues() const {
    return TooLarge(
        "the text holds too many values, past the limit of {} (--max-values); "
        "large meshes belong in files",
        values);
  }

  uint64_t bytes = uint64_t{256} << 20;
  // Of lists and maps.
  int nesting = 64;
  // A map or a long string counts as several, by the memory that it takes.
  uint64_t values = 32'000'000;
};

}  // namespace kinema::text

#endif  // KINEMA_SERVER_TEXT_LIMITS_H_
