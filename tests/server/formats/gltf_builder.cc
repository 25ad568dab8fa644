#include "tests/server/formats/gltf_builder.h"

#include <array>
#include <bit>

#include "absl/strings/escaping.h"
#include "absl/strings/str_join.h"
#include "fmt/core.h"
#include "tests/server/formats/models.h"

namespace kinema::formats {
namespace {

std::string LittleEndian(uint64_t value, size_t size = 4) {
  const auto bytes = std::bit_cast<std::array<char, 8>>(value);
  return {bytes.data(), size};
}

size_t WidthOf(std::string_view type) {
  if (type == "SCALAR") return 1;
  const size_t side = type.back() - '0';
  return type.starts_with("MAT") ? side * side : side;
}

}  // namespace

std::string Pack(Component component, const std::vector<double>& numbers) {
  const size_t size = component <= kUint8 ? 1 : component <= kUint16 ? 2 : 4;
  std::string bytes;
  for (const double number : numbers) {
    bytes +=
        LittleEndian(component == kFloat
                         ? std::bit_cast<uint32_t>(static_cast<float>(number))
                         : static_cast<int64_t>(number),
                     size);
  }
  return bytes;
}

std::string DataUri(std::string_view bytes) {
  return "data:application/octet-stream;base64," +
         absl::Base64Escape(std::string(bytes));
}

GltfBuilder& GltfBuilder::View(std::string_view bytes, std::string_view more) {
  views_.push_back(
      fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}{}}})",
                  buffer_.size(), bytes.size(), more));
  buffer_ += bytes;
  buffer_.append(-buffer_.size() % 4, '\0');
  return *this;
}

GltfBuilder& GltfBuilder::Accessor(std::string_view members) {
  accessors_.push_back(fmt::format("{{{}}}", members));
  return *this;
}

GltfBuilder& GltfBuilder::Add(std::string_view type, Component component,
                              const std::vector<double>& numbers,
                              bool normalized) {
  Accessor(fmt::format(R"("bufferView": {}, "type": "{}", "componentType": {},
                          "count": {}, "normalized": {})",
                       views_.size(), type, static_cast<int>(component),
                       numbers.size() / WidthOf(type), normalized));
  return View(Pack(component, numbers));
}

std::string GltfBuilder::Json(std::string_view members,
                              std::string_view uri) const {
  return fmt::format(
      R"({{"asset": {{"version": "2.0"}}, {},
           "buffers": [{{"byteLength": {}{}}}],
           "bufferViews": [{}], "accessors": [{}]}})",
      members, buffer_.size(),
      uri.empty() ? "" : fmt::format(R"(, "uri": "{}")", uri),
      absl::StrJoin(views_, ","), absl::StrJoin(accessors_, ","));
}

std::string GltfBuilder::Glb(std::string_view members) const {
  std::string json = Json(members, "");
  json.append(-json.size() % 4, ' ');
  const std::string chunks = LittleEndian(json.size()) + "JSON" + json +
                             LittleEndian(buffer_.size()) + "BIN" + '\0' +
                             buffer_;
  return "glTF" + LittleEndian(2) + LittleEndian(12 + chunks.size()) + chunks;
}

absl::StatusOr<ModelFile> GltfBuilder::Read(std::string_view members) const {
  return formats::Read("a.glb", Glb(members));
}

std::string Showing(std::string_view primitive) {
  return fmt::format(
      R"("nodes": [{{"mesh": 0}}], "meshes": [{{"primitives": [{{{}}}]}}])",
      primitive);
}

}  // namespace kinema::formats
