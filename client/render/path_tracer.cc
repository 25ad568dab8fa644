#include "client/render/path_tracer.h"

namespace kinema::render {
namespace {

constexpr int kMostLayers = 24;
// Up to this many see-through layers before the eye are all shaded. Others are
// met by chance.
constexpr int kExactLayers = 3;
constexpr int kMostRefractions = 6;
// No bounce brings more, so that rare paths leave no sparks.
constexpr float kBrightestBounce = 4;

void AddSurface(const Arrival& from, Vec3 share, const Spot& spot,
                Arrival& sum) {
  const float cover = Luminance(share);
  sum.exact += from.exact * share;
  sum.direct += from.direct * share;
  sum.indirect += from.indirect * share;
  sum.albedo += from.albedo * share;
  sum.normal += spot.normal * cover;
  sum.position += spot.position * cover;
  sum.cover += cover;
}

}  // namespace

// Every distant light, and one near light chosen by what it would bring.
template <typename Response>
Vec3 PathTracer::Direct(const Spot& spot, float time, Sampler& sampler,
                        const Response& response) const {
  const Vec2 random = sampler.Next();
  const auto shadowed = [&](const Light& light, const Light::Beam& beam,
                            Vec3 brings) {
    if (!light.casts_shadows || brings == Vec3(0)) return brings;
    const Ray ray = {spot.StartToward(spot.face), beam.way, time, 0,
                     beam.distance};
    brings *= solids_.Transmission(ray);
    return media_.empty() || brings == Vec3(0)
               ? brings
               : brings * media_.Transmission(ray, random.x);
  };
  Vec3 sum(0);
  for (const Light& light : lighting_.distant) {
    const Light::Beam beam = light.Toward(spot.position, random);
    sum += shadowed(light, beam, response(beam.way) * beam.irradiance);
  }
  if (lighting_.local.empty()) return sum;
  float total = 0, choice = sampler.Next().x;
  const Light* chosen = nullptr;
  Light::Beam chosen_beam;
  Vec3 chosen_hue(0);
  for (const Light& light : lighting_.local) {
    const Light::Beam beam = light.Toward(spot.position, random);
    const Vec3 brings = response(beam.way) * beam.irradiance;
    const float weight = Luminance(brings);
    if (!(weight > 0)) continue;
    total += weight;
    const float share = weight / total;
    if (choice < share || chosen == nullptr) {
      chosen = &light;
      chosen_beam = beam;
      chosen_hue = brings / weight;
      choice /= share;
    } else {
      choice = (choice - share) / (1 - share);
    }
  }
  return chosen == nullptr
             ? sum
             : sum + shadowed(*chosen, chosen_beam, chosen_hue * total);
}

Arrival PathTracer::Shade(const Spot& spot, const Ray& ray, Path path,
                          Sampler& sampler) const {
  if (!spot.is_lit) return {.exact = spot.color};
  const Reflection reflection(spot, -ray.way, path.bounces > 0 ? 0.4F : 0);
  Arrival arrival = {.exact = spot.glow, .albedo = reflection.albedo()};
  arrival.direct = Direct(spot, ray.time, sampler,
                          [&](Vec3 way) { return reflection.Of(way); });
  auto [way, weight] = reflection.Sample(sampler.Next());
  weight *= spot.occlusion;
  if (dot(way, spot.face) <= 0) way = reflect(way, spot.face);
  // The last bounce guesses that half of the sky is open.
  if (path.bounces++ == options_.bounces || path.weight < 0.04F) {
    arrival.indirect = weight * lighting_.SkyToward(way) / 2.0F;
  } else if (weight != Vec3(0)) {
    path.weight *= Largest(weight);
    const Vec3 light =
        Follow({spot.StartToward(way), way, ray.time}, path, sampler).Total();
    arrival.indirect =
        weight * light / std::max(Largest(light) / kBrightestBounce, 1.0F);
  }
  return arrival;
}

Arrival PathTracer::Refract(const Spot& spot, const Ray& ray, Path path,
                            Sampler& sampler) const {
  Arrival arrival = {.exact = spot.glow, .albedo = Vec3(1)};
  const std::optional<Depths> here = path.within;
  std::optional<Depths> beyond;
  float foam = 0;
  if (spot.from_outside) {
    const Vec3 sky = (lighting_.SkyToward(spot.normal) + lighting_.zenith +
                      lighting_.horizon) /
                     3.0F;
    const Vec3 lit =
        sky + Direct(spot, ray.time, sampler, [&](Vec3 way) {
          return Vec3(std::max(dot(way, spot.normal) + 0.2F, 0.0F) /
                      (1.2F * kPi));
        });
    beyond = {spot.color, Vec3(spot.color) * lit, spot.opacity_meters};
    // What is opaque and pale, as foam is, hides even what lies just under it.
    foam = glm::smoothstep(0.9F, 1.0F, spot.color.a) *
           std::min({spot.color.r, spot.color.g, spot.color.b});
    Spot coat = spot;
    coat.color = Vec4(0);
    const Reflection glint(coat, -ray.way, path.bounces > 0 ? 0.4F : 0.2F);
    arrival.direct =
        beyond->light * foam + Direct(spot, ray.time, sampler,
                                      [&](Vec3 way) { return glint.Of(way); });
  }
  if (path.refractions++ == kMostRefractions) {
    arrival.direct +=
        beyond.value_or(here.value_or(Depths{{}, lighting_.zenith})).light;
    return arrival;
  }

  float ratio =
      spot.from_outside ? spot.refractive_index : 1 / spot.refractive_index;
  // A liquid's mesh stops just short of the solid that it wets.
  if (Ray ahead = {spot.StartToward(ray.way), ray.way, ray.time, 0,
                   2 * spot.grain};
      !spot.from_outside && spot.color.a > 0) {
    const std::optional<Spot> wetted = solids_.Meet(ahead);
    if (wetted && wetted->refractive_index == 0) ratio = 1;
  }
  float mirrored = ratio == 1 ? 0 : Fresnel(-dot(ray.way, spot.normal), ratio);
  // Near the eye both ways are followed, and later one by chance.
  if (path.bounces > 0 || path.weight < 0.3F)
    mirrored = sampler.Next().x < mirrored ? 1 : 0;
  const float weight = path.weight;
  const auto follow = [&](Vec3 way, Vec3 side, float share,
                          const std::optional<Depths>& within) {
    if (share <= 0) return;
    if (dot(way, side) <= 0) way = reflect(way, side);
    path.weight = weight * share;
    path.within = within;
    const Arrival seen = Follow(
        {spot.position + side * spot.margin, way, ray.time}, path, sampler);
    arrival.direct += (seen.exact + seen.direct) * share;
    arrival.indirect += seen.indirect * share;
  };
  follow(reflect(ray.way, spot.normal), spot.face, (1 - foam) * mirrored, here);
  follow(Unit(refract(ray.way, spot.normal, 1 / ratio), ray.way), -spot.face,
         (1 - foam) * (1 - mirrored), beyond);
  return arrival;
}

Arrival PathTracer::Follow(Ray ray, const Path& path, Sampler& sampler) const {
  // In distances from the eye to what it looks at.
  constexpr float kHaze = 9;
  Arrival sum;
  Vec3 share(1);
  const float far = ray.far;
  for (int layer = 0; layer < kMostLayers && Largest(share) > 0.004F; ++layer) {
    ray.far = far;
    const std::optional<Spot> spot = solids_.Meet(ray);
    if (!media_.empty()) {
      const Media::Veil veil =
          media_.March(ray, options_.stride * (path.bounces > 0 ? 3.0F : 1.0F),
                       sampler.Next().x);
      sum.exact += share * veil.light;
      share *= veil.clear;
    }
    if (path.within) {
      const Vec3 clear =
          Clearness(path.within->color,
                    (ray.far - ray.near) / path.within->opacity_meters);
      sum.exact += share * (1.0F - clear) * path.within->light;
      share *= clear;
    }
    if (!spot) {
      sum.exact += share * lighting_.SkyToward(ray.way);
      break;
    }
    if (spot->is_plane) {
      const float reach = ray.far / (kHaze * options_.focus),
                  clear = std::exp(-reach * reach);
      sum.exact += share * (1 - clear) * lighting_.horizon;
      share *= clear;
    }
    Path onward = path;
    onward.weight *= Largest(share);
    if (spot->is_dry) {
      // The ground that it lies on is within any margin.
      ray.near = std::nextafter(ray.far * (1 + 1e-7F), kFar);
      continue;
    }
    if (spot->refractive_index > 0) {
      AddSurface(Refract(*spot, ray, onward, sampler), share, *spot, sum);
      break;
    }
    float opacity = spot->color.a;
    if (opacity > 0 && opacity < 1 &&
        (path.bounces > 0 || layer >= 2 * kExactLayers))
      opacity = sampler.Next().x < opacity ? 1 : 0;
    onward.weight *= opacity;
    if (opacity > 0)
      AddSurface(Shade(*spot, ray, onward, sampler), share * opacity, *spot,
                 sum);
    share *= 1 - opacity;
    ray.near = ray.far + spot->margin;
  }
  return sum;
}

}  // namespace kinema::render
