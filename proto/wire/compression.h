#ifndef KINEMA_PROTO_WIRE_COMPRESSION_H_
#define KINEMA_PROTO_WIRE_COMPRESSION_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace kinema::wire {

// One zstd frame, at the fastest level that codes entropy.
std::string Compress(std::string_view bytes);

// RESOURCE_EXHAUSTED if the result would be longer than `most`.
absl::StatusOr<std::string> Decompress(std::string_view frame, size_t most);

}  // namespace kinema::wire

#endif  // KINEMA_PROTO_WIRE_COMPRESSION_H_
