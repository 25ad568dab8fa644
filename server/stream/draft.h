#ifndef KINEMA_SERVER_STREAM_DRAFT_H_
#define KINEMA_SERVER_STREAM_DRAFT_H_

#include <bit>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/cord.h"
#include "proto/wire/compact_nodes.h"

namespace google::protobuf {
class MessageLite;
}  // namespace google::protobuf

namespace kinema::stream {

static_assert(std::endian::native == std::endian::little,
              "packed arrays go to the wire as they lie in memory");

// The tag and the length that come before a field of `size` bytes.
std::string FieldHeader(int field, size_t size);

// A protobuf message on its way to the wire. Generated code writes its small
// fields. Its bulk arrays are borrowed until Finish, and so copied only once.
class Draft {
 public:
  Draft() = default;
  explicit Draft(const google::protobuf::MessageLite& small_fields);

  // A packed field of 32-bit numbers, or a field of bytes. The grain is for
  // Compact, which takes only whole rows of numbers.
  template <typename Array>
  void AddArray(int field, const Array& values, const wire::Grain& grain = {}) {
    AddBytes(field, std::as_bytes(std::span(values)), grain);
  }

  void AddMessage(int field, const Draft& message);
  // An entry of a map. Generated code would give them in another order each
  // time.
  void AddEntry(int field, std::string_view key, double value);

  size_t size() const { return size_; }

  // The bytes, in one piece.
  absl::Cord Finish() const;
  wire::CompactNode Compact() const;

 private:
  struct Borrowed {
    // How much of `owned_` comes before it.
    size_t position = 0;
    std::span<const std::byte> bytes;
    wire::Grain grain;
  };

  void AddBytes(int field, std::span<const std::byte> bytes,
                const wire::Grain& grain);
  void AddHeader(int field, size_t size);

  std::string owned_;
  std::vector<Borrowed> borrowed_;
  size_t size_ = 0;
};

// `message` as one field of another message.
absl::Cord AsField(int field, const Draft& message);

}  // namespace kinema::stream

#endif  // KINEMA_SERVER_STREAM_DRAFT_H_
