#include "client/import/glb.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace kinema::importing {
namespace {

constexpr int kUnsignedShort = 5123, kUnsignedInt = 5125, kFloat = 5126;

std::string AccessorType(size_t width) {
  if (width == 1) return "SCALAR";
  return width == 16 ? "MAT4" : "VEC" + std::to_string(width);
}

void PadToWords(std::string& bytes, char filler) {
  bytes.resize((bytes.size() + 3) / 4 * 4, filler);
}

std::string LittleEndian(size_t word) {
  std::string bytes;
  for (const int shift : {0, 8, 16, 24}) {
    bytes += static_cast<char>(word >> shift);
  }
  return bytes;
}

// JSON has no NaN or infinity.
bool HasFiniteNumbers(const Json& value) {
  if (value.is_number_float()) return std::isfinite(value.get<double>());
  return !value.is_structured() ||
         std::all_of(value.begin(), value.end(), HasFiniteNumbers);
}

}  // namespace

size_t Glb::Add(const char* list, Json item) {
  root_[list].push_back(std::move(item));
  return root_[list].size() - 1;
}

size_t Glb::AddView(std::span<const std::byte> bytes, Use use) {
  Json view = {{"buffer", 0},
               {"byteOffset", buffer_.size()},
               {"byteLength", bytes.size()}};
  if (use != Use::kOther) view["target"] = use;
  buffer_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  PadToWords(buffer_, '\0');
  return Add("bufferViews", std::move(view));
}

Json Glb::FloatAccessor(std::span<const float> floats, size_t width) {
  std::vector<float> least(width, std::numeric_limits<float>::max());
  std::vector<float> most(width, std::numeric_limits<float>::lowest());
  for (size_t i = 0; i < floats.size(); ++i) {
    is_finite_ = is_finite_ && std::isfinite(floats[i]);
    least[i % width] = std::min(least[i % width], floats[i]);
    most[i % width] = std::max(most[i % width], floats[i]);
  }
  return {{"componentType", kFloat},
          {"type", AccessorType(width)},
          {"count", floats.size() / width},
          {"min", least},
          {"max", most}};
}

size_t Glb::AddFloats(std::span<const float> floats, size_t width, Use use) {
  Json accessor = FloatAccessor(floats, width);
  accessor["bufferView"] = AddView(std::as_bytes(floats), use);
  return Add("accessors", std::move(accessor));
}

size_t Glb::AddOffsets(std::span<const float> floats) {
  std::vector<uint32_t> indices;
  std::vector<float> values;
  for (size_t i = 0; i < floats.size() / 3; ++i) {
    const std::span<const float> offset = floats.subspan(3 * i, 3);
    if (offset[0] == 0 && offset[1] == 0 && offset[2] == 0) continue;
    indices.push_back(static_cast<uint32_t>(i));
    values.insert(values.end(), offset.begin(), offset.end());
  }
  if (2 * values.size() > floats.size()) {
    return AddFloats(floats, 3, Use::kVertices);
  }
  Json accessor = FloatAccessor(floats, 3);
  if (!indices.empty()) {
    Json& sparse = accessor["sparse"];
    sparse["count"] = indices.size();
    sparse["indices"] = {
        {"bufferView", AddView(std::as_bytes(std::span(indices)))},
        {"componentType", kUnsignedInt}};
    sparse["values"]["bufferView"] = AddView(std::as_bytes(std::span(values)));
  }
  return Add("accessors", std::move(accessor));
}

size_t Glb::AddIndices(std::span<const uint32_t> indices) {
  return Add("accessors",
             {{"bufferView", AddView(std::as_bytes(indices), Use::kIndices)},
              {"componentType", kUnsignedInt},
              {"type", "SCALAR"},
              {"count", indices.size()}});
}

size_t Glb::AddJoints(std::span<const uint16_t> fours) {
  return Add("accessors",
             {{"bufferView", AddView(std::as_bytes(fours), Use::kVertices)},
              {"componentType", kUnsignedShort},
              {"type", "VEC4"},
              {"count", fours.size() / 4}});
}

const char* Glb::UseExtension(const char* name) {
  Json& used = root_["extensionsUsed"];
  if (std::find(used.begin(), used.end(), name) == used.end()) {
    used.push_back(name);
  }
  return name;
}

void Glb::Warn(std::string message) {
  if (std::ranges::find(warnings_, message) != warnings_.end()) return;
  warnings_.push_back(std::move(message));
}

absl::StatusOr<std::string> Glb::Finish() {
  if (!is_finite_ || !HasFiniteNumbers(root_)) {
    return absl::InvalidArgumentError(
        "a vertex, a transform or a key is not a finite number");
  }
  root_["asset"]["version"] = "2.0";
  root_["asset"]["generator"] = "kinema-import";
  if (!warnings_.empty()) root_["asset"]["extras"]["warnings"] = warnings_;
  root_["scene"] = 0;
  if (!buffer_.empty()) Add("buffers", {{"byteLength", buffer_.size()}});
  // Old files have names in their authors' code pages.
  std::string text = root_.dump(-1, ' ', false, Json::error_handler_t::replace);
  PadToWords(text, ' ');

  std::string head = LittleEndian(text.size()) + "JSON" + text;
  if (!buffer_.empty()) head += LittleEndian(buffer_.size()) + "BIN" + '\0';
  constexpr size_t kHeaderBytes = 12;
  const size_t size = kHeaderBytes + head.size() + buffer_.size();
  if (size > std::numeric_limits<uint32_t>::max()) {
    return absl::ResourceExhaustedError("it is too large for a GLB file");
  }
  buffer_.insert(0, "glTF" + LittleEndian(2) + LittleEndian(size) + head);
  return std::move(buffer_);
}

}  // namespace kinema::importing
