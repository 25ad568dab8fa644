#include "server/scene/gas_compiler.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "core/fluid/cloud/cloud.h"
#include "core/fluid/gas/gas.h"
#include "server/scene/part_reader.h"

namespace kinema::scene {
namespace {

// With the copies that looking and a snapshot make, and a solver for viscosity.
constexpr uint64_t kBytesPerGasCell = 240, kBytesPerCloudCell = 16;
// A cell that is smaller has a volume that a float cannot hold.
constexpr Range kCellWidth = {.min = 1e-6};

void ReadSides(const v1::Gas& given, PartReader& read, fluid::Gas& gas) {
  const v1::Sides& sides = given.sides();
  const auto side = [&](std::string_view name, int axis, bool has,
                        const v1::Side& source) {
    fluid::Gas::Side made = {.open = has ? source.open() : !given.closed()};
    if (!has) return made;
    const std::string field = JoinPath("sides", name);
    if (gas.layout.is_flat(axis)) {
      read.Fail(field,
                Invalid("is no side, as the gas is one cell thick that way"));
    } else if (source.open() && source.has_velocity()) {
      read.Fail(field + ".velocity",
                Invalid("is for a wall, not an open side"));
    } else if (!source.open()) {
      made.velocity = read.Vector(field + ".velocity", source.velocity());
    }
    return made;
  };
  gas.sides[0] = {side("left", 0, sides.has_left(), sides.left()),
                  side("right", 0, sides.has_right(), sides.right())};
  gas.sides[1] = {side("bottom", 1, sides.has_bottom(), sides.bottom()),
                  side("top", 1, sides.has_top(), sides.top())};
  gas.sides[2] = {side("back", 2, sides.has_back(), sides.back()),
                  side("front", 2, sides.has_front(), sides.front())};
}

fluid::Gas::Fire ReadFire(const v1::Fire& given, PartReader& read) {
  fluid::Gas::Fire fire = {
      read.Property("fire.ignition", given.has_ignition(), given.ignition(),
                    200),
      read.Property("fire.burn_rate", given.has_burn_rate(), given.burn_rate(),
                    4),
      read.Property("fire.heat", given.has_heat(), given.heat(), 2500),
      read.Property("fire.soot", given.has_soot(), given.soot(), 0.3),
      read.Property("fire.expansion", given.has_expansion(), given.expansion(),
                    1),
      read.Property("fire.hottest", given.has_hottest(), given.hottest(), 1400,
                    kPositive)};
  for (const v1::Color& color : given.colors()) {
    const Color made = read.values().Srgb(
        read.PathOf(Indexed("fire.colors", fire.colors.size())), color);
    fire.colors.push_back({made.r, made.g, made.b});
  }
  if (fire.colors.size() == 1)
    read.Fail("fire.colors", Invalid("needs at least two"));
  if (fire.colors.empty()) {
    fire.colors = {{0, 0, 0},        {0, 0, 0},        {0.55F, 0.08F, 0.01F},
                   {1, 0.4F, 0.04F}, {1, 0.72F, 0.2F}, {1, 0.95F, 0.75F}};
  }
  return fire;
}

fluid::Gas::Moisture ReadMoisture(const v1::Moisture& given, PartReader& read) {
  return {read.Property("moisture.temperature", given.has_temperature(),
                        given.temperature(), 20, {-60, 60}),
          read.Property("moisture.lapse_rate", given.has_lapse_rate(),
                        given.lapse_rate(), 0.0065, {-1, 1}),
          read.Property("moisture.humidity", given.has_humidity(),
                        given.humidity(), 0.7, kZeroToOne)};
}

void ReadPuffs(const v1::Cloud& given, PartReader& read, fluid::Cloud& cloud) {
  for (const v1::Puff& puff : given.puffs()) {
    const std::string field = read.PathOf(Indexed("puffs", cloud.puffs.size()));
    cloud.puffs.push_back(
        {read.values().Vector(field + ".position", puff.position()),
         puff.has_radius() ? read.values().Extent(field + ".radius",
                                                  puff.radius(), kCellWidth)
                           : Vec3::All(1)});
  }
}

}  // namespace

absl::Status CompileGas(const v1::Node& source, CompileContext& context,
                        Node& node) {
  if (!source.has_gas()) return absl::OkStatus();
  const v1::Gas& given = source.gas();
  PartReader read("gas", source, context, node);
  KINEMA_RETURN_IF_ERROR(read.CheckAlone());
  KINEMA_ASSIGN_OR_RETURN(const Vec3 size, read.BoxSize());
  const float longest = size[LargestAxis(size)];
  auto gas = std::make_shared<fluid::Gas>();
  gas->spacing = read.Number("spacing", given.has_spacing(), given.spacing(),
                             longest / 64, kCellWidth);
  KINEMA_ASSIGN_OR_RETURN(
      const Cell cells, read.ClaimCells(size, gas->spacing, kBytesPerGasCell));
  if (std::ranges::count(cells, 1) > 1) {
    return InField("gas.spacing", Invalid("leaves {} by {} by {} cells; a gas "
                                          "needs more than one along two axes",
                                          cells[0], cells[1], cells[2]));
  }
  gas->layout = GridLayout(cells);
  ReadSides(given, read, *gas);
  gas->viscosity = read.Property("viscosity", given.viscosity());
  gas->vorticity_confinement =
      read.Property("vorticity_confinement", given.vorticity_confinement());
  gas->buoyancy =
      read.Property("buoyancy", given.has_buoyancy(), given.buoyancy(), 1, {});
  gas->smoke_weight = read.Property("smoke_weight", given.smoke_weight(), {});
  gas->dissipation = read.Property("dissipation", given.dissipation());
  gas->cooling = read.Property("cooling", given.has_cooling(), given.cooling(),
                               given.has_fire()       ? 3
                               : given.has_moisture() ? 0
                                                      : 0.5);
  gas->opacity = read.Property("opacity", given.has_opacity(), given.opacity(),
                               40 / longest);
  if (given.has_fire()) gas->fire = ReadFire(given.fire(), read);
  if (given.has_moisture())
    gas->moisture = ReadMoisture(given.moisture(), read);
  node.field = {.kind = FieldKind::kFlow,
                .affects = {given.affects().begin(), given.affects().end()}};
  return read.Finish(std::move(gas));
}

absl::Status CompileGasSource(const v1::Node& source, CompileContext& context,
                              Node& node) {
  if (!source.has_gas_source()) return absl::OkStatus();
  const v1::GasSource& given = source.gas_source();
  PartReader read("gas_source", source, context, node);
  KINEMA_RETURN_IF_ERROR(read.CheckRegion(true));
  if (node.collider && !node.collider->sensor) {
    return InField("gas_source",
                   Invalid("would be shut inside its own solid; put it on a "
                           "child node that reaches outside"));
  }
  auto made = std::make_shared<fluid::GasSource>();
  made->smoke = read.Property("smoke", given.smoke());
  made->heat = read.Property("heat", given.heat(), {.min = -273});
  made->fuel = read.Property("fuel", given.fuel());
  made->vapor = read.Property("vapor", given.vapor());
  made->flow = read.Property("flow", given.flow());
  made->noise = read.Property("noise", given.noise(), kZeroToOne);
  if (given.has_velocity())
    made->velocity = read.Vector("velocity", given.velocity());
  return read.Finish(std::move(made));
}

absl::Status CompileCloud(const v1::Node& source, CompileContext& context,
                          Node& node) {
  constexpr double kUsualCells = 3e5, kMostPuffs = 10000;
  if (!source.has_cloud()) return absl::OkStatus();
  const v1::Cloud& given = source.cloud();
  PartReader read("cloud", source, context, node);
  KINEMA_RETURN_IF_ERROR(read.CheckAlone());
  KINEMA_ASSIGN_OR_RETURN(const Vec3 size, read.BoxSize());
  if (std::min({size.x, size.y, size.z}) < 1e-4F)
    return InField("shape.box.size",
                   Invalid("is flat, and so has no room for a cloud"));
  auto cloud = std::make_shared<fluid::Cloud>();
  if (given.style() == v1::CLOUD_STYLE_ELLIPSOIDS)
    cloud->style = fluid::CloudStyle::kEllipsoids;
  cloud->spacing = read.Number(
      "spacing", given.has_spacing(), given.spacing(),
      std::cbrt(double{size.x} * size.y * size.z / kUsualCells), kCellWidth);
  KINEMA_ASSIGN_OR_RETURN(
      cloud->cells, read.ClaimCells(size, cloud->spacing, kBytesPerCloudCell));
  const uint32_t heaps = given.has_count()       ? given.count()
                         : given.puffs().empty() ? 1
                                                 : 0;
  const double puffs =
      static_cast<double>(heaps) * fluid::kPuffsInHeap + given.puffs_size();
  if (puffs == 0 || puffs > kMostPuffs) {
    return InField(heaps > 0 || puffs == 0 ? "cloud.count" : "cloud.puffs",
                   Invalid("makes {:.0f} puffs; a cloud has from 1 to {:g}",
                           puffs, kMostPuffs));
  }
  ReadPuffs(given, read, *cloud);
  if (heaps > 0) {
    std::ranges::copy(
        fluid::HeapPuffs(size, heaps, context.RandomFor(node.id, 0, 0)),
        std::back_inserter(cloud->puffs));
  }
  KINEMA_RETURN_IF_ERROR(read.status());
  double radius = 0;
  for (const fluid::Puff& puff : cloud->puffs)
    radius += (puff.radius.x + puff.radius.y + puff.radius.z) / (3 * puffs);
  cloud->turbulence = read.Property("turbulence", given.has_turbulence(),
                                    given.turbulence(), 0.6, kZeroToOne);
  cloud->billow_size = read.Property("billow_size", given.has_billow_size(),
                                     given.billow_size(), radius, kPositive);
  cloud->frequency = read.Property("frequency", given.has_frequency(),
                                   given.frequency(), 0.05);
  cloud->opacity = read.Property("opacity", given.has_opacity(),
                                 given.opacity(), 8 / radius);
  cloud->drift = read.Vector("drift", given.drift());
  return read.Finish(std::move(cloud));
}

}  // namespace kinema::scene
