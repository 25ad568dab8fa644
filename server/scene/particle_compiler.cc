#include "server/scene/particle_compiler.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/particles/emitter.h"
#include "server/scene/property_reader.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

// With the copies that looking and a snapshot make.
constexpr uint64_t kBytesPerParticle = 100;

void ReadProperties(const v1::Particles& source, PropertyReader add,
                    Emitter& emitter) {
  emitter.per_second =
      add.Number("per_second", source.per_second(), kNonNegative);
  if (source.has_lifetime()) {
    emitter.lifetime = add.Number("lifetime", source.lifetime(), kPositive);
    emitter.lifetime_variation = add.Number(
        "lifetime_variation", source.lifetime_variation(), kZeroToOne);
  }
  emitter.velocity = add.Vector("velocity", source.velocity());
  emitter.outward_speed = add.Number("outward_speed", source.outward_speed());
  emitter.spread_degrees = add.Number("spread_degrees", source.spread_degrees(),
                                      {.min = 0, .max = 180});
  emitter.speed_variation =
      add.Number("speed_variation", source.speed_variation(), kZeroToOne);
  emitter.inherit_velocity =
      add.Number("inherit_velocity", source.inherit_velocity());
  emitter.radius = add.Number(
      "radius", source.has_radius() ? source.radius() : 0.01, kNonNegative);
  emitter.mass = add.Number("mass", source.mass(), kNonNegative);
  emitter.drag = add.Number("drag", source.drag(), kNonNegative);
  emitter.gravity_scale = add.Number(
      "gravity_scale", source.has_gravity_scale() ? source.gravity_scale() : 1);
  emitter.friction =
      add.Number("friction", source.has_friction() ? source.friction() : 0.5,
                 kNonNegative);
  emitter.restitution =
      add.Number("restitution", source.restitution(), kZeroToOne);
}

absl::Status ReadLife(const v1::Particles& source, Emitter& emitter) {
  ValueReader read;
  for (const double size : source.size_over_life()) {
    emitter.size_over_life.push_back(
        read.Number(Indexed("size_over_life", emitter.size_over_life.size()),
                    size, kNonNegative));
  }
  for (const v1::Color& color : source.color_over_life()) {
    emitter.color_over_life.push_back(read.Srgb(
        Indexed("color_over_life", emitter.color_over_life.size()), color));
  }
  if (source.has_lifetime()) return read.status();
  const absl::Status no_lifetime = Invalid("needs a lifetime");
  if (source.size_over_life_size() > 1)
    read.Fail("size_over_life", no_lifetime);
  if (source.color_over_life_size() > 1) {
    read.Fail("color_over_life", no_lifetime);
  }
  if (source.lifetime_variation() != 0) {
    read.Fail("lifetime_variation", no_lifetime);
  }
  return read.status();
}

absl::Status ReadCounts(const v1::Particles& source, int copies,
                        CompileContext& context, Emitter& emitter) {
  ValueReader read;
  // Flows and repeated bursts outgrow what they claim.
  emitter.affordable_count = context.limits().world_bytes / kBytesPerParticle;
  if (source.has_max_count()) {
    emitter.max_count = std::min<size_t>(source.max_count(), kMostParticles);
  }
  double room = source.has_max_count() ? source.max_count() : kInfinity;
  const auto reserve = [&](std::string_view field, double each) {
    const double count = std::min(room, each * copies);
    room -= count;
    read.Fail(field, context.Reserve(count, kBytesPerParticle, "particles"));
  };
  emitter.count = source.count();
  reserve("count", source.count());
  for (const v1::Burst& burst : source.bursts()) {
    const std::string field = Indexed("bursts", emitter.bursts.size());
    read.Number(field + ".time", burst.time(), kNonNegative);
    if (burst.has_every())
      read.Number(field + ".every", burst.every(), kPositive);
    if (burst.count() == 0) {
      read.Fail(field + ".count", Invalid("must be at least 1"));
    }
    if (!burst.has_every() && burst.time() < context.now() - 1e-9) {
      context.Warn("particles." + field + ".time",
                   fmt::format("has passed, as the world is at {:g} s; to emit "
                               "at once, use `count`",
                               context.now()));
    }
    reserve(field + ".count", burst.count());
    emitter.bursts.push_back({burst.time(), burst.count(), burst.every()});
  }
  // A flow may run for ever, so only its first second is claimed.
  reserve("per_second",
          source.per_second() *
              (source.has_lifetime() ? std::min(source.lifetime(), 1.0) : 1));
  if (!source.has_max_count() &&
      source.per_second() * source.lifetime() * copies > kMostParticles) {
    context.Warn("particles.per_second",
                 fmt::format("a world holds {} particles; births beyond that "
                             "are dropped",
                             kMostParticles));
  }
  return read.status();
}

