#include "client/render/lights.h"

#include "client/footage/pieces.h"

namespace kinema::render {
namespace {

constexpr float kSunRadius = 0.045F;

Light LampOf(const v1::NodeFrame& node, const v1::LightDrawable& given,
             float size) {
  const Matrix pose = footage::WorldMatrix(node);
  const bool is_distant = given.kind() == v1::LIGHT_KIND_DIRECTIONAL;
  // A white matt surface sends back 1 / pi of its irradiance.
  Light light = {
      is_distant,
      given.shadows(),
      pose[3],
      Unit(pose[2]),
      Vec3(footage::LinearColor(given.color())) * kPi * given.intensity(),
      is_distant ? kSunRadius : 0.01F * size};
  if (given.kind() == v1::LIGHT_KIND_SPOT) {
    const float cone = glm::radians(given.cone_degrees());
    light.outer = std::cos(cone);
    light.inner =
        std::max(std::cos(cone * (1 - given.softness())), light.outer + 1e-5F);
  }
  return light;
}

}  // namespace

Light::Beam Light::Toward(Vec3 point, Vec2 random) const {
  const Vec3 offset = is_distant ? -forward : position - point;
  const Vec3 middle = Unit(offset);
  const Vec3 chosen =
      offset + footage::AxesAbout(middle) * Vec3(OnDisc(random) * radius, 0);
  if (is_distant) return {Unit(chosen), kFar, irradiance};
  const float cone = glm::smoothstep(outer, inner, -dot(middle, forward));
  return {Unit(chosen), length(chosen),
          irradiance * cone /
              std::max(dot(offset, offset) + radius * radius, 1e-12F)};
}

Lighting::Lighting(const v1::Frame& frame, Sky sky, float size) {
  bool has_lights = false;
  for (const v1::NodeFrame& node : frame.nodes()) {
    const v1::LightDrawable* given = footage::LightOf(node);
    has_lights |= given != nullptr;
    if (given == nullptr || node.hidden()) continue;
    const Light light = LampOf(node, *given, size);
    (light.is_distant ? distant : local).push_back(light);
  }
  if (sky == Sky::kSuiting) sky = has_lights ? Sky::kNight : Sky::kDay;
  Light sun = {.is_distant = true, .radius = kSunRadius};
  switch (sky) {
    case Sky::kDusk:
      zenith = {0.09F, 0.13F, 0.3F};
      horizon = {0.72F, 0.43F, 0.3F};
      nadir = {0.1F, 0.08F, 0.09F};
      sun.forward = Unit({0.75F, -0.3F, -0.55F});
      sun.irradiance = {3.3F, 1.9F, 1.0F};
      break;
    case Sky::kNight:
      zenith = {0.035F, 0.045F, 0.08F};
      horizon = {0.06F, 0.07F, 0.105F};
      nadir = {0.03F, 0.033F, 0.045F};
      break;
    case Sky::kWhite:
      zenith = horizon = nadir = Vec3(1);
      break;
    case Sky::kBlack:
      zenith = horizon = nadir = Vec3(0);
      break;
    default:
      zenith = {0.2F, 0.33F, 0.6F};
      horizon = {0.66F, 0.73F, 0.82F};
      nadir = {0.24F, 0.26F, 0.3F};
      sun.forward = Unit({0.42F, -0.76F, -0.5F});
      sun.irradiance = {3.4F, 3.05F, 2.5F};
  }
  if (sun.irradiance != Vec3(0)) distant.push_back(sun);
}

Vec3 Lighting::SkyToward(Vec3 way) const {
  const float low = 1 - std::abs(way.y), squared = low * low;
  return mix(way.y > 0 ? zenith : nadir, horizon, squared * squared * low);
}

}  // namespace kinema::render
