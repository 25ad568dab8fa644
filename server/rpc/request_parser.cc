#include "server/rpc/request_parser.h"

#include <cstdint>

#include "core/base/status.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/message.h"

namespace kinema::rpc {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::io::CodedInputStream;

enum WireType : uint8_t { kVarint = 0, kFixed64 = 1, kSized = 2, kFixed32 = 5 };

WireType WireTypeOf(const FieldDescriptor& field) {
  switch (field.type()) {
    case FieldDescriptor::TYPE_DOUBLE:
    case FieldDescriptor::TYPE_FIXED64:
    case FieldDescriptor::TYPE_SFIXED64:
      return kFixed64;
    case FieldDescriptor::TYPE_FLOAT:
    case FieldDescriptor::TYPE_FIXED32:
    case FieldDescriptor::TYPE_SFIXED32:
      return kFixed32;
    default:
      return field.cpp_type() < FieldDescriptor::CPPTYPE_STRING ? kVarint
                                                                : kSized;
  }
}

// Walks a message without building it.
class PartCounter {
 public:
  PartCounter(const std::string& bytes, size_t max_parts)
      : input_(reinterpret_cast<const uint8_t*>(bytes.data()),
               static_cast<int>(bytes.size())),
        max_parts_(max_parts) {}

  // False if the bytes are malformed or hold too many parts.
  bool Count(const Descriptor& type) {
    while (const uint32_t tag = input_.ReadTag()) {
      const FieldDescriptor* field =
          type.FindFieldByNumber(static_cast<int>(tag >> 3));
      const uint32_t wire_type = tag & 7;
      // Protobuf keeps a field of the wrong wire type as an unknown one.
      if (field == nullptr || wire_type == kSized ||
          wire_type != WireTypeOf(*field)) {
        ++parts_;
      }
      if (too_many() || !Pass(wire_type, field)) return false;
    }
    return input_.ConsumedEntireMessage();
  }

  bool too_many() const { return parts_ > max_parts_; }

 private:
  bool Pass(uint32_t wire_type, const FieldDescriptor* field) {
    uint64_t number = 0;
    int size = 0;
    switch (wire_type) {
      case kVarint:
        return input_.ReadVarint64(&number);
      case kFixed64:
        return input_.Skip(8);
      case kFixed32:
        return input_.Skip(4);
      case kSized:
        if (!input_.ReadVarintSizeAsInt(&size)) return false;
        return field != nullptr && field->message_type() != nullptr
                   ? Enter(*field->message_type(), size)
                   : input_.Skip(size);
      default:
        return false;
    }
  }

  bool Enter(const Descriptor& type, int size) {
    const auto [limit, depth_left] =
        input_.IncrementRecursionDepthAndPushLimit(size);
    return depth_left >= 0 && Count(type) &&
           input_.DecrementRecursionDepthAndPopLimit(limit);
  }

  CodedInputStream input_;
  size_t max_parts_;
  size_t parts_ = 0;
};

}  // namespace

absl::Status ParseRequest(const std::string& bytes,
                          google::protobuf::Message& request,
                          size_t max_parts) {
  const auto malformed = [&] {
    return Invalid("the request is not a well-formed {}",
                   request.GetDescriptor()->full_name());
  };
  if (bytes.size() / 2 > max_parts) {
    PartCounter counter(bytes, max_parts);
    const bool well_formed = counter.Count(*request.GetDescriptor());
    if (counter.too_many()) {
      return TooLarge(
          "the request is past the limit of {} messages and strings",
          max_parts);
    }
    if (!well_formed) return malformed();
  }
  return request.ParseFromString(bytes) ? absl::OkStatus() : malformed();
}

}  // namespace kinema::rpc
