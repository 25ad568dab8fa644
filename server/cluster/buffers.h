#ifndef KINEMA_SERVER_CLUSTER_BUFFERS_H_
#define KINEMA_SERVER_CLUSTER_BUFFERS_H_

#include <string>

#include "absl/strings/cord.h"
#include "grpcpp/support/byte_buffer.h"

namespace kinema::cluster {

// Long pieces are shared with the cord, and so between watchers.
grpc::ByteBuffer ToBuffer(const absl::Cord& message);
std::string ToString(const grpc::ByteBuffer& buffer);

}  // namespace kinema::cluster

#endif  // KINEMA_SERVER_CLUSTER_BUFFERS_H_
