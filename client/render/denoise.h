// Smooths the noise of few samples, and keeps edges and textures. Schied et
// al., "Spatiotemporal Variance-Guided Filtering", 2017, within one picture.

#ifndef KINEMA_CLIENT_RENDER_DENOISE_H_
#define KINEMA_CLIENT_RENDER_DENOISE_H_

#include <array>
#include <span>
#include <vector>

#include "client/render/path_tracer.h"

namespace kinema::render {

// The sum of a pixel's samples.
struct Pixel {
  void Add(const Arrival& arrival);

  Arrival sum;
  // Of the brightness of the direct and the indirect light.
  Vec2 squares = Vec2(0);
};

// The mean light of each pixel. `pixel_angle` is a pixel's width as seen from
// `eye`.
std::vector<Vec3> Denoise(std::span<const Pixel> pixels, int width, int samples,
                          Vec3 eye, float pixel_angle);

}  // namespace kinema::render

#endif  // KINEMA_CLIENT_RENDER_DENOISE_H_
