#include "client/render/denoise.h"

#include <utility>

#include "tbb/parallel_for.h"

namespace kinema::render {
namespace {

struct Guide {
  Vec3 normal = Vec3(0), position = Vec3(0);
  // The pixel's width there, or 0 where no surface is seen.
  float width = 0;
};

// The direct and the indirect light over the albedo, each with its variance.
using Layers = std::array<Vec4, 2>;

// Keeps the division by a dark surface's colour from magnifying its highlights.
Vec3 AlbedoOf(const Pixel& pixel) {
  return pixel.sum.albedo + 0.02F * pixel.sum.cover + 1e-6F;
}

// Close to exp(-x), and quicker.
float Falloff(float x) {
  const float root = std::max(1 - x / 4, 0.0F);
  return root * root * root * root;
}

class Smoother {
 public:
  Smoother(std::vector<Guide> guides, int width)
      : guides_(std::move(guides)),
        width_(width),
        height_(static_cast<int>(guides_.size()) / width) {}

  // Few samples may agree by chance, so each pixel shares its neighbours'
  // doubt.
  void ShareVariance(std::vector<Layers>& layers) const {
    Pass(layers, [&](const std::vector<Layers>& in, int x, int y) {
      Layers out = in[IndexOf(x, y)];
      out[0].a = out[1].a = 0;
      ForEachTap(x, y, 1, [&](size_t other, float weight) {
        for (const int k : {0, 1}) out[k].a += weight * in[other][k].a;
      });
      return out;
    });
  }

  void Smooth(int gap, std::vector<Layers>& layers) const {
    // In standard deviations. Shadows have edges, and bounced light hardly any.
    constexpr std::array<float, 2> kTolerance = {2.5F, 7};
    Pass(layers, [&](const std::vector<Layers>& in, int x, int y) {
      const Guide& guide = guides_[IndexOf(x, y)];
      const Layers& own = in[IndexOf(x, y)];
      if (guide.width == 0) return own;
      Layers sum = {Vec4(0), Vec4(0)};
      Vec2 total(0), strictness;
      for (const int k : {0, 1})
        strictness[k] = 1 / (kTolerance[k] * std::sqrt(own[k].a) + 1e-4F);
      ForEachTap(x, y, gap, [&](size_t other, float kernel) {
        const Guide& there = guides_[other];
        if (there.width == 0) return;
        const float apart =
            std::abs(dot(there.position - guide.position, guide.normal)) /
                (guide.width * static_cast<float>(gap)) +
            12 * std::max(1 - dot(there.normal, guide.normal), 0.0F);
        for (const int k : {0, 1}) {
          const Vec4 light = in[other][k];
          const float weight =
              kernel * Falloff(apart + std::abs(Luminance(light - own[k])) *
                                           strictness[k]);
          sum[k] += light * Vec4(Vec3(weight), weight * weight);
          total[k] += weight;
        }
      });
      for (const int k : {0, 1})
        sum[k] = total[k] > 0
                     ? sum[k] / Vec4(Vec3(total[k]), total[k] * total[k])
                     : own[k];
      return sum;
    });
  }

 private:
  size_t IndexOf(int x, int y) const {
    return static_cast<size_t>(y) * width_ + x;
  }

  template <typename Visit>
  void ForEachTap(int x, int y, int gap, const Visit& visit) const {
    for (const int row : {y - gap, y, y + gap}) {
      for (const int column : {x - gap, x, x + gap}) {
        if (row < 0 || row >= height_ || column < 0 || column >= width_)
          continue;
        visit(IndexOf(column, row),
              (row == y ? 0.4F : 0.3F) * (column == x ? 0.4F : 0.3F));
      }
    }
  }

  template <typename Filter>
  void Pass(std::vector<Layers>& layers, const Filter& filter) const {
    const std::vector<Layers> in = layers;
    tbb::parallel_for(0, height_, [&](int y) {
      for (int x = 0; x < width_; ++x) layers[IndexOf(x, y)] = filter(in, x, y);
    });
  }

  std::vector<Guide> guides_;
  int width_, height_;
};

}  // namespace

void Pixel::Add(const Arrival& arrival) {
  sum = {sum.exact + arrival.exact,       sum.direct + arrival.direct,
         sum.indirect + arrival.indirect, sum.albedo + arrival.albedo,
         sum.normal + arrival.normal,     sum.position + arrival.position,
         sum.cover + arrival.cover};
  const Vec2 brightness = {Luminance(arrival.direct),
                           Luminance(arrival.indirect)};
  squares += brightness * brightness;
}

std::vector<Vec3> Denoise(std::span<const Pixel> pixels, int width, int samples,
                          Vec3 eye, float pixel_angle) {
  const auto count = static_cast<float>(samples);
  std::vector<Guide> guides(pixels.size());
  std::vector<Layers> layers(pixels.size(), {Vec4(0), Vec4(0)});
  for (size_t i = 0; i < pixels.size(); ++i) {
    const Arrival& sum = pixels[i].sum;
    if (sum.cover <= 1e-3F) continue;
    const Vec3 position = sum.position / sum.cover,
               albedo = AlbedoOf(pixels[i]);
    guides[i] = {Unit(sum.normal), position,
                 pixel_angle * distance(position, eye)};
    for (const int k : {0, 1}) {
      const Vec3 light = k == 0 ? sum.direct : sum.indirect;
      // One sample tells nothing of the noise, which is then taken to be all of
      // it.
      const float explained =
          samples > 1 ? Luminance(light) * Luminance(light) / count : 0;
      const float scale = Luminance(albedo);
      layers[i][k] = {
          light / albedo,
          std::max(pixels[i].squares[k] - explained, 0.0F) / (scale * scale)};
    }
  }
  const Smoother smoother(std::move(guides), width);
  smoother.ShareVariance(layers);
  for (const int gap : {1, 2, 4, 8}) smoother.Smooth(gap, layers);
  std::vector<Vec3> light(pixels.size());
  for (size_t i = 0; i < light.size(); ++i)
    light[i] = (pixels[i].sum.exact +
                Vec3(layers[i][0] + layers[i][1]) * AlbedoOf(pixels[i])) /
               count;
  return light;
}

}  // namespace kinema::render
