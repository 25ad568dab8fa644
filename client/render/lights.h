// The scene's lights, and the sky.

#ifndef KINEMA_CLIENT_RENDER_LIGHTS_H_
#define KINEMA_CLIENT_RENDER_LIGHTS_H_

#include <cstdint>
#include <vector>

#include "client/render/ray.h"
#include "client/render/settings.h"

namespace kinema::render {

struct Light {
  struct Beam {
    Vec3 way;
    float distance = kFar;
    // On a surface that faces it.
    Vec3 irradiance;
  };

  // From a random part of it, which makes shadows soft.
  Beam Toward(Vec3 point, Vec2 random) const;

  bool is_distant = false, casts_shadows = true;
  Vec3 position = Vec3(0), forward = {0, 0, 1};
  // At 1 m or, if it is distant, everywhere.
  Vec3 irradiance = Vec3(0);
  // In metres or, if it is distant, in radians.
  float radius = 0;
  // The cosines between which a spot's edge fades.
  float outer = -3, inner = -2;
};

struct Lighting {
  // `size` is about that of what is looked at.
  Lighting(const v1::Frame& frame, Sky sky, float size);

  Vec3 SkyToward(Vec3 way) const;

  std::vector<Light> distant, local;
  Vec3 zenith, horizon, nadir;
};

}  // namespace kinema::render

#endif  // KINEMA_CLIENT_RENDER_LIGHTS_H_
