#include "server/formats/gltf/container.h"

#include <cstddef>
#include <cstdint>

#include "absl/strings/escaping.h"
#include "core/base/status.h"
#include "server/formats/words.h"

namespace kinema::formats::gltf {
namespace {

constexpr size_t kHeaderSize = 12;
constexpr size_t kChunkHeaderSize = 8;

uint32_t LittleEndianAt(std::string_view bytes, size_t at) {
  uint32_t value = 0;
  for (size_t i = 0; i < 4; ++i) {
    value |= uint32_t{static_cast<uint8_t>(bytes[at + i])} << (8 * i);
  }
  return value;
}

}  // namespace

absl::StatusOr<Chunks> SplitChunks(std::string_view bytes) {
  if (!bytes.starts_with("glTF")) return Chunks{.json = bytes};
  if (bytes.size() < kHeaderSize) return Invalid("the file is cut off");
  if (const uint32_t version = LittleEndianAt(bytes, 4); version != 2) {
    return Invalid("this is GLB version {}; export it as glTF 2.0", version);
  }
  const uint32_t length = LittleEndianAt(bytes, 8);
  if (length > bytes.size()) {
    return Invalid("the file is cut off: it has {} of its {} bytes",
                   bytes.size(), length);
  }
  bytes = bytes.substr(0, length);
  Chunks chunks;
  for (size_t at = kHeaderSize; at + kChunkHeaderSize <= bytes.size();) {
    const uint32_t size = LittleEndianAt(bytes, at);
    const std::string_view type = bytes.substr(at + 4, 4);
    const std::string_view data = bytes.substr(at + kChunkHeaderSize, size);
    if (data.size() < size) {
      return Invalid("the chunk at byte {} runs past the end of the file", at);
    }
    if (at == kHeaderSize && type == "JSON") chunks.json = data;
    if (!chunks.binary && type.starts_with("BIN")) chunks.binary = data;
    at += kChunkHeaderSize + size;
  }
  if (chunks.json.empty()) return Invalid("the first chunk is not JSON");
  return chunks;
}

bool IsDataUri(std::string_view uri) {
  return IsWord(uri.substr(0, 5), "data:");
}

absl::StatusOr<std::string> DecodeDataUri(std::string_view uri) {
  const size_t comma = uri.find(',');
  std::string bytes;
  if (comma == std::string_view::npos ||
      !HasSuffix(uri.substr(0, comma), ";base64") ||
      !absl::Base64Unescape({uri.data() + comma + 1, uri.size() - comma - 1},
                            &bytes)) {
    return Invalid("the data URI is not valid base64");
  }
  return bytes;
}

}  // namespace kinema::formats::gltf
