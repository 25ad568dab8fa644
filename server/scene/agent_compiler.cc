#include "server/scene/agent_compiler.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/agents/crowd/crowd.h"
#include "core/agents/flock/flock.h"
#include "server/scene/agent_reader.h"

namespace kinema::scene {
namespace {

constexpr Range kAgentSize = {1e-3, 1e3}, kAgentSpeed = {0, 1e4},
                kVariation = {0, 0.9};
constexpr Range kHorizon = {0.01, 100}, kAgentRange = {1e-3, 1e6};

// Both list the same choices in the same order, the scene's after one for the
// default.
template <typename Choice>
Choice Chosen(int given) {
  return static_cast<Choice>(std::max(given - 1, 0));
}

void ReadNumbers(const v1::Crowd& given, PartReader& read,
                 agents::Crowd& crowd) {
  constexpr uint32_t kRoomForSource = 1000;
  crowd.count = given.has_count() ? given.count() : given.has_source() ? 0 : 1;
  crowd.capacity = crowd.count;
  if (!given.has_source()) {
    if (crowd.count == 0)
      read.Fail("count", Invalid("must be at least 1 without a `source`"));
    return;
  }
  const v1::CrowdSource& source = given.source();
  crowd.capacity = source.has_max_count()
                       ? source.max_count()
                       : std::max(crowd.count, crowd.count + kRoomForSource);
  if (crowd.capacity < std::max(crowd.count, 1U))
    read.Fail("source.max_count",
              Invalid("must be at least {}", std::max(crowd.count, 1U)));
  crowd.source_rate =
      read.Property("source.rate", source.has_rate(), source.rate(), 1);
}

void ReadBodies(const v1::Crowd& given, PartReader& read,
                agents::Crowd& crowd) {
  const float radius = crowd.radius = read.Number(
      "radius", given.has_radius(), given.radius(), 0.2, kAgentSize);
  crowd.height = read.Number("height", given.has_height(), given.height(),
                             8.5 * radius, kAgentRange);
  crowd.step_height = read.Number(
      "step_height", given.has_step_height(), given.step_height(),
      std::min(2 * radius, crowd.height / 2), {1e-4, 0.9 * crowd.height});
  const double speed = given.has_speed() ? given.speed() : 1.34;
  crowd.speed = read.Property("speed", speed, kAgentSpeed);
  crowd.top_speed = read.Property(
      "top_speed", given.has_top_speed(), given.top_speed(),
      std::min(2.5 * (speed > 0 ? speed : 1.34), kAgentSpeed.max), kAgentSpeed);
  if (given.has_top_speed() && given.top_speed() < speed)
    read.Fail("top_speed",
              Invalid("must be at least the `speed` of {:g}", speed));
  crowd.acceleration = read.Property("acceleration", given.has_acceleration(),
                                     given.acceleration(), 5, kPositive);
  crowd.speed_variation =
      read.Number("speed_variation", given.has_speed_variation(),
                  given.speed_variation(), 0.15, kVariation);
  crowd.radius_variation = read.Number("radius_variation", true,
                                       given.radius_variation(), 0, kVariation);
  crowd.figure.height_variation =
      read.Number("height_variation", given.has_height_variation(),
                  given.height_variation(), 0.07, kVariation);
  crowd.figure.mesh =
      std::make_shared<const Mesh>(agents::MakePawn(radius, crowd.height));
}

void ReadWays(const v1::Crowd& given, PartReader& read, agents::Crowd& crowd) {
  crowd.waypoints = ReferToPlaces(read, "waypoints", given.waypoints());
  crowd.goals = ReferToPlaces(read, "goals", given.goals());
  crowd.on_arrival = Chosen<agents::Arrival>(given.on_arrival());
  if (crowd.on_arrival == agents::Arrival::kRepeat &&
      crowd.waypoints.size() + crowd.goals.size() < 2)
    read.Fail("on_arrival",
              Invalid("can repeat only with two or more waypoints and goals"));
  if (crowd.on_arrival == agents::Arrival::kLeave && crowd.waypoints.empty() &&
      crowd.goals.empty())
    read.Warn("on_arrival", "has no effect without goals");
  crowd.goal_choice = Chosen<agents::GoalChoice>(given.goal_choice());
  crowd.routing = Chosen<agents::Routing>(given.routing());
  crowd.steering = Chosen<agents::Steering>(given.steering());
  crowd.time_horizon = read.Property(
      "time_horizon", given.has_time_horizon(), given.time_horizon(),
      crowd.steering == agents::Steering::kReciprocal ? 1.5 : 3, kHorizon);
  crowd.map_spacing =
      read.Number("map_spacing", given.has_map_spacing(), given.map_spacing(),
                  crowd.radius, kAgentRange);
}

agents::Crowd::Groups ReadGroups(const v1::Groups& given, PartReader& read) {
  return {static_cast<uint32_t>(read.Number("groups.size", given.has_size(),
                                            given.size(), 3, {2, 1000})),
          read.Number("groups.share", given.has_share(), given.share(), 0.7,
                      kZeroToOne),
          read.Property("groups.form_rate", given.form_rate()),
          read.Property("groups.part_rate", given.part_rate())};
}

void ReadFlight(const v1::Flock& given, PartReader& read,
                agents::Flock& flock) {
  const double speed = given.has_speed() ? given.speed() : 6;
  flock.speed = read.Property("speed", speed, kAgentSpeed);
  flock.min_speed = read.Property("min_speed", given.has_min_speed(),
                                  given.min_speed(), speed / 2, kAgentSpeed);
  flock.top_speed =
      read.Property("top_speed", given.has_top_speed(), given.top_speed(),
                    std::min(1.6 * speed, kAgentSpeed.max), kAgentSpeed);
  if (given.min_speed() > speed)
    read.Fail("min_speed",
              Invalid("must be at most the `speed` of {:g}", speed));
  if (given.has_top_speed() && given.top_speed() < speed)
    read.Fail("top_speed",
              Invalid("must be at least the `speed` of {:g}", speed));
  flock.acceleration = read.Property("acceleration", given.has_acceleration(),
                                     given.acceleration(), 3 * speed);
  flock.turn_degrees_per_second = read.Property(
      "turn_degrees_per_second", given.has_turn_degrees_per_second(),
      given.turn_degrees_per_second(), 240);
  flock.bank_degrees = read.Property("bank_degrees", given.has_bank_degrees(),
                                     given.bank_degrees(), 60, {0, 90});
  flock.time_horizon = read.Property("time_horizon", given.has_time_horizon(),
                                     given.time_horizon(), 1.5, kHorizon);
  flock.speed_variation =
      read.Number("speed_variation", given.has_speed_variation(),
                  given.speed_variation(), 0.05, kVariation);
  flock.radius_variation =
      read.Number("radius_variation", given.has_radius_variation(),
                  given.radius_variation(), 0.1, kVariation);
  flock.avoidance = Chosen<agents::Avoidance>(given.avoidance());
}

void ReadFlocking(const v1::Flock& given, PartReader& read,
                  agents::Flock& flock) {
  flock.neighbors = static_cast<int>(read.Number(
      "neighbors", given.has_neighbors(), given.neighbors(), 7, {1, 16}));
  const double spacing =
      given.has_spacing() ? given.spacing() : 8 * flock.radius;
  flock.spacing = read.Property("spacing", spacing, kAgentRange);
  flock.sight =
      read.Property("sight", given.has_sight(), given.sight(),
                    std::min(5 * spacing, kAgentRange.max), kAgentRange);
  flock.field_of_view_degrees =
      read.Property("field_of_view_degrees", given.has_field_of_view_degrees(),
                    given.field_of_view_degrees(), 300, {0, 360});
  flock.separation = read.Property("separation", given.has_separation(),
                                   given.separation(), 1);
  flock.alignment =
      read.Property("alignment", given.has_alignment(), given.alignment(), 1);
  flock.cohesion =
      read.Property("cohesion", given.has_cohesion(), given.cohesion(), 1);
  flock.wander =
      read.Property("wander", given.has_wander(), given.wander(), 0.3);
  const v1::Migration& migration = given.migration();
  if (given.has_migration() &&
      migration.has_direction() == !migration.waypoints().empty())
    read.Fail("migration", Invalid("takes either a direction or waypoints"));
  if (migration.has_direction())
    flock.migration_direction =
        read.Vector("migration.direction", migration.direction());
  flock.waypoints =
      ReferToPlaces(read, "migration.waypoints", migration.waypoints());
  flock.migration_strength = read.Property(
      "migration.strength", migration.has_strength(), migration.strength(), 1);
}

}  // namespace

absl::Status CompileCrowd(const v1::Node& source, CompileContext& context,
                          Node& node) {
  if (!source.has_crowd()) return absl::OkStatus();
  const v1::Crowd& given = source.crowd();
  PartReader read("crowd", source, context, node);
  KINEMA_RETURN_IF_ERROR(CheckAgentNode(source, read));
  auto crowd = std::make_shared<agents::Crowd>();
  ReadNumbers(given, read, *crowd);
  ReadBodies(given, read, *crowd);
  ReadWays(given, read, *crowd);
  if (given.has_spacing())
    crowd->spacing = read.Number("spacing", true, given.spacing(), 0,
                                 {.min = 1.9999999 * crowd->stature().radius});
  if (given.has_jitter())
    crowd->jitter =
        read.Number("jitter", true, given.jitter(), 0, kNonNegative);
  if (given.has_groups()) crowd->groups = ReadGroups(given.groups(), read);
  KINEMA_RETURN_IF_ERROR(
      ReadAgents(AgentParts::Of(given), read, context, node, *crowd));
  return read.Finish(std::move(crowd));
}

absl::Status CompileFlock(const v1::Node& source, CompileContext& context,
                          Node& node) {
  if (!source.has_flock()) return absl::OkStatus();
  const v1::Flock& given = source.flock();
  PartReader read("flock", source, context, node);
  KINEMA_RETURN_IF_ERROR(CheckAgentNode(source, read));
  auto flock = std::make_shared<agents::Flock>();
  flock->capacity = flock->count = given.has_count() ? given.count() : 1;
  if (flock->count == 0) read.Fail("count", Invalid("must be at least 1"));
  flock->radius = read.Number("radius", given.has_radius(), given.radius(),
                              0.15, kAgentSize);
  flock->figure.mesh =
      std::make_shared<const Mesh>(agents::MakeDart(flock->radius));
  ReadFlight(given, read, *flock);
  ReadFlocking(given, read, *flock);
  if (!given.home().empty())
    flock->home =
        node.Refer(Reference::Use::kNaming, "flock.home", given.home());
  KINEMA_RETURN_IF_ERROR(
      ReadAgents(AgentParts::Of(given), read, context, node, *flock));
  const Vec3 size = node.shape ? BoundsOf(read.GivenShape()).size() : Vec3();
  const Vec3 places = size / (2 * flock->radius) + Vec3::All(1);
  if (const double room = double{places.x} * places.y * places.z;
      !source.has_scale() && flock->count > room) {
    read.Warn("count",
              fmt::format("only about {:.0f} of these {} agents fit in the "
                          "shape of {}; the rest start overlapping",
                          room, flock->count, Quoted(node.name)));
  }
  return read.Finish(std::move(flock));
}

}  // namespace kinema::scene
