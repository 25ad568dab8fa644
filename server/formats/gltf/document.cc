#include "server/formats/gltf/document.h"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <utility>

#include "nlohmann/json.hpp"
#include "server/formats/gltf/container.h"
#include "server/formats/gltf/schema.h"
#include "server/formats/words.h"

namespace kinema::formats::gltf {
namespace {

using Json = nlohmann::json;

// What a value costs in the parsed trees, roughly.
constexpr size_t kBytesPerValue = 128;

absl::StatusOr<Json> ParseJson(std::string_view text, Reading& reading) {
  if (IsUtf16(text)) {
    return Invalid("the text is UTF-16; save it as UTF-8");
  }
  const auto values = std::ranges::count_if(
      text, [](char c) { return c == ',' || c == '[' || c == '{'; });
  KINEMA_RETURN_IF_ERROR(
      reading.Reserve(static_cast<size_t>(values), kBytesPerValue));
  const auto fault_at = [&](size_t at, std::string_view fault) {
    return Invalid("line {}: {} at {}",
                   1 + std::ranges::count(text.substr(0, at), '\n'), fault,
                   Quoted(text.substr(at, 16)));
  };
  try {
    return Json::parse(text.begin(), text.end());
  } catch (const Json::parse_error& error) {
    if (error.byte > text.size()) return Invalid("the JSON is cut off");
    return fault_at(std::max<size_t>(error.byte, 1) - 1,
                    "the JSON is not valid");
  } catch (const Json::out_of_range& error) {
    // This error has no position, but its message ends by quoting the number.
    std::string_view number = error.what();
    number.remove_suffix(1);
    number.remove_prefix(number.rfind('\'') + 1);
    return fault_at(std::min(text.find(number), text.size()),
                    "a number is out of range");
  }
}

// Null if `json` is no object or lacks the member.
const Json& Member(const Json& json, const char* name) {
  static const Json absent;
  const auto member = json.find(name);
  return member == json.end() ? absent : *member;
}

absl::Status CheckRequiredExtension(const std::string& name, Reading& reading) {
  constexpr auto kRead = std::to_array<std::string_view>(
      {"KHR_mesh_quantization", "KHR_texture_transform",
       "KHR_materials_unlit"});
  if (std::ranges::find(kRead, name) != kRead.end()) return absl::OkStatus();
  if (name == "KHR_draco_mesh_compression" ||
      name.ends_with("_meshopt_compression")) {
    return Invalid(
        "{} is not read; export without compression, or unpack the file with "
        "`gltf-transform copy IN OUT`",
        Quoted(name));
  }
  const bool only_looks = name.starts_with("KHR_materials_") ||
                          name.find("_texture_") != std::string::npos ||
                          name.find("_lights_") != std::string::npos;
  if (!only_looks) {
    return Invalid("{} is not read; export the file without it", Quoted(name));
  }
  reading.Warn("without {} the model may look different", Quoted(name));
  return absl::OkStatus();
}

absl::Status CheckVersionAndExtensions(const Json& written, Reading& reading) {
  const Json& version = Member(Member(written, "asset"), "version");
  if (!version.is_string()) {
    return Invalid("this is not glTF: it has no asset.version");
  }
  if (const auto text = version.get<std::string>(); !text.starts_with('2')) {
    return Invalid("this is glTF {}; export it as glTF 2.0", Quoted(text));
  }
  if (const Json& least = Member(Member(written, "asset"), "minVersion");
      least.is_string() && least.get<std::string>() > "2.0") {
    return Invalid("the file needs glTF {}; export it as glTF 2.0",
                   Quoted(least.get<std::string>()));
  }
  for (const Json& name : Member(written, "extensionsRequired")) {
    if (!name.is_string()) continue;
    KINEMA_RETURN_IF_ERROR(
        InField("extensionsRequired",
                CheckRequiredExtension(name.get<std::string>(), reading)));
  }
  for (const Json& name : Member(written, "extensionsUsed")) {
    if (name.is_string() && name == "EXT_mesh_gpu_instancing") {
      reading.Warn("EXT_mesh_gpu_instancing is not read: each mesh shows once");
    }
  }
  return absl::OkStatus();
}

// `kinema-import` notes there what it did to the file that it converted.
void ReadConversionNotes(const Json& asset, Reading& reading,
                         Document& document) {
  const Json& generator = Member(asset, "generator");
  if (!generator.is_string() || generator != "kinema-import") return;
  const Json& up = Member(Member(asset, "extras"), "upAxis");
  if (up == "x") document.to_source_axes = AxisAngle({0, 0, -1}, kPi / 2);
  if (up == "z") document.to_source_axes = AxisAngle({1, 0, 0}, kPi / 2);
  constexpr size_t kLongest = 1000;
  for (const Json& warning : Member(Member(asset, "extras"), "warnings")) {
    if (!warning.is_string()) continue;
    const auto& text = warning.get_ref<const std::string&>();
    if (text.size() <= kLongest) reading.Warn("{}", text);
  }
}

// Extras are free-form, so nothing in them is an error.
std::vector<std::string> TargetNames(const Json& mesh) {
  std::vector<std::string> names;
  for (const Json& name : Member(Member(mesh, "extras"), "targetNames")) {
    names.push_back(name.is_string() ? name.get<std::string>() : "");
  }
  return names;
}

absl::StatusOr<std::string_view> Fetch(const Json& uri, Reading& reading,
                                       Document& document) {
  if (uri.is_null()) return Invalid("it has no uri");
  const auto& text = uri.get_ref<const std::string&>();
  if (!IsDataUri(text)) {
    const absl::StatusOr<std::string_view> bytes =
        reading.SideFile(reading.name(), text);
    return bytes.ok() ? bytes : At(Quoted(text), bytes.status());
  }
  KINEMA_ASSIGN_OR_RETURN(std::string bytes, DecodeDataUri(text));
  document.decoded.push_back(
      std::make_unique<const std::string>(std::move(bytes)));
  return *document.decoded.back();
}

absl::Status FindViews(const Json& known,
                       const std::vector<std::string_view>& buffers,
                       Document& document) {
  for (const Json& view : Member(known, "bufferViews")) {
    const std::string field = Element("bufferViews", document.views.size());
    const std::string_view buffer = buffers[view["buffer"].get<size_t>()];
    const size_t offset = view.value("byteOffset", size_t{0});
    const auto length = view["byteLength"].get<size_t>();
    if (offset + length > buffer.size()) {
      return InField(field, Invalid("it ends at byte {} of a buffer of {}",
                                    offset + length, buffer.size()));
    }
    const size_t stride = view.value("byteStride", size_t{0});
    if (stride > 252 || stride % 4 != 0) {
      return InField(field, Invalid("byteStride must be a multiple of 4 up to "
                                    "252, not {}",
                                    stride));
    }
    document.views.push_back(buffer.substr(offset, length));
  }
  return absl::OkStatus();
}

// Asks for every side file before failing for any.
absl::Status FetchBytes(const Json& known,
                        std::optional<std::string_view> binary_chunk,
                        Reading& reading, Document& document) {
  absl::Status status;
  std::vector<std::string_view> buffers;
  for (const Json& buffer : Member(known, "buffers")) {
    const Json& uri = Member(buffer, "uri");
    absl::StatusOr<std::string_view> bytes =
        buffers.empty() && uri.is_null() && binary_chunk
            ? *binary_chunk
            : Fetch(uri, reading, document);
    const auto length = buffer["byteLength"].get<size_t>();
    if (bytes.ok() && bytes->size() < length) {
      bytes = Invalid("it is cut off: it has {} of its {} bytes", bytes->size(),
                      length);
    }
    status.Update(InField(Element("buffers", buffers.size()), bytes.status()));
    buffers.push_back(bytes.value_or("").substr(0, length));
  }
  const Json& images = Member(known, "images");
  for (const Json& image : images) {
    document.images.push_back(Fetch(Member(image, "uri"), reading, document));
  }
  KINEMA_RETURN_IF_ERROR(reading.awaited());
  KINEMA_RETURN_IF_ERROR(status);
  KINEMA_RETURN_IF_ERROR(FindViews(known, buffers, document));
  for (size_t i = 0; i < images.size(); ++i) {
    if (const Json& view = Member(images[i], "bufferView"); !view.is_null()) {
      document.images[i] = document.views[view.get<size_t>()];
    }
  }
  return absl::OkStatus();
}

// Keeps the diffuse colour of the specular-glossiness model, which many older
// files use alone.
void ConvertSpecularGlossiness(Json& material) {
  const Json& old = Member(Member(material, "extensions"),
                           "KHR_materials_pbrSpecularGlossiness");
  if (old.is_null() || material.contains("pbrMetallicRoughness")) return;
  Json& converted = material["pbrMetallicRoughness"];
  converted["metallicFactor"] = 0.0;
  converted["roughnessFactor"] = 1 - old.value("glossinessFactor", 1.0);
  converted["baseColorFactor"] = Member(old, "diffuseFactor");
  converted["baseColorTexture"] = Member(old, "diffuseTexture");
}

// Rewords what is valid glTF but that tinygltf would refuse or drop.
void FitToTinyGltf(Json& known) {
  known.erase("buffers");
  known.erase("images");
  for (Json& material : known["materials"]) ConvertSpecularGlossiness(material);
  for (Json& mesh : known["meshes"]) {
    for (Json& primitive : mesh["primitives"]) {
      Json& attributes = primitive["attributes"];
      attributes.erase(kIndicesAttribute);
      if (!primitive.contains("indices")) continue;
      attributes[kIndicesAttribute] = primitive["indices"];
      primitive.erase("indices");
    }
  }
  for (Json& animation : known["animations"]) {
    for (Json& channel : animation["channels"]) {
      channel["target"].emplace("node", -1);
    }
  }
}

absl::Status CheckAccessorTypes(const Json& known) {
  constexpr auto kTypes = std::to_array<std::string_view>(
      {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"});
  const Json& accessors = Member(known, "accessors");
  for (size_t i = 0; i < accessors.size(); ++i) {
    const auto type = accessors[i]["type"].get<std::string>();
    if (std::ranges::find(kTypes, type) == kTypes.end()) {
      return InField(Element("accessors", i),
                     Invalid("{} is not a type", Quoted(type)));
    }
    const int component = accessors[i]["componentType"].get<int>();
    if (component < TINYGLTF_COMPONENT_TYPE_BYTE ||
        component > TINYGLTF_COMPONENT_TYPE_FLOAT ||
        component == TINYGLTF_COMPONENT_TYPE_INT) {
      return InField(Element("accessors", i),
                     Invalid("{} is not a componentType", component));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Document> ReadDocument(std::string_view bytes,
                                      Reading& reading) {
  KINEMA_ASSIGN_OR_RETURN(const Chunks chunks, SplitChunks(bytes));
  Document document;
  Json known;
  {
    KINEMA_ASSIGN_OR_RETURN(const Json written,
                            ParseJson(chunks.json, reading));
    KINEMA_RETURN_IF_ERROR(CheckVersionAndExtensions(written, reading));
    ReadConversionNotes(Member(written, "asset"), reading, document);
    KINEMA_ASSIGN_OR_RETURN(known, KnownFields(written, reading));
    for (const Json& mesh : Member(written, "meshes")) {
      document.target_names.push_back(TargetNames(mesh));
    }
  }
  KINEMA_RETURN_IF_ERROR(CheckAccessorTypes(known));
  KINEMA_RETURN_IF_ERROR(FetchBytes(known, chunks.binary, reading, document));
  KINEMA_RETURN_IF_ERROR(reading.Reserve(Member(known, "materials").size(),
                                         2 * sizeof(tinygltf::Material)));
  FitToTinyGltf(known);
  const std::string text = std::exchange(known, Json()).dump();
  if (text.size() > std::numeric_limits<unsigned>::max()) {
    return TooLarge("the JSON is over 4 GiB");
  }
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks({});
  std::string error;
  std::string warning;
  if (!loader.LoadASCIIFromString(&document.model, &error, &warning,
                                  text.data(),
                                  static_cast<unsigned>(text.size()), "")) {
    return Invalid("the structure is not valid: {}", Quoted(error));
  }
  return document;
}

}  // namespace kinema::formats::gltf
