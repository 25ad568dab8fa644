#include "client/render/texture.h"

#include <array>
#include <cstring>

#include "stb_image.h"

namespace kinema::render {
namespace {

int Wrapped(int index, int size, v1::Wrap wrap) {
  if (wrap == v1::WRAP_CLAMP) return std::clamp(index, 0, size - 1);
  const int period = wrap == v1::WRAP_MIRROR ? 2 * size : size;
  index = (index % period + period) % period;
  return index < size ? index : period - 1 - index;
}

const std::array<float, 256> kLinearOfByte = [] {
  std::array<float, 256> linear;
  for (int i = 0; i < 256; ++i)
    linear[i] = footage::ToLinear(static_cast<float>(i) / 255);
  return linear;
}();

}  // namespace

std::shared_ptr<const Texture> Texture::Decode(const footage::Image& image) {
  constexpr double kMostPixels = 16384.0 * 16384;
  const auto* bytes = reinterpret_cast<const stbi_uc*>(image.data().data());
  const auto size = static_cast<int>(image.data().size());
  auto texture = std::make_shared<Texture>();
  int& width = texture->width_;
  int& height = texture->height_;
  if (stbi_info_from_memory(bytes, size, &width, &height, nullptr) == 0 ||
      1.0 * width * height > kMostPixels)
    return nullptr;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
      stbi_load_from_memory(bytes, size, &width, &height, nullptr, 4),
      stbi_image_free);
  if (!decoded || width == 0 || height == 0) return nullptr;
  texture->pixels_.resize(static_cast<size_t>(width) * height);
  std::memcpy(&texture->pixels_[0].x, decoded.get(),
              4 * texture->pixels_.size());
  return texture;
}

Vec4 Texture::Sample(const v1::Texture& use, Vec2 uv, bool srgb) const {
  if (const footage::Floats& map = use.transform(); !map.empty())
    uv = Vec2(map[0], map[1]) * uv.x + Vec2(map[2], map[3]) * uv.y +
         Vec2(map[4], map[5]);
  const auto fetch = [&](glm::ivec2 at) {
    const glm::u8vec4 pixel = pixels_[Wrapped(at.x, width_, use.wrap_u()) +
                                      static_cast<size_t>(width_) *
                                          Wrapped(at.y, height_, use.wrap_v())];
    const Vec4 plain = Vec4(pixel) / 255.0F;
    return srgb ? Vec4(kLinearOfByte[pixel.r], kLinearOfByte[pixel.g],
                       kLinearOfByte[pixel.b], plain.a)
                : plain;
  };
  Vec2 place = uv * Vec2(width_, height_);
  if (!(dot(place, place) < 1e18F)) place = Vec2(0);
  if (use.nearest()) return fetch(floor(place));
  const glm::ivec2 low = floor(place - 0.5F);
  const Vec2 share = fract(place - 0.5F);
  return mix(mix(fetch(low), fetch(low + glm::ivec2(1, 0)), share.x),
             mix(fetch(low + glm::ivec2(0, 1)), fetch(low + 1), share.x),
             share.y);
}

}  // namespace kinema::render
