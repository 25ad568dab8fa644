// An image to compute with.

#ifndef KINEMA_CORE_DEFORM_IMAGE_PIXELS_H_
#define KINEMA_CORE_DEFORM_IMAGE_PIXELS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/world/frame.h"

namespace kinema::deform {

// sRGB times opacity, and opacity, from 0 to 255.
using Pixel = std::array<float, 4>;

inline Pixel Mix(const Pixel& a, const Pixel& b, float share) {
  return {Lerp(a[0], b[0], share), Lerp(a[1], b[1], share),
          Lerp(a[2], b[2], share), Lerp(a[3], b[3], share)};
}

ColorBytes BytesOf(const Pixel& pixel);

// Places are in pixels from the top left corner, so a pixel's centre is at a
// half.
struct Pixels {
  Pixels() = default;
  Pixels(int columns, int rows)
      : width(columns),
        height(rows),
        all(static_cast<size_t>(columns) * rows) {}
  // From four bytes a pixel.
  Pixels(int columns, int rows, std::span<const uint8_t> bytes);

  Pixel& at(int x, int y) { return all[static_cast<size_t>(y) * width + x]; }
  const Pixel& at(int x, int y) const {
    return all[static_cast<size_t>(y) * width + x];
  }
  // Beyond an edge it is as at that edge.
  Pixel Sample(float x, float y) const;
  Pixels Resized(int columns, int rows) const;

  int width = 0, height = 0;
  std::vector<Pixel> all;
};

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_IMAGE_PIXELS_H_
