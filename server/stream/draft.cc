#include "server/stream/draft.h"

#include <array>
#include <cstdint>
#include <utility>

#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/message_lite.h"

namespace kinema::stream {

std::string FieldHeader(int field, size_t size) {
  using google::protobuf::io::CodedOutputStream;
  constexpr uint32_t kLengthDelimited = 2;
  std::array<uint8_t, 15> header{};
  uint8_t* end = CodedOutputStream::WriteTagToArray(
      static_cast<uint32_t>(field) << 3 | kLengthDelimited, header.data());
  end = CodedOutputStream::WriteVarint64ToArray(size, end);
  return {header.data(), end};
}

Draft::Draft(const google::protobuf::MessageLite& small_fields)
    : owned_(small_fields.SerializeAsString()), size_(owned_.size()) {}

void Draft::AddHeader(int field, size_t size) {
  const std::string header = FieldHeader(field, size);
  owned_ += header;
  size_ += header.size() + size;
}

void Draft::AddBytes(int field, std::span<const std::byte> bytes,
                     const wire::Grain& grain) {
  if (bytes.empty()) return;
  AddHeader(field, bytes.size());
  borrowed_.push_back({owned_.size(), bytes, grain});
}

void Draft::AddMessage(int field, const Draft& message) {
  AddHeader(field, message.size());
  for (const auto& [position, bytes, grain] : message.borrowed_)
    borrowed_.push_back({owned_.size() + position, bytes, grain});
  owned_ += message.owned_;
}

void Draft::AddEntry(int field, std::string_view key, double value) {
  constexpr char kValueTag = 2 << 3 | 1;
  const std::string key_header = FieldHeader(1, key.size());
  AddHeader(field, key_header.size() + key.size() + 1 + sizeof(value));
  owned_.append(key_header).append(key).push_back(kValueTag);
  owned_.append(reinterpret_cast<const char*>(&value), sizeof(value));
}

wire::CompactNode Draft::Compact() const {
  wire::CompactNode node;
  node.numbers.reserve((size_ - owned_.size()) / 4);
  size_t passed = 0;
  for (const auto& [position, bytes, grain] : borrowed_)
    node.AddRun(position - std::exchange(passed, position), bytes, grain);
  node.SetOutline(owned_);
  return node;
}

absl::Cord Draft::Finish() const {
  std::string encoded;
  encoded.reserve(size_);
  size_t copied = 0;
  for (const auto& [position, bytes, grain] : borrowed_) {
    encoded.append(owned_, copied, position - copied);
    encoded.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    copied = position;
  }
  encoded.append(owned_, copied);
  return absl::Cord(std::move(encoded));
}

absl::Cord AsField(int field, const Draft& message) {
  Draft outer;
  outer.AddMessage(field, message);
  return outer.Finish();
}

}  // namespace kinema::stream