absl::Status ChooseSampler(v1::EmitFrom from, const NodeShape& shape,
                           Emitter& emitter) {
  if (shape.kind == ShapeKind::kPlane) {
    return InField("shape", Invalid("an endless plane cannot emit particles; "
                                    "use a grid or a flat box"));
  }
  const bool has_volume = !shape.surface || (!shape.surface->is_curve() &&
                                             IsClosed(*shape.surface->mesh()));
  if (from == v1::EMIT_FROM_VOLUME && !has_volume) {
    return InField("particles.emit_from",
                   Invalid("the shape is not closed, and so has no volume"));
  }
  emitter.sampler.emplace(shape.surface.get(),
                          has_volume && from != v1::EMIT_FROM_SURFACE);
  return absl::OkStatus();
}

}  // namespace

Integrator ToIntegrator(v1::Integrator integrator) {
  switch (integrator) {
    case v1::INTEGRATOR_EXPLICIT_EULER:
      return Integrator::kExplicitEuler;
    case v1::INTEGRATOR_AVERAGE_VELOCITY:
      return Integrator::kAverageVelocity;
    case v1::INTEGRATOR_SEMI_IMPLICIT:
      return Integrator::kSemiImplicit;
    case v1::INTEGRATOR_RK4:
      return Integrator::kRk4;
    case v1::INTEGRATOR_IMPLICIT_EULER:
      return Integrator::kImplicitEuler;
    case v1::INTEGRATOR_XPBD:
      return Integrator::kXpbd;
    default:
      return Integrator::kExponential;
  }
}

absl::StatusOr<Gravitation> ReadGravitation(std::string_view message,
                                            const v1::Gravitation& source,
                                            double softening, Node& node) {
  ValueReader read;
  const std::string path = JoinPath(message, "gravitation");
  PropertyReader add(path, node.properties, read);
  const Gravitation gravitation = {
      add.Number("constant", source.has_constant() ? source.constant() : 1,
                 kNonNegative),
      add.Number("softening",
                 source.has_softening() ? source.softening() : softening,
                 kNonNegative),
      read.Number(path + ".opening",
                  source.has_opening() ? source.opening() : 0.4, kZeroToOne)};
  KINEMA_RETURN_IF_ERROR(read.status());
  return gravitation;
}

absl::Status CompileParticles(const v1::Node& source, CompileContext& context,
                              Node& node) {
  if (!source.has_particles()) return absl::OkStatus();
  const v1::Particles& particles = source.particles();
  auto emitter = std::make_shared<Emitter>();
  ValueReader read;
  ReadProperties(particles, {"particles", node.properties, read}, *emitter);
  emitter->collide = !particles.has_collide() || particles.collide();
  emitter->integrator = ToIntegrator(particles.integrator());
  if (emitter->integrator == Integrator::kImplicitEuler ||
      emitter->integrator == Integrator::kXpbd) {
    read.Fail("particles.integrator",
              Invalid("is for a `spring_network`; for particles, exponential "
                      "is stable at any drag"));
  }
  if (particles.has_gravitation() && read.status().ok()) {
    if (particles.mass() == 0) {
      return InField("particles.gravitation",
                     Invalid("needs the particles to have a `mass`"));
    }
    KINEMA_ASSIGN_OR_RETURN(
        emitter->gravitation,
        ReadGravitation(
            "particles", particles.gravitation(),
            2 * (particles.has_radius() ? particles.radius() : 0.01), node));
  }
  if (particles.has_substeps()) {
    emitter->substeps = static_cast<int>(read.Number(
        "particles.substeps", particles.substeps(), {.min = 1, .max = 1000}));
  }
  read.Fail("particles", ReadLife(particles, *emitter));
  KINEMA_RETURN_IF_ERROR(read.status());
  KINEMA_RETURN_IF_ERROR(
      InField("particles",
              ReadCounts(particles, node.copy_count(), context, *emitter)));
  if (node.shape) {
    KINEMA_RETURN_IF_ERROR(
        ChooseSampler(particles.emit_from(), *node.shape, *emitter));
    node.shape->drawn = node.collider.has_value();
  }
  if (source.has_model() || source.has_skeleton()) {
    context.Warn("particles",
                 "are born at the node's position, since a model is no shape; "
                 "put them on a child of a joint");
  }
  node.components.push_back(std::move(emitter));
  return absl::OkStatus();
}

}  // namespace kinema::scene
