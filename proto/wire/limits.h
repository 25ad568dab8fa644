// Sizes that client and server agree on.

#ifndef KINEMA_PROTO_WIRE_LIMITS_H_
#define KINEMA_PROTO_WIRE_LIMITS_H_

#include <cstddef>

namespace kinema::wire {

// gRPC's own default, 4 MB, is too small for real scenes and frames.
inline constexpr int kMaxRequestBytes = 256 << 20;
inline constexpr int kMaxResponseBytes = 2000 << 20;

inline constexpr size_t kUploadChunkBytes = size_t{2} << 20;

}  // namespace kinema::wire

#endif  // KINEMA_PROTO_WIRE_LIMITS_H_
