#include "core/deform/image/pixels.h"

#include <algorithm>

namespace kinema::deform {

ColorBytes BytesOf(const Pixel& pixel) {
  const auto byte = [](float value) {
    return static_cast<uint8_t>(std::lround(std::clamp(value, 0.0F, 255.0F)));
  };
  const float gain = pixel[3] > 0 ? 255 / pixel[3] : 0;
  return {byte(pixel[0] * gain), byte(pixel[1] * gain), byte(pixel[2] * gain),
          byte(pixel[3])};
}

Pixels::Pixels(int columns, int rows, std::span<const uint8_t> bytes)
    : Pixels(columns, rows) {
  for (size_t i = 0; i < all.size(); ++i) {
    all[i][3] = bytes[4 * i + 3];
    for (size_t k = 0; k < 3; ++k)
      all[i][k] = static_cast<float>(bytes[4 * i + k]) * all[i][3] / 255;
  }
}

Pixel Pixels::Sample(float x, float y) const {
  x = x > 0.5F ? std::min(x - 0.5F, static_cast<float>(width - 1)) : 0;
  y = y > 0.5F ? std::min(y - 0.5F, static_cast<float>(height - 1)) : 0;
  const int left = static_cast<int>(x), top = static_cast<int>(y);
  const auto row = [&](int line) {
    return Mix(at(left, line), at(std::min(left + 1, width - 1), line),
               x - static_cast<float>(left));
  };
  return Mix(row(top), row(std::min(top + 1, height - 1)),
             y - static_cast<float>(top));
}

Pixels Pixels::Resized(int columns, int rows) const {
  if (columns == width && rows == height) return *this;
  Pixels resized(columns, rows);
  const Vec2 step = {static_cast<float>(width) / static_cast<float>(columns),
                     static_cast<float>(height) / static_cast<float>(rows)};
  const int across = width / columns + 1, down = height / rows + 1;
  const auto spot = [](int pixel, int tap, int taps) {
    return static_cast<float>(pixel) +
           (static_cast<float>(tap) + 0.5F) / static_cast<float>(taps);
  };
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      Pixel& mean = resized.at(x, y);
      for (int tap = 0; tap < across * down; ++tap)
        mean = Mix(mean,
                   Sample(step.x * spot(x, tap % across, across),
                          step.y * spot(y, tap / across, down)),
                   1 / static_cast<float>(tap + 1));
    }
  }
  return resized;
}

}  // namespace kinema::deform
