#include "server/scene/rigid_compiler.h"

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/rigid/body_settings.h"
#include "core/rigid/contact_state.h"
#include "core/rigid/rigid_body.h"
#include "server/scene/property_reader.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

// With the pairs and contacts that it has in a dense pile.
constexpr uint64_t kBytesPerBody = 4096;

absl::Status CheckCanBeRigid(const v1::Node& source, const Node& node) {
  if (source.has_articulation() || source.has_ragdoll()) {
    return InField("rigid", Invalid("cannot go with {}",
                                    source.has_ragdoll() ? "a ragdoll"
                                                         : "an articulation"));
  }
  if (source.has_squash_and_stretch()) {
    return InField("squash_and_stretch",
                   Invalid("would change a rigid body's solid; put it on a "
                           "child node that is only drawn"));
  }
  const bool endless =
      node.shape && (node.shape->kind == ShapeKind::kPlane ||
                     (node.shape->surface && node.shape->surface->kind() ==
                                                 SurfaceKind::kHeightField));
  if (endless)
    return InField("rigid", Invalid("a plane or a height field has no mass; "
                                    "give it a `collider` alone"));
  return absl::OkStatus();
}

void ReadMass(const v1::Rigid& rigid, ValueReader& read, PropertyReader& add,
              RigidBody& body) {
  if (rigid.has_mass() && rigid.has_density())
    read.Fail("rigid.density", Invalid("cannot go with `mass`"));
  if (rigid.has_mass()) {
    body.mass = add.Number("mass", rigid.mass(), kPositive);
  } else {
    body.density = add.Number(
        "density", rigid.has_density() ? rigid.density() : 1000, kPositive);
  }
  if (rigid.has_center_of_mass())
    body.center_of_mass = add.Vector("center_of_mass", rigid.center_of_mass());
  if (!rigid.has_inertia()) return;
  const v1::Inertia& given = rigid.inertia();
  const auto part = [&](const char* name, double value) {
    read.Number(JoinPath("rigid.inertia", name), value, {-1e18, 1e18});
    return value;
  };
  const InertiaTensor tensor = {part("xx", given.xx()), part("yy", given.yy()),
                                part("zz", given.zz()), part("xy", given.xy()),
                                part("xz", given.xz()), part("yz", given.yz())};
  if (!read.status().ok()) return;
  const absl::StatusOr<MassProperties> inertia = MassFromTensor(1, {}, tensor);
  read.Fail("rigid.inertia", inertia.status());
  if (inertia.ok()) body.inertia = *inertia;
}

// What places a node from outside holds only while it is kinematic.
void WarnOfIdleAnimation(const v1::Node& source, CompileContext& context) {
  bool switched = source.rigid().kinematic();
  std::string placing = source.has_follow() ? "follow" : "";
  for (int i = 0; i < source.tracks_size(); ++i) {
    const std::string& property = source.tracks(i).property();
    switched = switched || property == "rigid.kinematic";
    if (property.starts_with("position") || property.starts_with("rotation"))
      placing = Indexed("tracks", i);
    if (property.starts_with("rigid.velocity") ||
        property.starts_with("rigid.angular_velocity")) {
      context.Warn(Indexed("tracks", i),
                   "sets only the speed at the start; track `rigid.force`, or "
                   "use a joint's motor");
    }
  }
  if (source.constraints_size() > 0) placing = "constraints";
  if (!placing.empty() && !switched) {
    context.Warn(
        placing,
        "sets only where the body starts, unless `rigid.kinematic` is true");
  }
}

}  // namespace

absl::Status CompileRigid(const v1::Node& source, CompileContext& context,
                          Node& node) {
  if (!source.has_rigid()) return absl::OkStatus();
  KINEMA_RETURN_IF_ERROR(CheckCanBeRigid(source, node));
  KINEMA_RETURN_IF_ERROR(InField(
      "rigid",
      context.Reserve(node.copy_count(), kBytesPerBody, "rigid bodies")));
  WarnOfIdleAnimation(source, context);
  const v1::Rigid& rigid = source.rigid();
  ValueReader read;
  PropertyReader add("rigid", node.properties, read);
  auto body = std::make_shared<RigidBody>();
  ReadMass(rigid, read, add, *body);
  body->velocity = add.Vector("velocity", rigid.velocity());
  body->angular_velocity =
      add.Vector("angular_velocity", rigid.angular_velocity());
  body->kinematic = add.Flag("kinematic", rigid.kinematic());
  if (node.copies) {
    const auto add_to_copies = [&](const char* name, const v1::Vec3& value) {
      const std::vector<Vec3> values(node.copy_count(),
                                     read.Vector(name, value));
      return node.properties.AddToEach<Vec3>(Owner::kCopy, name, values);
    };
    body->copy_velocity = add_to_copies("rigid.velocity", rigid.velocity());
    body->copy_angular_velocity =
        add_to_copies("rigid.angular_velocity", rigid.angular_velocity());
  }

  auto settings = std::make_shared<BodySettings>();
  settings->force = add.Vector("force", rigid.force());
  settings->torque = add.Vector("torque", rigid.torque());
  settings->drag = add.Number("drag", rigid.drag(), kNonNegative);
  settings->angular_drag =
      add.Number("angular_drag", rigid.angular_drag(), kNonNegative);
  settings->gravity_scale = add.Number(
      "gravity_scale", rigid.has_gravity_scale() ? rigid.gravity_scale() : 1);
  settings->can_sleep =
      add.Flag("can_sleep", !rigid.has_can_sleep() || rigid.can_sleep());
  settings->continuous =
      add.Flag("continuous", !rigid.has_continuous() || rigid.continuous());

  node.bodies = {.owner = node.copies ? Owner::kCopy : Owner::kNode};
  node.components.push_back(std::move(body));
  node.components.push_back(std::move(settings));
  return read.status();
}

absl::Status CompileRigidSolver(const v1::Scene& scene, const Limits& limits,
                                Node& root) {
  ValueReader read;
  auto settings = std::make_shared<RigidSolverSettings>();
  settings->most_contact_bytes = limits.world_bytes;
  if (scene.rigid_solver().has_substeps()) {
    settings->substeps = static_cast<int>(read.Number(
        "rigid_solver.substeps", scene.rigid_solver().substeps(), {1, 256}));
  }
  root.components.push_back(std::move(settings));
  return read.status();
}

}  // namespace kinema::scene
