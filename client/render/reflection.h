// glTF's metallic-roughness model: a matt base under a GGX coat.

#ifndef KINEMA_CLIENT_RENDER_REFLECTION_H_
#define KINEMA_CLIENT_RENDER_REFLECTION_H_

#include "client/render/spot.h"

namespace kinema::render {

class Reflection {
 public:
  struct Bounce {
    Vec3 way, weight;
  };

  // Roughness is at least `blur`, which keeps later bounces from sparkling.
  Reflection(const Spot& spot, Vec3 to_eye, float blur);

  // What it sends to the eye of light from that way, times the cosine.
  Vec3 Of(Vec3 to_light) const;
  // Its weight is zero if it would go into the surface.
  Bounce Sample(Vec2 random) const;
  // Roughly all that it sends back of an even light.
  Vec3 albedo() const { return matt_ + gloss_; }

 private:
  float Spread(Vec3 half) const;
  float Unmasked(float cosine) const;

  glm::mat3 axes_;
  // Along those axes.
  Vec3 eye_;
  Vec3 matt_, head_on_, gloss_;
  float alpha_, gloss_share_;
};

// The share of unpolarised light that a smooth boundary reflects. `ratio` is
// the far side's refractive index over the near side's.
float Fresnel(float cosine, float ratio);

}  // namespace kinema::render

#endif  // KINEMA_CLIENT_RENDER_REFLECTION_H_
