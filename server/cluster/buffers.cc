#include "server/cluster/buffers.h"

#include <vector>

namespace kinema::cluster {

grpc::ByteBuffer ToBuffer(const absl::Cord& message) {
  constexpr size_t kSmallestShared = 512;
  std::vector<grpc::Slice> slices;
  for (const absl::string_view piece : message.Chunks()) {
    if (piece.size() < kSmallestShared) {
      slices.emplace_back(piece.data(), piece.size());
    } else {
      slices.emplace_back(
          const_cast<char*>(piece.data()), piece.size(),
          [](void* owner) { delete static_cast<absl::Cord*>(owner); },
          new absl::Cord(message));
    }
  }
  return {slices.data(), slices.size()};
}

std::string ToString(const grpc::ByteBuffer& buffer) {
  std::string bytes;
  std::vector<grpc::Slice> slices;
  if (!buffer.Dump(&slices).ok()) return bytes;
  bytes.reserve(buffer.Length());
  for (const grpc::Slice& slice : slices)
    bytes.append(reinterpret_cast<const char*>(slice.begin()), slice.size());
  return bytes;
}

}  // namespace kinema::cluster
