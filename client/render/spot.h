// What a ray finds on a surface.

#ifndef KINEMA_CLIENT_RENDER_SPOT_H_
#define KINEMA_CLIENT_RENDER_SPOT_H_

#include <array>
#include <cstdint>
#include <memory>

#include "client/footage/pieces.h"
#include "client/render/texture.h"

namespace kinema::render {

// A piece with its look decoded.
struct Thing {
  const footage::Piece* piece = nullptr;
  std::array<const v1::Texture*, 5> uses = {};
  // By TextureUse, or null.
  std::array<std::shared_ptr<const Texture>, 5> textures;
  Vec3 glow = Vec3(0);
  bool see_through = false, casts_shadow = true;
};

// A place on one triangle, segment or point.
struct Corners {
  template <typename Value>
  auto Mix(const Value& value) const {
    return value(vertices[0]) * weights.x + value(vertices[1]) * weights.y +
           value(vertices[2]) * weights.z;
  }

  std::array<uint32_t, 3> vertices = {};
  Vec3 weights = {1, 0, 0};
};

struct Spot {
  // Clear of the surface, on the side that `way` leads to.
  Vec3 StartToward(Vec3 way) const {
    return dot(way, face) > 0 ? position + lift + face * margin
                              : position - face * margin;
  }

  Vec3 position;
  // The true normal and the smooth one, on the side that the ray came from.
  Vec3 face, normal;
  // To the smooth surface that a facet stands for.
  Vec3 lift = Vec3(0);
  // How far off rounding may have put it, and about how large its facet is.
  float margin = 0, grain = 0;
  bool from_outside = true;

  Vec4 color = Vec4(1);
  Vec3 glow = Vec3(0);
  float metallic = 0, roughness = 1, occlusion = 1, refractive_index = 0;
  bool is_lit = true, is_plane = false;
  // Whether it is where a sheet of water has no depth.
  bool is_dry = false;
  float opacity_meters = 1;
};

// Linear, with the opacity that its alpha mode leaves.
Vec4 ColorAt(const Thing& thing, const Corners& corners);

// Fills in the rest of a spot that has its position, margin and outward `face`.
void Dress(const Thing& thing, const footage::Placement& placement,
           const Corners& corners, Vec3 way, Spot& spot);
// The same for an endless plane, whose own X and Z are `place`.
void DressPlane(const Thing& thing, Vec2 place, Vec3 way, Spot& spot);

}  // namespace kinema::render

#endif  // KINEMA_CLIENT_RENDER_SPOT_H_
