// What to draw a picture with, and the picture.

#ifndef KINEMA_CLIENT_RENDER_SETTINGS_H_
#define KINEMA_CLIENT_RENDER_SETTINGS_H_

#include <cstdint>
#include <vector>

#include "client/footage/geometry.h"

namespace kinema::render {

enum class Sky : uint8_t {
  // Night for a scene with lights of its own, and otherwise day.
  kSuiting,
  kDay,
  kDusk,
  kNight,
  kWhite,
  kBlack
};

struct Settings {
  int width = 1280, height = 720;
  // For each pixel.
  int samples = 16;
  int bounces = 3;
  bool denoise = true;
  Sky sky = Sky::kSuiting;
  // A factor on all light.
  float exposure = 1;
};

struct View {
  // It looks along its +Z, with +Y up.
  footage::Pose pose;
  float field_of_view_degrees = 35;
  // If not 0, the picture is cut to this between black bars.
  float aspect = 0;
  float near = 0, far = footage::kFar;
};

// sRGB, in rows from the top.
struct Picture {
  int width = 0, height = 0;
  std::vector<std::array<uint8_t, 3>> pixels;
};

}  // namespace kinema::render

#endif  // KINEMA_CLIENT_RENDER_SETTINGS_H_
