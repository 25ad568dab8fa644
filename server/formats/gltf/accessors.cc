#include "server/formats/gltf/accessors.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <span>
#include <string_view>
#include <type_traits>

namespace kinema::formats::gltf {
namespace {

static_assert(std::endian::native == std::endian::little);

// Where elements lie in a buffer view.
struct Layout {
  int view = 0;
  size_t offset = 0;
  int component_type = 0;
  bool normalized = false;
  size_t width = 1;
};

template <typename Stored, typename Out>
absl::Status Unpack(const Document& document, const Layout& layout,
                    std::span<Out> out) {
  const std::string_view bytes = document.views[layout.view];
  const size_t size = layout.width * sizeof(Stored);
  const size_t view_stride = document.model.bufferViews[layout.view].byteStride;
  const size_t stride = view_stride == 0 ? size : view_stride;
  const size_t count = out.size() / layout.width;
  if (count == 0) return absl::OkStatus();
  if (stride < size) {
    return Invalid("its elements take {} bytes, but byteStride is {}", size,
                   stride);
  }
  const size_t end = layout.offset + (count - 1) * stride + size;
  if (end > bytes.size()) {
    return Invalid("it ends at byte {} of bufferViews[{}], which has {}", end,
                   layout.view, bytes.size());
  }
  for (size_t element = 0; element < count; ++element) {
    const char* const start = bytes.data() + layout.offset + element * stride;
    for (size_t i = 0; i < layout.width; ++i) {
      Stored value = 0;
      std::memcpy(&value, start + i * sizeof(Stored), sizeof(Stored));
      out[element * layout.width + i] = static_cast<Out>(value);
    }
  }
  if constexpr (std::is_integral_v<Stored> && std::is_same_v<Out, float>) {
    constexpr auto kFull =
        static_cast<float>(std::numeric_limits<Stored>::max());
    if (layout.normalized) {
      for (float& value : out) value = std::max(value / kFull, -1.0F);
    }
  }
  return absl::OkStatus();
}

template <typename Out>
absl::Status UnpackAny(const Document& document, const Layout& layout,
                       std::span<Out> out) {
  const int type = layout.component_type;
  if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE) {
    return Unpack<uint8_t>(document, layout, out);
  }
  if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT) {
    return Unpack<uint16_t>(document, layout, out);
  }
  if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT) {
    return Unpack<uint32_t>(document, layout, out);
  }
  if constexpr (std::is_same_v<Out, float>) {
    if (type == TINYGLTF_COMPONENT_TYPE_BYTE) {
      return Unpack<int8_t>(document, layout, out);
    }
    if (type == TINYGLTF_COMPONENT_TYPE_SHORT) {
      return Unpack<int16_t>(document, layout, out);
    }
    return Unpack<float>(document, layout, out);
  } else {
    return Invalid("indices must be unsigned integers, not componentType {}",
                   type);
  }
}

template <typename Out>
absl::Status ApplySparse(const Document& document,
                         const tinygltf::Accessor& accessor, Layout layout,
                         std::span<Out> out) {
  const auto& sparse = accessor.sparse;
  const auto count = static_cast<size_t>(sparse.count);
  if (count > accessor.count) {
    return Invalid("it replaces {} of {} elements", count, accessor.count);
  }
  std::vector<uint32_t> indices(count);
  KINEMA_RETURN_IF_ERROR(InField(
      "indices",
      UnpackAny(document,
                {.view = sparse.indices.bufferView,
                 .offset = static_cast<size_t>(sparse.indices.byteOffset),
                 .component_type = sparse.indices.componentType},
                std::span(indices))));
  std::vector<Out> values(count * layout.width);
  layout.view = sparse.values.bufferView;
  layout.offset = static_cast<size_t>(sparse.values.byteOffset);
  KINEMA_RETURN_IF_ERROR(
      InField("values", UnpackAny(document, layout, std::span(values))));
  for (size_t i = 0; i < count; ++i) {
    if (indices[i] >= accessor.count) {
      return Invalid("it replaces element {} of {}", indices[i],
                     accessor.count);
    }
    std::copy_n(&values[i * layout.width], layout.width,
                &out[indices[i] * layout.width]);
  }
  return absl::OkStatus();
}

template <typename Out>
absl::StatusOr<std::vector<Out>> ReadElements(
    const Document& document, const tinygltf::Accessor& accessor, size_t width,
    Reading& reading) {
  const auto held = static_cast<size_t>(
      tinygltf::GetNumComponentsInType(static_cast<uint32_t>(accessor.type)));
  if (held != width) {
    return Invalid("its elements have {} numbers where {} are needed", held,
                   width);
  }
  KINEMA_RETURN_IF_ERROR(reading.Reserve(accessor.count, width * sizeof(Out)));
  // With no buffer view, the specification says zeros.
  std::vector<Out> out(accessor.count * width);
  const Layout layout = {accessor.bufferView, accessor.byteOffset,
                         accessor.componentType, accessor.normalized, width};
  if (layout.view >= 0) {
    KINEMA_RETURN_IF_ERROR(UnpackAny(document, layout, std::span(out)));
  }
  if (accessor.sparse.isSparse) {
    KINEMA_RETURN_IF_ERROR(InField(
        "sparse", ApplySparse(document, accessor, layout, std::span(out))));
  }
  return out;
}

// The accessor goes in the message, since the field is the one that uses it.
template <typename Out>
absl::StatusOr<std::vector<Out>> Read(const Document& document, int accessor,
                                      size_t width, Reading& reading) {
  absl::StatusOr<std::vector<Out>> out = ReadElements<Out>(
      document, document.model.accessors[accessor], width, reading);
  if (out.ok()) return out;
  return At(JoinPath(Element("accessors", accessor), FieldOf(out.status())),
            out.status());
}

}  // namespace

absl::StatusOr<std::vector<float>> ReadFloats(const Document& document,
                                              int accessor, size_t width,
                                              Reading& reading,
                                              NonFinite non_finite) {
  KINEMA_ASSIGN_OR_RETURN(std::vector<float> values,
                          Read<float>(document, accessor, width, reading));
  bool repaired = false;
  for (size_t i = 0; i < values.size(); ++i) {
    if (std::isfinite(values[i])) continue;
    if (non_finite == NonFinite::kRefuse) {
      return Invalid("accessors[{}]: element {} is not finite", accessor,
                     i / width);
    }
    values[i] = 0;
    repaired = true;
  }
  if (repaired) {
    reading.Warn("accessors[{}]: numbers that are not finite are read as 0",
                 accessor);
  }
  return values;
}

absl::StatusOr<std::vector<uint32_t>> ReadIndices(const Document& document,
                                                  int accessor, size_t width,
                                                  Reading& reading) {
  return Read<uint32_t>(document, accessor, width, reading);
}

}  // namespace kinema::formats::gltf
