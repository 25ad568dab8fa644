#include "client/render/media.h"

#include <algorithm>

#include "tbb/parallel_for.h"

namespace kinema::render {
namespace {

constexpr int kMostCoarseCells = 56;
// The brightest flame hides what is behind it within this share of its volume.
constexpr float kFlameDepth = 1.0F / 20;
constexpr float kFlameBrightness = 2.2F;

// Light that is scattered many times gets deeper than a straight ray would.
// Wrenninge et al., "Oz: The Great and Volumetric", 2013.
float Penetration(float depth) {
  return 0.5F * std::exp(-depth) + 0.3F * std::exp(-depth / 3) +
         0.2F * std::exp(-depth / 12);
}

}  // namespace

Media::Cloud::Cloud(const footage::Piece& piece, const Matrix& placement)
    : color(piece.color) {
  const v1::VolumeDrawable& volume = piece.drawable().volume();
  grid = Grid::Of(volume);
  block = std::max(
      2, (static_cast<int>(Largest(grid.cells)) + kMostCoarseCells - 1) /
             kMostCoarseCells);
  coarse = {(grid.cells + block - 1) / block};
  to_cells = Grid::ToCells(volume) * footage::InverseOf(placement);
  from_cells = footage::InverseOf(to_cells);
  density = volume.density().data();
  const int steps = volume.heat_colors_size() / 3;
  if (steps > 0 && !volume.heat().empty()) heat = volume.heat().data();
  const float size =
      footage::ScaleOf(placement) * Largest(footage::Vec3At(volume.size()));
  for (int i = 0; heat != nullptr && i < kGlowSteps; ++i) {
    const float at = static_cast<float>(i * (steps - 1)) / (kGlowSteps - 1);
    const Vec3 srgb =
        mix(footage::Vec3At(volume.heat_colors(), static_cast<size_t>(at)),
            footage::Vec3At(volume.heat_colors(),
                            static_cast<size_t>(std::ceil(at))),
            glm::fract(at));
    const Vec3 glow = {footage::ToLinear(srgb.r), footage::ToLinear(srgb.g),
                       footage::ToLinear(srgb.b)};
    flames[i] = {glow * kFlameBrightness,
                 Largest(srgb) * Largest(srgb) / (kFlameDepth * size)};
  }

  mean_density.resize(coarse.size());
  busy.resize(coarse.size());
  std::vector<float> counts(coarse.size());
  for (size_t i = 0; i < grid.size(); ++i) {
    const glm::ivec3 cell = grid.CellAt(i);
    const size_t own = coarse.IndexOf(cell / block);
    mean_density[own] += (density[i] - mean_density[own]) / ++counts[own];
    if ((density[i] + (heat != nullptr ? FlameAt(heat[i]).a : 0)) * size <
        0.01F)
      continue;
    for (const Vec3 corner :
         footage::Box{Vec3(cell - 1), Vec3(cell + 1)}.Corners())
      busy[coarse.Nearest(corner / static_cast<float>(block))] = 1;
  }
}

Ray Media::Cloud::InCells(Ray ray) const {
  ray.origin = footage::Point(to_cells, ray.origin);
  ray.way = footage::Direction(to_cells, ray.way);
  const auto [start, end] = Clip(ray, grid.cells);
  ray.near = start;
  ray.far = end;
  return ray;
}

Vec4 Media::Cloud::FlameAt(float heat_share) const {
  const float at =
      std::fmin(std::fmax(heat_share, 0.0F), 0.9999F) * (kGlowSteps - 1);
  const auto low = static_cast<size_t>(at);
  return mix(flames[low], flames[low + 1], at - static_cast<float>(low));
}

float Media::Cloud::Depth(const Ray& ray, float jitter) const {
  const Ray own = InCells(ray);
  if (!(own.near < own.far)) return 0;
  const auto size = static_cast<float>(block);
  const float count =
      std::min(std::ceil((own.far - own.near) * length(own.way) / size), 1e3F);
  const float stride = (own.far - own.near) / count;
  float sum = 0;
  for (int i = 0; i < static_cast<int>(count); ++i) {
    const Vec3 place =
        own.At(own.near + (static_cast<float>(i) + jitter) * stride) / size;
    if (busy[coarse.Nearest(place)] != 0)
      sum += coarse.Around(place).Of(mean_density.data());
  }
  return sum * stride;
}

void Media::Cloud::March(const Ray& ray, float stride, float jitter,
                         Veil& veil) const {
  const Ray own = InCells(ray);
  if (!(own.near < own.far)) return;
  const float count = std::min(
      std::ceil((own.far - own.near) * length(own.way) / stride), 1e4F);
  const float metres = (own.far - own.near) / count,
              to_coarse = 1 / static_cast<float>(block);
  for (int i = 0; i < static_cast<int>(count) && veil.clear > 0.005F; ++i) {
    const Vec3 place =
        own.At(own.near + (static_cast<float>(i) + jitter) * metres);
    if (busy[coarse.Nearest(place * to_coarse)] == 0) continue;
    const Grid::Stencil stencil = grid.Around(place);
    const Vec4 flame = heat != nullptr ? FlameAt(stencil.Of(heat)) : Vec4(0);
    // Soot that glows is part of the flame.
    const float smoke =
        stencil.Of(density) * (1 - std::min(Largest(flame), 1.0F));
    const float rate = smoke + flame.a;
    if (rate * metres < 1e-5F) continue;
    const Vec3 lit = color * coarse.Around(place * to_coarse).Of(light.data());
    const float clear = std::exp(-rate * metres);
    veil.light += (lit * smoke + Vec3(flame) * flame.a) *
                  (veil.clear * (1 - clear) / rate);
    veil.clear *= clear;
  }
}

Vec3 Media::Cloud::LightAt(Vec3 point, const Lighting& lighting,
                           const Solids& solids) const {
  Vec3 sum(0);
  for (const auto* lights : {&lighting.distant, &lighting.local}) {
    for (const Light& lamp : *lights) {
      const Light::Beam beam = lamp.Toward(point, Vec2(0));
      const Ray ray = {point, beam.way, 1, 0, beam.distance};
      // As bright as a matt surface that faces the light.
      sum += beam.irradiance / kPi *
             (lamp.casts_shadows
                  ? solids.Transmission(ray) * Penetration(Depth(ray, 0.7F))
                  : Vec3(1));
    }
  }
  constexpr std::array<Vec3, 4> kWays = {{{0, 1, 0},
                                          {0.94F, 0.33F, 0},
                                          {-0.47F, 0.33F, 0.82F},
                                          {-0.47F, 0.33F, -0.82F}}};
  for (const Vec3 way : kWays)
    sum +=
        lighting.SkyToward(way) * Penetration(Depth({point, way}, 0.7F)) / 4.0F;
  return sum + 0.4F * lighting.nadir;
}

Media::Media(std::span<const footage::Piece> pieces) {
  for (const footage::Piece& piece : pieces) {
    if (piece.form != footage::Form::kVolume ||
        !piece.drawable().volume().distances().empty())
      continue;
    for (const footage::Placement& placement : piece.placements) {
      if (std::isnormal(determinant(placement.matrix)))
        clouds_.emplace_back(piece, placement.matrix);
    }
  }
}

std::vector<Light> Media::Firelight() const {
  constexpr int kLampsAlong = 3;
  struct Sum {
    Vec3 power = Vec3(0), place = Vec3(0);
    float weight = 0, squares = 0;
  };
  std::vector<Light> lamps;
  for (const Cloud& cloud : clouds_) {
    if (cloud.heat == nullptr) continue;
    const Grid parts = {glm::ivec3(kLampsAlong)};
    std::vector<Sum> sums(parts.size());
    for (size_t i = 0; i < cloud.grid.size(); ++i) {
      const Vec4 flame = cloud.FlameAt(cloud.heat[i]);
      const float weight = Luminance(flame) * flame.a;
      if (weight <= 0) continue;
      const Vec3 place = Vec3(cloud.grid.CellAt(i)) + 0.5F;
      Sum& sum = sums[parts.Nearest(place / Vec3(cloud.grid.cells) *
                                    float{kLampsAlong})];
      sum = {sum.power + Vec3(flame) * flame.a, sum.place + place * weight,
             sum.weight + weight, sum.squares + dot(place, place) * weight};
    }
    const float strongest = std::ranges::max(sums, {}, &Sum::weight).weight;
    const float cell_volume = std::abs(determinant(cloud.from_cells));
    for (const Sum& sum : sums) {
      if (sum.weight <= 0.03F * strongest) continue;
      const Vec3 middle = sum.place / sum.weight;
      const float cells = std::sqrt(
          std::max(sum.squares / sum.weight - dot(middle, middle), 1.0F));
      lamps.push_back({.position = footage::Point(cloud.from_cells, middle),
                       .irradiance = sum.power * cell_volume * kPi,
                       .radius = cells * std::cbrt(cell_volume)});
    }
  }
  return lamps;
}

void Media::Illuminate(const Lighting& lighting, const Solids& solids) {
  for (Cloud& cloud : clouds_) {
    cloud.light.assign(cloud.coarse.size(), Vec3(0));
    tbb::parallel_for(size_t{0}, cloud.light.size(), [&](size_t i) {
      const Vec3 cell = cloud.coarse.CellAt(i);
      // Light is read between cells, so those beside a busy one need it too.
      bool is_read = false;
      for (int k = 0; k < 27 && !is_read; ++k)
        is_read = cloud.busy[cloud.coarse.Nearest(
                      cell + Vec3(k % 3, k / 3 % 3, k / 9) - 1.0F)] != 0;
      const Vec3 place = min((cell + 0.5F) * static_cast<float>(cloud.block),
                             Vec3(cloud.grid.cells) - 0.5F);
      if (is_read)
        cloud.light[i] = cloud.LightAt(footage::Point(cloud.from_cells, place),
                                       lighting, solids);
    });
  }
}

Media::Veil Media::March(const Ray& ray, float stride, float jitter) const {
  Veil veil;
  // Nearest first, by finding each time the next that the ray enters.
  std::pair<float, const Cloud*> last = {-kFar, nullptr};
  for (size_t i = 0; i < clouds_.size(); ++i) {
    std::pair<float, const Cloud*> next = {kFar, nullptr};
    for (const Cloud& cloud : clouds_) {
      const std::pair entry = {
          clouds_.size() == 1 ? 0 : cloud.InCells(ray).near, &cloud};
      if (entry > last && entry < next) next = entry;
    }
    if (next.second == nullptr) break;
    next.second->March(ray, stride, jitter, veil);
    last = next;
  }
  return veil;
}

float Media::Transmission(const Ray& ray, float jitter) const {
  float depth = 0;
  for (const Cloud& cloud : clouds_) depth += cloud.Depth(ray, jitter);
  return depth > 0 ? Penetration(depth) : 1;
}

}  // namespace kinema::render
