#include "server/scene/collider_compiler.h"

#include <string>
#include <string_view>
#include <utility>

#include "server/scene/property_reader.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

// The field that makes the node solid, or nothing.
std::string_view SolidField(const v1::Node& source) {
  if (source.has_rigid()) return "rigid";
  if (source.has_articulation()) return "articulation";
  if (source.has_ragdoll()) return "ragdoll";
  return source.has_collider() ? "collider" : "";
}

void ReadLayers(const v1::Collider& source, ValueReader& read,
                NodeCollider& collider) {
  constexpr size_t kLongestName = 256;
  constexpr int kMostIgnored = 64;
  const auto check = [&](const std::string& field, const std::string& name) {
    if (name.empty() || name.size() > kLongestName) {
      read.Fail(field,
                Invalid("a layer's name has from 1 to {} bytes", kLongestName));
    }
    return name;
  };
  if (!source.layer().empty())
    collider.layer = check("collider.layer", source.layer());
  if (source.ignores_size() > kMostIgnored) {
    return read.Fail("collider.ignores",
                     Invalid("takes at most {} layers", kMostIgnored));
  }
  for (const std::string& name : source.ignores()) {
    collider.ignores.push_back(
        check(Indexed("collider.ignores", collider.ignores.size()), name));
  }
}

bool HasInside(const Node& node) {
  if (!node.shape) return false;
  const NodeShape& shape = *node.shape;
  if (shape.kind == ShapeKind::kPlane || shape.kind == ShapeKind::kCurve)
    return false;
  return !shape.surface || shape.surface->kind() == SurfaceKind::kMesh ||
         shape.surface->kind() == SurfaceKind::kHull;
}

}  // namespace

absl::Status CompileCollider(const v1::Node& source,
                             CompileContext& /*context*/, Node& node) {
  const std::string_view field = SolidField(source);
  if (field.empty()) return absl::OkStatus();
  if (!node.shape && !source.has_model() && !source.has_skeleton()) {
    const bool jointed = source.has_articulation() || source.has_ragdoll();
    return InField(field, Invalid("needs a {} or a model",
                                  jointed ? "skeleton" : "shape"));
  }
  const v1::Collider& given = source.collider();
  ValueReader read;
  PropertyReader add("collider", node.properties, read);
  const double friction = given.has_friction() ? given.friction() : 0.5;
  NodeCollider collider = {
      .friction = add.Number("friction", friction, kNonNegative),
      .restitution = add.Number("restitution", given.restitution(), kZeroToOne),
      .hollow = given.hollow(),
      .static_friction =
          add.Number("static_friction", given.static_friction(), kNonNegative),
      .rolling_resistance = add.Number(
          "rolling_resistance", given.rolling_resistance(), kNonNegative),
      .sensor = given.sensor()};
  if (given.has_static_friction() && given.static_friction() < friction) {
    read.Fail("collider.static_friction",
              Invalid("must be at least the friction, {:g}, not {:g}", friction,
                      given.static_friction()));
  }
  if (given.hollow() && !HasInside(node)) {
    read.Fail("collider.hollow", Invalid("needs a shape that has an inside"));
  }
  if (given.has_penalty()) {
    const v1::Penalty& penalty = given.penalty();
    collider.stiffness = add.Number(
        "penalty.stiffness",
        penalty.has_stiffness() ? penalty.stiffness() : 1e5, kPositive);
    collider.damping =
        add.Number("penalty.damping", penalty.damping(), kNonNegative);
  }
  ReadLayers(given, read, collider);
  node.collider = std::move(collider);
  return read.status();
}

}  // namespace kinema::scene
