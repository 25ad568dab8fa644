#include "server/scene/liquid_compiler.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <utility>

#include "core/fluid/liquid/liquid.h"
#include "core/fluid/region.h"
#include "server/scene/part_reader.h"

namespace kinema::scene {
namespace {

using fluid::LiquidMethod;

// With the copies that looking and a snapshot make. A grid adds its cells.
constexpr uint64_t kBytesPerSphParticle = 800, kBytesPerHybridParticle = 1800;
constexpr uint64_t kBytesForHybridGrid = 16'000'000;
constexpr Range kLiquidSpacing = {1e-5, 1e3};

// The first liquid of a load or an edit.
struct FirstLiquid {
  std::string name;
  LiquidMethod method = LiquidMethod::kSph;
  float spacing = 0;
};

LiquidMethod ToLiquidMethod(v1::LiquidMethod method) {
  if (method == v1::LIQUID_METHOD_APIC) return LiquidMethod::kApic;
  return method == v1::LIQUID_METHOD_FLIP ? LiquidMethod::kFlip
                                          : LiquidMethod::kSph;
}

void ReadLiquidProperties(const v1::Liquid& given, PartReader& read,
                          fluid::Liquid& liquid) {
  // Times the spacing and the speed of a fall through one, a kinematic
  // viscosity that takes out the particles' jitter and little else.
  constexpr double kCalming = 0.06;
  const bool sph = liquid.method == LiquidMethod::kSph;
  const double density = given.has_density() ? given.density() : 1000;
  liquid.density = read.Property("density", density, {1e-3, 1e6});
  liquid.viscosity =
      read.Property("viscosity", given.has_viscosity(), given.viscosity(),
                    sph ? kCalming * density * liquid.spacing *
                              std::sqrt(9.81 * liquid.spacing)
                        : 0);
  liquid.velocity = read.Vector("velocity", given.velocity());
  liquid.gravity_scale = read.Property(
      "gravity_scale", given.has_gravity_scale(), given.gravity_scale(), 1, {});
  liquid.surface = read.Flag("surface", given.surface());
  if (sph) {
    liquid.surface_tension =
        read.Property("surface_tension", given.surface_tension());
    liquid.tolerance = read.Property("tolerance", given.has_tolerance(),
                                     given.tolerance(), 5e-4, {1e-6, 0.05});
    return;
  }
  if (given.surface_tension() != 0)
    read.Fail("surface_tension", Invalid("needs `method: sph`"));
  if (given.has_tolerance())
    read.Fail("tolerance", Invalid("needs `method: sph`"));
}

// The spots of the lattice along each side of the shape's bounds, in rising
// order.
std::array<double, 3> CountSpots(const v1::Node& source, PartReader& read,
                                 float spacing) {
  const Vec3 scale = source.has_scale()
                         ? Abs(read.values().Extent("scale", source.scale()))
                         : Vec3::All(1);
  const Vec3 size = BoundsOf(read.GivenShape()).size() * scale;
  std::array<double, 3> counts;
  // Rounding in the node's pose may yet make room for one more.
  for (int axis = 0; axis < 3; ++axis)
    counts[axis] = std::floor(size[axis] / double{spacing} + 0.01);
  std::ranges::sort(counts);
  return counts;
}

}  // namespace

absl::Status CompileLiquid(const v1::Node& source, CompileContext& context,
                           Node& node) {
  if (!source.has_liquid()) return absl::OkStatus();
  const v1::Liquid& given = source.liquid();
  PartReader read("liquid", source, context, node);
  KINEMA_RETURN_IF_ERROR(read.CheckAlone());
  KINEMA_RETURN_IF_ERROR(read.CheckRegion(false));
  auto liquid = std::make_shared<fluid::Liquid>();
  liquid->method = ToLiquidMethod(given.method());
  liquid->spacing = read.Number("spacing", given.has_spacing(), given.spacing(),
                                0.05, kLiquidSpacing);
  ReadLiquidProperties(given, read, *liquid);
  KINEMA_RETURN_IF_ERROR(read.status());

  const bool sph = liquid->method == LiquidMethod::kSph;
  const auto [thin, wide, longest] = CountSpots(source, read, liquid->spacing);
  double count = thin * wide * longest;
  if (given.has_pour()) {
    const v1::Pour& pour = given.pour();
    count = pour.has_max_count() ? pour.max_count() : 200000;
    if (wide * longest > count) {
      return InField("liquid.spacing",
                     Invalid("makes a spout up to {:.0f} particles across, "
                             "which is more than `pour.max_count`",
                             wide * longest));
    }
    liquid->pour = {static_cast<size_t>(count),
                    read.Flag("pour.open", !pour.has_open() || pour.open())};
    if (!given.has_velocity() && source.tracks().empty())
      read.Warn("pour", "pours nothing until the liquid has a `velocity`");
  } else if (count == 0) {
    return InField(
        "liquid.spacing",
        Invalid("is {:g}, and no particle that wide fits in the shape",
                liquid->spacing));
  }
  KINEMA_RETURN_IF_ERROR(read.Reserve(
      given.has_pour() ? "pour.max_count" : "spacing", count,
      sph ? kBytesPerSphParticle : kBytesPerHybridParticle, "particles"));
  if (!sph)
    KINEMA_RETURN_IF_ERROR(
        read.Reserve("method", 1, kBytesForHybridGrid, "more grid"));
  liquid->most_particles = static_cast<size_t>(count);

  auto& first = context.Shared<FirstLiquid>();
  if (first.name.empty()) first = {node.name, liquid->method, liquid->spacing};
  if (first.method != liquid->method || first.spacing != liquid->spacing) {
    read.Warn(first.method != liquid->method ? "method" : "spacing",
              fmt::format(
                  "differs from that of {}, so the two pass through each other",
                  Quoted(first.name)));
  }
  return read.Finish(std::move(liquid));
}

absl::Status CompileSink(const v1::Node& source, CompileContext& context,
                         Node& node) {
  if (!source.has_sink()) return absl::OkStatus();
  PartReader read("sink", source, context, node);
  KINEMA_RETURN_IF_ERROR(read.CheckRegion(true));
  auto sink = std::make_shared<fluid::Sink>();
  sink->flow = read.Property("flow", source.sink().flow());
  sink->affects = read.Refer("affects", source.sink().affects());
  return read.Finish(std::move(sink));
}

}  // namespace kinema::scene
