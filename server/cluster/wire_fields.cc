#include "server/cluster/wire_fields.h"

#include <cstdint>

#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/wire_format_lite.h"

namespace kinema::cluster {

std::vector<std::string_view> ValuesOf(std::string_view message, int field) {
  using google::protobuf::internal::WireFormatLite;
  google::protobuf::io::CodedInputStream input(
      reinterpret_cast<const uint8_t*>(message.data()),
      static_cast<int>(message.size()));
  const uint32_t wanted =
      WireFormatLite::MakeTag(field, WireFormatLite::WIRETYPE_LENGTH_DELIMITED);
  std::vector<std::string_view> values;
  while (const uint32_t tag = input.ReadTag()) {
    if (tag != wanted) {
      if (!WireFormatLite::SkipField(&input, tag)) break;
      continue;
    }
    int size = 0;
    if (!input.ReadVarintSizeAsInt(&size) || !input.Skip(size)) break;
    values.push_back(message.substr(input.CurrentPosition() - size, size));
  }
  return values;
}

std::string_view ValueOf(std::string_view message, int field) {
  const std::vector<std::string_view> values = ValuesOf(message, field);
  return values.empty() ? std::string_view() : values.back();
}

}  // namespace kinema::cluster
