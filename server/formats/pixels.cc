#include "server/formats/pixels.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "core/base/status.h"
#include "stb_image.h"

namespace kinema::formats {
namespace {

const stbi_uc* BytesOf(const EncodedImage& image) {
  return reinterpret_cast<const stbi_uc*>(image.data.data());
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
  int width = 0, height = 0, channels = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(BytesOf(image), static_cast<int>(image.data.size()),
                            &width, &height, &channels, 4),
      stbi_image_free);
  if (!pixels || width < 1 || height < 1)
    return Invalid("the image is damaged or cut off");
  return std::vector<uint8_t>(pixels.get(),
                              pixels.get() + size_t{4} * width * height);
}

absl::StatusOr<GreyImage> DecodeGrey(const EncodedImage& image) {
  int width = 0, height = 0, channels = 0;
  const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> pixels(
      stbi_load_16_from_memory(BytesOf(image),
                               static_cast<int>(image.data.size()), &width,
                               &height, &channels, 1),
      stbi_image_free);
  if (!pixels || width < 1 || height < 1) {
    return Invalid("the image is damaged or cut off");
  }
  return GreyImage{
      {static_cast<uint32_t>(width), static_cast<uint32_t>(height)},
      {pixels.get(), pixels.get() + static_cast<size_t>(width) * height}};
}

}  // namespace kinema::formats
