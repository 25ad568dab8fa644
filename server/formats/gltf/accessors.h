// The numbers behind accessors, whatever their type, stride and sparseness.

#ifndef KINEMA_SERVER_FORMATS_GLTF_ACCESSORS_H_
#define KINEMA_SERVER_FORMATS_GLTF_ACCESSORS_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "server/formats/gltf/document.h"
#include "server/formats/reading.h"

namespace kinema::formats::gltf {

// What to do about a NaN or an infinity.
enum class NonFinite : uint8_t { kRefuse, kZero };

// `width` numbers an element, which must be what the accessor holds. Normalised
// integers come out from 0, or -1, to 1.
absl::StatusOr<std::vector<float>> ReadFloats(
    const Document& document, int accessor, size_t width, Reading& reading,
    NonFinite non_finite = NonFinite::kRefuse);

absl::StatusOr<std::vector<uint32_t>> ReadIndices(const Document& document,
                                                  int accessor, size_t width,
                                                  Reading& reading);

}  // namespace kinema::formats::gltf

#endif  // KINEMA_SERVER_FORMATS_GLTF_ACCESSORS_H_
