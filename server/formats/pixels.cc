#include "server/formats/pixels.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/status.h"
#include "stb_image.h"

namespace kinema::formats {
namespace {

const stbi_uc* BytesOf(const EncodedImage& image) {
  return reinterpret_cast<const stbi_uc*>(image.data.data());
}

// Stb allocates whatever a PNG chunk says it holds, and inflates for as long as
// the data goes on, so that a small image could take gigabytes.
bool HoldsOnlyItsPixels(const EncodedImage& image) {
  constexpr size_t kSignatureBytes = 8, kBytesRoundChunk = 12;
  constexpr size_t kMostBytesPerPixel = 8, kMostInflation = 1032,
                   kSpareBytes = 16 << 20;
  if (!image.data.starts_with("\x89PNG")) return true;
  std::string deflated;
  // Apple's variant has no zlib header.
  auto* inflate = stbi_zlib_decode_buffer;
  for (std::string_view rest =
           std::string_view(image.data).substr(kSignatureBytes);
       rest.size() >= 8;) {
    const std::string_view type = rest.substr(4, 4);
    if (type == "IEND") break;
    size_t size = 0;
    for (const uint8_t byte : rest.substr(0, 4)) size = size << 8 | byte;
    if (size + kBytesRoundChunk > rest.size()) return false;
    if (type == "IDAT") deflated += rest.substr(8, size);
    if (type == "CgBI") inflate = stbi_zlib_decode_noheader_buffer;
    rest.remove_prefix(size + kBytesRoundChunk);
  }
  const auto [width, height] = SizeOf(image);
  const size_t most = std::min<size_t>(
      kMostBytesPerPixel * width * height + kSpareBytes, INT_MAX);
  if (deflated.size() * kMostInflation <= most) return true;
  const auto room = std::make_unique_for_overwrite<char[]>(most);
  return inflate(room.get(), static_cast<int>(most), deflated.data(),
                 static_cast<int>(deflated.size())) >= 0;
}

// `load` is one of stb's functions.
template <typename Value, typename Load>
absl::StatusOr<std::vector<Value>> DecodePixels(const EncodedImage& image,
                                                Load load, int channels) {
  int width = 0, height = 0, channels_in_file = 0;
  const std::unique_ptr<Value, decltype(&stbi_image_free)> pixels(
      HoldsOnlyItsPixels(image)
          ? load(BytesOf(image), static_cast<int>(image.data.size()), &width,
                 &height, &channels_in_file, channels)
          : nullptr,
      stbi_image_free);
  if (!pixels || width < 1 || height < 1) {
    return Invalid("the image is damaged or cut off");
  }
  return std::vector<Value>(
      pixels.get(),
      pixels.get() + static_cast<size_t>(channels) * width * height);
}

}  // namespace

double GreyImage::Sample(double u, double v) const {
  const double x = u * (size.width - 1), y = v * (size.height - 1);
  const auto column = static_cast<uint32_t>(x);
  const auto row = static_cast<uint32_t>(y);
  const auto along = [&](uint32_t line) {
    const uint16_t* first = &pixels[size_t{line} * size.width];
    return std::lerp(first[column], first[std::min(column + 1, size.width - 1)],
                     x - column);
  };
  return std::lerp(along(row), along(std::min(row + 1, size.height - 1)),
                   y - row) /
         UINT16_MAX;
}

ImageSize SizeOf(const EncodedImage& image) {
  int width = 0, height = 0;
  stbi_info_from_memory(BytesOf(image), static_cast<int>(image.data.size()),
                        &width, &height, nullptr);
  return {static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
}

absl::StatusOr<std::vector<uint8_t>> DecodeColor(const EncodedImage& image) {
  return DecodePixels<uint8_t>(image, stbi_load_from_memory, 4);
}

absl::StatusOr<GreyImage> DecodeGrey(const EncodedImage& image) {
  KINEMA_ASSIGN_OR_RETURN(
      std::vector<uint16_t> pixels,
      DecodePixels<uint16_t>(image, stbi_load_16_from_memory, 1));
  return GreyImage{SizeOf(image), std::move(pixels)};
}

}  // namespace kinema::formats
