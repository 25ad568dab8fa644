// The pixels of an image, for the server's own use.

#ifndef KINEMA_SERVER_FORMATS_PIXELS_H_
#define KINEMA_SERVER_FORMATS_PIXELS_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "core/geometry/material.h"

namespace kinema::formats {

struct ImageSize {
  uint32_t width = 0, height = 0;
};

struct GreyImage {
  ImageSize size;
  // Row by row from the top left, with 65535 for white.
  std::vector<uint16_t> pixels;

  // From 0 to 1, between the nearest pixels. (0, 0) is the centre of the first
  // pixel, and (1, 1) that of the last.
  double Sample(double u, double v) const;
};

// These take what ReadImage has accepted.
ImageSize SizeOf(const EncodedImage& image);
absl::StatusOr<GreyImage> DecodeGrey(const EncodedImage& image);
// Four bytes a pixel: sRGB and opacity.
absl::StatusOr<std::vector<uint8_t>> DecodeColor(const EncodedImage& image);

}  // namespace kinema::formats

#endif  // KINEMA_SERVER_FORMATS_PIXELS_H_
