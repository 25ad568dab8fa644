#include "client/render/film.h"

#include <cstddef>

#include "client/render/sampler.h"
#include "tbb/parallel_for.h"

namespace kinema::render {
namespace {

// Khronos's PBR Neutral curve, without the offset that would crush a night.
Vec3 Compressed(Vec3 color) {
  constexpr float kKnee = 0.76F, kRoom = 1 - kKnee, kBleaching = 0.15F;
  const float peak = Largest(color);
  if (peak < kKnee) return color;
  const float shown = 1 - kRoom * kRoom / (peak + kRoom - kKnee);
  return mix(Vec3(shown), color * (shown / peak),
             1 / (kBleaching * (peak - shown) + 1));
}

// There and back along each line, with weights that fall off exponentially.
void Smear(std::vector<Vec3>& values, size_t lines, size_t line_stride,
           size_t count, size_t stride, float keep) {
  tbb::parallel_for(size_t{0}, lines, [&](size_t line) {
    Vec3* first = &values[line * line_stride];
    Vec3 carried(0);
    for (size_t i = 0; i < count; ++i)
      first[i * stride] = carried = mix(first[i * stride], carried, keep);
    for (size_t i = count; i-- > 0;)
      first[i * stride] = carried = mix(first[i * stride], carried, keep);
  });
}

void AddBloom(std::vector<Vec3>& light, size_t width) {
  constexpr float kThreshold = 1.3F, kStrength = 0.45F, kReach = 0.014F;
  const size_t height = light.size() / width;
  std::vector<Vec3> excess(light.size());
  std::ranges::transform(light, excess.begin(), [&](Vec3 color) {
    const float peak = std::max(Largest(color), kThreshold);
    // The floor keeps the sums from becoming denormal, and slow.
    return color * (std::min(peak - kThreshold, 3.0F) / peak) + 1e-9F;
  });
  const float keep = std::exp(-1 / (kReach * static_cast<float>(height)));
  for (int round = 0; round < 2; ++round) {
    Smear(excess, height, width, width, 1, keep);
    Smear(excess, width, 1, height, width, keep);
  }
  for (size_t i = 0; i < light.size(); ++i) light[i] += kStrength * excess[i];
}

}  // namespace

Picture Develop(std::vector<Vec3> light, int width, float exposure) {
  for (Vec3& color : light)
    color = dot(color, color) < 1e30F ? max(color * exposure, 0.0F) : Vec3(0);
  AddBloom(light, width);
  Picture picture = {width, static_cast<int>(light.size()) / width};
  picture.pixels.resize(light.size());
  tbb::parallel_for(size_t{0}, light.size(), [&](size_t i) {
    const Vec3 color = Compressed(light[i]);
    // Dither keeps the sky from banding.
    const float dither = Sampler(static_cast<uint32_t>(i), 0).Next().x;
    for (int k = 0; k < 3; ++k)
      picture.pixels[i][k] = static_cast<uint8_t>(std::min(
          255 * footage::ToSrgb(color[k]) + 0.2F + 0.6F * dither, 255.0F));
  });
  return picture;
}

}  // namespace kinema::render
