#include "client/export/gltf_document.h"

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"

namespace kinema::exporting {
namespace {

constexpr int kGltfShort = 5123, kGltfInt = 5125, kGltfFloat = 5126;

std::string AsUri(const std::string& name) {
  std::string uri;
  for (const char c : name) {
    const bool is_plain =
        absl::ascii_isalnum(c) || c == '.' || c == '-' || c == '_';
    uri += is_plain ? std::string(1, c)
                    : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

}  // namespace

size_t GltfDocument::Add(const char* list, Json item) {
  root_[list].push_back(std::move(item));
  return root_[list].size() - 1;
}

size_t GltfDocument::AddNode(const std::string& name,
                             std::optional<size_t> parent) {
  const size_t node = Add("nodes", {{"name", name}});
  (parent ? At("nodes", *parent)["children"] : tops_).push_back(node);
  return node;
}

size_t GltfDocument::AddLight(Json light) {
  Json& lights = root_["extensions"][Use("KHR_lights_punctual")]["lights"];
  lights.push_back(std::move(light));
  return lights.size() - 1;
}

size_t GltfDocument::AddView(std::string_view bytes, GltfTarget target) {
  Json view = {{"buffer", 0},
               {"byteOffset", buffer_size_},
               {"byteLength", bytes.size()}};
  if (target != GltfTarget::kNone) view["target"] = target;
  spool_.Append(buffer_, 0, bytes);
  const size_t padding = (4 - bytes.size() % 4) % 4;
  if (padding > 0) spool_.Append(buffer_, 0, std::string(padding, '\0'));
  buffer_size_ += bytes.size() + padding;
  return Add("bufferViews", std::move(view));
}

size_t GltfDocument::AddFloats(std::string_view bytes, size_t width,
                               GltfTarget target) {
  std::string type = width == 1 ? "SCALAR" : fmt::format("VEC{}", width);
  if (width == 16) type = "MAT4";
  const size_t view = AddView(bytes, target);
  return Add("accessors", {{"bufferView", view},
                           {"componentType", kGltfFloat},
                           {"count", bytes.size() / sizeof(float) / width},
                           {"type", type}});
}

size_t GltfDocument::AddBounded(std::string_view bytes, size_t width,
                                GltfTarget target) {
  std::vector<float> least(width, footage::kFar), most(width, -footage::kFar);
  for (size_t i = 0; i < bytes.size() / sizeof(float); ++i) {
    float value = 0;
    std::memcpy(&value, &bytes[i * sizeof value], sizeof value);
    least[i % width] = std::min(least[i % width], value);
    most[i % width] = std::max(most[i % width], value);
  }
  const size_t accessor = AddFloats(bytes, width, target);
  At("accessors", accessor).update({{"min", least}, {"max", most}});
  return accessor;
}

size_t GltfDocument::AddIndices(std::span<const uint32_t> indices) {
  const bool is_short = std::ranges::max(indices) < UINT16_MAX;
  const size_t view =
      is_short ? AddView(footage::BytesOf(std::vector<uint16_t>(indices.begin(),
                                                                indices.end())),
                         GltfTarget::kIndices)
               : AddView(footage::BytesOf(indices), GltfTarget::kIndices);
  return Add("accessors", {{"bufferView", view},
                           {"componentType", is_short ? kGltfShort : kGltfInt},
                           {"count", indices.size()},
                           {"type", "SCALAR"}});
}

size_t GltfDocument::AddJoints(std::span<const uint16_t> fours) {
  const size_t view = AddView(footage::BytesOf(fours), GltfTarget::kVertices);
  return Add("accessors", {{"bufferView", view},
                           {"componentType", kGltfShort},
                           {"count", fours.size() / 4},
                           {"type", "VEC4"}});
}

size_t GltfDocument::AddOnes(size_t count, std::span<const uint32_t> ones) {
  const size_t places = AddView(footage::BytesOf(ones));
  const size_t values =
      AddView(footage::BytesOf(std::vector<float>(ones.size(), 1)));
  Json accessor = {
      {"componentType", kGltfFloat}, {"count", count}, {"type", "SCALAR"}};
  accessor["sparse"] = {
      {"count", ones.size()},
      {"indices", {{"bufferView", places}, {"componentType", kGltfInt}}},
      {"values", {{"bufferView", values}}}};
  return Add("accessors", std::move(accessor));
}

void GltfDocument::AddChannel(size_t node, const char* path,
                              std::span<const float> frames, size_t values,
                              bool steps) {
  if (frames.empty()) return;
  std::vector<float> times(frames.size());
  // A step comes half a frame early, so that no rounding of a frame's time
  // misses it.
  std::ranges::transform(frames, times.begin(), [&](float frame) {
    return static_cast<float>(std::max(frame - (steps ? 0.5 : 0), 0.0) /
                              job_.options().fps);
  });
  const std::string_view bytes = footage::BytesOf(times);
  const auto [input, is_new] = times_.emplace(
      std::pair(bytes.size(), std::hash<std::string_view>()(bytes)), 0);
  if (is_new) input->second = AddBounded(bytes, 1);
  animation_["channels"].push_back(
      {{"sampler", animation_["samplers"].size()},
       {"target", {{"node", node}, {"path", path}}}});
  animation_["samplers"].push_back(
      {{"input", input->second},
       {"output", values},
       {"interpolation", steps ? "STEP" : "LINEAR"}});
}

void GltfDocument::Write() {
  const bool is_binary = job_.output().suffix() == ".glb";
  const std::string stem = job_.output().stem();
  root_["asset"] = {{"version", "2.0"}, {"generator", "Kinema"}};
  root_["scene"] = Add("scenes", {{"name", stem}});
  if (!tops_.empty()) At("scenes", 0)["nodes"] = std::move(tops_);
  if (!extensions_.empty()) root_["extensionsUsed"] = extensions_;
  if (!animation_.empty()) {
    animation_["name"] = stem;
    Add("animations", std::move(animation_));
  }
  if (buffer_size_ > 0) Add("buffers", {{"byteLength", buffer_size_}});
  if (buffer_size_ > 0 && !is_binary)
    At("buffers", 0)["uri"] = AsUri(stem + ".bin");
  std::string text = root_.dump(-1, ' ', false, Json::error_handler_t::replace);
  const auto write_buffer = [this](File& file) {
    spool_.ForEachChange(
        buffer_, [&](size_t, std::string_view bytes) { file.Write(bytes); });
  };
  File file(job_.staging(), job_.output().Name());
  if (!is_binary) {
    file.Write(text + "\n");
    if (buffer_size_ == 0) return;
    File buffer(job_.staging(), stem + ".bin");
    return write_buffer(buffer);
  }
  text.resize((text.size() + 3) / 4 * 4, ' ');
  const size_t size =
      20 + text.size() + (buffer_size_ > 0 ? 8 + buffer_size_ : 0);
  if (size > UINT32_MAX)
    return job_.Fail(absl::ResourceExhaustedError(
        "a .glb file holds at most 4 GB; write .gltf, or fewer frames"));
  const auto word = [](size_t number) {
    return std::string(
        footage::BytesOf(std::array{static_cast<uint32_t>(number)}));
  };
  file.Write("glTF" + word(2) + word(size) + word(text.size()) + "JSON");
  file.Write(text);
  if (buffer_size_ > 0) file.Write(word(buffer_size_) + "BIN" + '\0');
  write_buffer(file);
}

}  // namespace kinema::exporting
