#include "client/render/reflection.h"

namespace kinema::render {
namespace {

Vec3 Schlick(Vec3 head_on, Vec3 grazing, float cosine) {
  const float m = std::clamp(1 - cosine, 0.0F, 1.0F);
  return mix(head_on, grazing, m * m * m * m * m);
}

}  // namespace

Reflection::Reflection(const Spot& spot, Vec3 to_eye, float blur)
    : axes_(footage::AxesAbout(spot.normal)),
      eye_(to_eye * axes_),
      head_on_(mix(Vec3(0.04F), Vec3(spot.color), spot.metallic)) {
  // Lights are sampled and never hit, so a highlight needs some width.
  constexpr float kLeastRoughness = 0.12F;
  const float roughness = std::max({spot.roughness, blur, kLeastRoughness});
  alpha_ = roughness * roughness;
  eye_.z = std::max(eye_.z, 1e-4F);
  gloss_ = Schlick(head_on_, max(head_on_, 1 - roughness), eye_.z);
  matt_ = Vec3(spot.color) * (1 - spot.metallic) * (1.0F - gloss_);
  gloss_share_ = Luminance(gloss_) / std::max(Luminance(albedo()), 1e-6F);
}

float Reflection::Spread(Vec3 half) const {
  const float squared = alpha_ * alpha_;
  const float sum =
      half.x * half.x + half.y * half.y + squared * half.z * half.z;
  return squared / (kPi * sum * sum);
}

// Smith's term over twice the cosine.
float Reflection::Unmasked(float cosine) const {
  return 1 / (cosine +
              std::sqrt(std::lerp(cosine * cosine, 1.0F, alpha_ * alpha_)));
}

Vec3 Reflection::Of(Vec3 to_light) const {
  const Vec3 light = to_light * axes_;
  if (light.z <= 0) return Vec3(0);
  const Vec3 half = normalize(light + eye_);
  const Vec3 coat = Schlick(head_on_, Vec3(1), dot(half, light)) *
                    (Spread(half) * Unmasked(light.z) * Unmasked(eye_.z));
  return (matt_ / kPi + coat) * light.z;
}

Reflection::Bounce Reflection::Sample(Vec2 random) const {
  Vec3 light;
  if (random.x < gloss_share_) {
    // Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps",
    // 2023.
    const Vec3 squeeze = {alpha_, alpha_, 1}, eye = normalize(eye_ * squeeze);
    const float z = 1 - random.x / gloss_share_ * (1 + eye.z);
    const Vec2 around = OnDisc({std::max(1 - z * z, 0.0F), random.y});
    light = reflect(-eye_, Unit((Vec3(around, z) + eye) * squeeze));
  } else {
    const float out = (random.x - gloss_share_) / (1 - gloss_share_);
    light = {OnDisc({out, random.y}), std::sqrt(std::max(1 - out, 0.0F))};
  }
  if (light.z <= 1e-4F) return {axes_[2], Vec3(0)};
  const float density = std::lerp(
      light.z / kPi, Spread(normalize(light + eye_)) * Unmasked(eye_.z) / 2,
      gloss_share_);
  const Vec3 way = axes_ * light;
  return {way, Of(way) / density};
}

float Fresnel(float cosine, float ratio) {
  const float squared = ratio * ratio - 1 + cosine * cosine;
  if (squared <= 0) return 1;
  const float far = std::sqrt(squared);
  const float across = (cosine - far) / (cosine + far);
  const float along =
      (ratio * ratio * cosine - far) / (ratio * ratio * cosine + far);
  return (across * across + along * along) / 2;
}

}  // namespace kinema::render
