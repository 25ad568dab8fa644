#include "server/scene/field_compiler.h"

#include <utility>

#include "server/scene/property_reader.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

constexpr uint64_t kBytesPerField = 2048;

// Smaller cores and eddies would overflow a float at their centre.
constexpr Range kCoreSize = {.min = 1e-6};

NodeField ReadAttractor(const v1::Attractor& source, PropertyReader add) {
  const bool squared = source.falloff() == v1::FALLOFF_UNSPECIFIED;
  return {.kind = FieldKind::kAttractor,
          .strength = add.Number("strength",
                                 source.has_strength() ? source.strength() : 1),
          .radius = add.Number(
              "radius", source.has_radius() ? source.radius() : 0.1, kCoreSize),
          .falloff = squared ? 2 : source.falloff() - v1::FALLOFF_CONSTANT};
}

NodeField ReadVortex(const v1::Vortex& source, PropertyReader add) {
  v1::Vec3 axis = source.axis();
  if (!source.has_axis()) axis.set_y(1);
  return {.kind = FieldKind::kVortex,
          .vector = add.Vector("axis", axis),
          .strength = add.Number("strength",
                                 source.has_strength() ? source.strength() : 1),
          .radius = add.Number(
              "radius", source.has_radius() ? source.radius() : 1, kCoreSize),
          .pull = add.Number("pull", source.pull())};
}

NodeField ReadTurbulence(const v1::Turbulence& source, PropertyReader add) {
  return {.kind = FieldKind::kTurbulence,
          .strength = add.Number("strength",
                                 source.has_strength() ? source.strength() : 1),
          .radius = add.Number("size", source.has_size() ? source.size() : 1,
                               kCoreSize),
          .frequency = add.Number(
              "frequency", source.has_frequency() ? source.frequency() : 0.5,
              kNonNegative)};
}

NodeField ReadKind(const v1::Field& source, PropertyTable& properties,
                   ValueReader& read) {
  const auto within = [&](const char* kind) {
    return PropertyReader(JoinPath("field", kind), properties, read);
  };
  switch (source.kind_case()) {
    case v1::Field::kGravity:
      return {.kind = FieldKind::kGravity,
              .vector = within("gravity").Vector(
                  "acceleration", source.gravity().acceleration())};
    case v1::Field::kWind:
      return {.kind = FieldKind::kWind,
              .vector =
                  within("wind").Vector("velocity", source.wind().velocity())};
    case v1::Field::kDrag:
      return {.kind = FieldKind::kDrag,
              .strength = within("drag").Number(
                  "rate", source.drag().has_rate() ? source.drag().rate() : 1,
                  kNonNegative)};
    case v1::Field::kAttractor:
      return ReadAttractor(source.attractor(), within("attractor"));
    case v1::Field::kVortex:
      if (source.vortex().has_axis() &&
          read.Vector("field.vortex.axis", source.vortex().axis()) == Vec3()) {
        read.Fail("field.vortex.axis", Invalid("needs a direction"));
      }
      return ReadVortex(source.vortex(), within("vortex"));
    case v1::Field::kTurbulence:
      return ReadTurbulence(source.turbulence(), within("turbulence"));
    case v1::Field::KIND_NOT_SET:
      break;
  }
  read.Fail("field", Invalid("needs one of gravity, wind, drag, attractor, "
                             "vortex and turbulence"));
  return {};
}

}  // namespace

absl::Status CompileField(const v1::Node& source, CompileContext& context,
                          Node& node) {
  if (!source.has_field()) return absl::OkStatus();
  ValueReader read;
  NodeField field = ReadKind(source.field(), node.properties, read);
  if (node.shape) {
    if (node.shape->surface) {
      read.Fail("shape", Invalid("a field's region must be a sphere, box, "
                                 "capsule, cylinder or plane"));
    }
    field.fade = PropertyReader("field", node.properties, read)
                     .Number("fade", source.field().fade(), kNonNegative);
  } else if (source.field().fade() != 0) {
    read.Fail("field.fade", Invalid("needs a shape to fade from"));
  }
  read.Fail("copies",
            context.Reserve(node.copy_count(), kBytesPerField, "force fields"));
  field.affects.assign(source.field().affects().begin(),
                       source.field().affects().end());
  node.field = std::move(field);
  return read.status();
}

}  // namespace kinema::scene
