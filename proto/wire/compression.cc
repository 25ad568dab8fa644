#include "proto/wire/compression.h"

#include <memory>
#include <new>

#include "absl/strings/str_cat.h"
#include "zstd.h"

namespace kinema::wire {

std::string Compress(std::string_view bytes) {
  const size_t room = ZSTD_compressBound(bytes.size());
  const auto buffer = std::make_unique_for_overwrite<char[]>(room);
  const size_t size =
      ZSTD_compress(buffer.get(), room, bytes.data(), bytes.size(), 1);
  // With this much room, only memory can be lacking.
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  return {buffer.get(), size};
}

absl::StatusOr<std::string> Decompress(std::string_view frame, size_t most) {
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size == ZSTD_CONTENTSIZE_UNKNOWN || size == ZSTD_CONTENTSIZE_ERROR)
    return absl::DataLossError("the compressed data is damaged");
  if (size > most) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "the compressed data holds ", size, " bytes, and the limit is ", most));
  }
  std::string bytes(size, '\0');
  if (ZSTD_decompress(bytes.data(), size, frame.data(), frame.size()) != size)
    return absl::DataLossError("the compressed data is damaged");
  return bytes;
}

}  // namespace kinema::wire
