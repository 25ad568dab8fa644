#include "server/scene/water_compiler.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "core/fluid/water/layer.h"
#include "core/fluid/water/ocean.h"
#include "server/scene/part_reader.h"

namespace kinema::scene {
namespace {

constexpr uint64_t kBytesPerWaterVertex = 200, kBytesPerWave = 200'000;

// Without a resolution of its own, the grid has 128 spans along its longer
// side.
fluid::Plan PlanOf(const v1::Grid& grid, const Vec3& size) {
  if (grid.has_resolution()) {
    return {{size.x, size.z},
            static_cast<int>(grid.resolution().x()),
            static_cast<int>(grid.resolution().z())};
  }
  const auto count = [&](float side) {
    return std::max(static_cast<int>(
                        std::lround(128 * side / std::max(size.x, size.z))),
                    2) +
           1;
  };
  return {{size.x, size.z}, count(size.x), count(size.z)};
}

void RaiseWindSea(const v1::Ocean& given, Random random, PartReader& read,
                  fluid::Ocean& ocean) {
  constexpr int kWindWaves = 48;
  const fluid::WindSea sea = {
      read.Number("ocean.wind_speed", given.has_wind_speed(),
                  given.wind_speed(), given.swells().empty() ? 5 : 0, {0, 100}),
      Radians(read.Number("ocean.direction_degrees", true,
                          given.direction_degrees(), 0, {})),
      Radians(read.Number("ocean.spread_degrees", given.has_spread_degrees(),
                          given.spread_degrees(), 25, {0, 90})),
      ocean.ShortestWavelength()};
  if (sea.speed == 0 || !read.status().ok()) return;
  ocean.waves = fluid::RaiseWaves(sea, kWindWaves, random);
  const double peak = sea.PeakWavelength();
  if (peak >= sea.shortest_wavelength) return;
  read.Warn("ocean.wind_speed",
            fmt::format("raises waves of about {:.2g} m, and the grid shows "
                        "none under {:.2g} m",
                        peak, sea.shortest_wavelength));
}

std::shared_ptr<fluid::Water> ReadOcean(const v1::Ocean& given,
                                        const fluid::Plan& plan,
                                        CompileContext& context,
                                        const Node& node, PartReader& read) {
  constexpr int kMostSwells = 256;
  auto ocean = std::make_shared<fluid::Ocean>();
  ocean->plan = plan;
  ocean->depth =
      read.Number("ocean.depth", given.has_depth(), given.depth(), 1000);
  ocean->height =
      read.Property("ocean.height", given.has_height(), given.height(), 1);
  ocean->choppiness = read.Property("ocean.choppiness", given.has_choppiness(),
                                    given.choppiness(), 1);
  RaiseWindSea(given, context.RandomFor(node.id, 0, 0), read, *ocean);
  if (given.swells_size() > kMostSwells)
    read.Fail("ocean.swells", Invalid("takes at most {}", kMostSwells));
  for (int i = 0; i < given.swells_size() && read.status().ok(); ++i) {
    const v1::Swell& swell = given.swells(i);
    const std::string field = Indexed("ocean.swells", i);
    const fluid::Wave& wave = ocean->waves.emplace_back(fluid::Wave{
        read.Number(field + ".wavelength", true, swell.wavelength(), 0,
                    {.min = 1e-3}),
        read.Number(field + ".height", true, swell.height(), 0) / 2,
        fluid::HeadingOf(
            Radians(read.Number(field + ".direction_degrees", true,
                                swell.direction_degrees(), 0, {})))});
    if (14 * wave.amplitude > wave.wavelength)
      read.Warn(
          field + ".height",
          "is over a seventh of the wavelength, where a real wave would break");
    if (wave.wavelength >= ocean->ShortestWavelength()) continue;
    read.Warn(field + ".wavelength",
              fmt::format(
                  "is too short for the grid, which shows none under {:.2g} m",
                  ocean->ShortestWavelength()));
  }
  read.Fail("ocean",
            context.Reserve(
                static_cast<double>(RoundUpToLanes(ocean->waves.size() + 1)),
                kBytesPerWave, "waves"));
  return ocean;
}

std::shared_ptr<fluid::Water> ReadLayer(const v1::Water& given,
                                        PartReader& read) {
  auto layer = std::make_shared<fluid::Layer>();
  if (given.has_ripples()) {
    const v1::Ripples& ripples = given.ripples();
    layer->speed = read.Property("ripples.speed", ripples.has_speed(),
                                 ripples.speed(), 1, kPositive);
    layer->damping = read.Property("ripples.damping", ripples.has_damping(),
                                   ripples.damping(), 0.5);
    layer->open = ripples.open();
    if (!given.bed().empty())
      read.Fail("bed", Invalid("is for an ocean or shallow water"));
    return layer;
  }
  const v1::ShallowWater& shallow = given.shallow();
  layer->roughness = read.Property("shallow.roughness", shallow.has_roughness(),
                                   shallow.roughness(), 0.03);
  layer->depth = read.Number("shallow.depth", shallow.has_depth(),
                             shallow.depth(), 1, kNonNegative);
  layer->open = shallow.open();
  return layer;
}

}  // namespace

absl::Status CompileWater(const v1::Node& source, CompileContext& context,
                          Node& node) {
  if (!source.has_water()) return absl::OkStatus();
  const v1::Water& given = source.water();
  PartReader read("water", source, context, node);
  KINEMA_RETURN_IF_ERROR(read.CheckAlone());
  if (!source.shape().has_grid())
    return InField("water", Invalid("needs a grid as its shape"));
  KINEMA_RETURN_IF_ERROR(read.CheckUnscaled());
  if (given.kind_case() == v1::Water::KIND_NOT_SET)
    return InField("water", Invalid("needs one of ripples, ocean and shallow"));
  const Vec3 size = node.shape->surface->bounds().size();
  if (std::min(size.x, size.z) < 1e-4F)
    return InField("shape.grid.size", Invalid("has no area for water"));
  const fluid::Plan plan = PlanOf(source.shape().grid(), size);
  KINEMA_RETURN_IF_ERROR(
      InField("shape.grid.resolution",
              context.Reserve(static_cast<double>(plan.count()),
                              kBytesPerWaterVertex, "vertices of water")));

  const std::shared_ptr<fluid::Water> water =
      given.has_ocean() ? ReadOcean(given.ocean(), plan, context, node, read)
                        : ReadLayer(given, read);
  water->plan = plan;
  water->mesh = source.shape().grid().has_resolution()
                    ? node.shape->surface->mesh()
                    : std::make_shared<const Mesh>(
                          MakeGrid(plan.size, plan.columns, plan.rows));
  water->density = read.Property("density", given.has_density(),
                                 given.density(), 1000, kPositive);
  water->bed = read.Refer("bed", given.bed());
  return read.Finish(water);
}

absl::Status CompileWaterSource(const v1::Node& source, CompileContext& context,
                                Node& node) {
  if (!source.has_water_source()) return absl::OkStatus();
  const v1::WaterSource& given = source.water_source();
  PartReader read("water_source", source, context, node);
  if (node.shape) KINEMA_RETURN_IF_ERROR(read.CheckRegion(false));
  auto made = std::make_shared<fluid::WaterSource>();
  made->amplitude = read.Property("amplitude", given.amplitude());
  made->frequency =
      read.Property("frequency", given.has_frequency(), given.frequency(), 2);
  made->flow = read.Property("flow", given.flow());
  return read.Finish(std::move(made));
}

}  // namespace kinema::scene
