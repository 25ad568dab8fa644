#include "server/scene/camera_compiler.h"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "core/animation/camera.h"
#include "core/animation/light.h"
#include "core/animation/sightline.h"
#include "server/scene/property_reader.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

constexpr uint64_t kBytesPerCut = 256;
constexpr Range kFieldOfView = {.min = 0.01, .max = 179.99};
constexpr Range kCone = {.min = 0.01, .max = 90};

void AddSightline(const v1::Node& source, std::string_view field,
                  Slot<Vec3> center, Slot<Vec3> up, ValueReader& read,
                  Node& node) {
  if (source.has_rotation()) {
    read.Fail("rotation",
              Invalid("cannot go with {}, which turns the node", field));
  }
  if (node.Find<Sightline>() != nullptr) {
    read.Fail(field,
              Invalid("cannot go with camera.center, which turns the node"));
  }
  node.components.push_back(std::make_shared<Sightline>(center, up));
}

void ReadCamera(const v1::Node& owner, ValueReader& read, Node& node) {
  const v1::Camera& source = owner.camera();
  if (owner.has_copies()) {
    read.Fail("copies", Invalid("cannot go with a camera, which has one eye"));
  }
  PropertyReader add("camera", node.properties, read);
  auto camera = std::make_shared<Camera>();
  camera->field_of_view_degrees = add.Number(
      "field_of_view_degrees",
      source.has_field_of_view_degrees() ? source.field_of_view_degrees() : 45,
      kFieldOfView);
  camera->aspect = add.Number("aspect", source.aspect(), kNonNegative);
  camera->near =
      add.Number("near", source.has_near() ? source.near() : 0.05, kPositive);
  camera->far =
      add.Number("far", source.has_far() ? source.far() : 1000, kPositive);
  camera->priority = add.Number("priority", source.priority());
  node.components.push_back(std::move(camera));

  if (!source.has_center()) {
    if (source.has_up()) read.Fail("camera.up", Invalid("goes with center"));
    return;
  }
  v1::Vec3 up = source.up();
  if (!source.has_up()) up.set_y(1);
  if (read.Vector("camera.up", up) == Vec3()) {
    read.Fail("camera.up", Invalid("needs a direction"));
  }
  const Slot<Vec3> center = add.Vector("center", source.center());
  AddSightline(owner, "camera.center", center, add.Vector("up", up), read,
               node);
}

LightKind ToLightKind(v1::LightKind kind) {
  if (kind == v1::LIGHT_KIND_SPOT) return LightKind::kSpot;
  return kind == v1::LIGHT_KIND_DIRECTIONAL ? LightKind::kDirectional
                                            : LightKind::kPoint;
}

void ReadLight(const v1::Node& owner, ValueReader& read, Node& node) {
  const v1::Light& source = owner.light();
  PropertyReader add("light", node.properties, read);
  auto light = std::make_shared<Light>();
  light->kind = ToLightKind(source.kind());
  const Color color = source.has_color()
                          ? read.Srgb("light.color", source.color())
                          : Color{1, 1, 1};
  if (color.a != 1) {
    read.Fail("light.color", Invalid("has no opacity; use intensity"));
  }
  light->color = node.properties.Add("light.color", color, kZeroToOne);
  light->intensity =
      add.Number("intensity", source.has_intensity() ? source.intensity() : 1,
                 kNonNegative);
  light->shadows = add.Number(
      "shadows", !source.has_shadows() || source.shadows() ? 1 : 0, kZeroToOne);
  if (light->kind == LightKind::kSpot) {
    light->cone_degrees = add.Number(
        "cone_degrees", source.has_cone_degrees() ? source.cone_degrees() : 30,
        kCone);
    light->softness =
        add.Number("softness", source.has_softness() ? source.softness() : 0.2,
                   kZeroToOne);
  } else if (source.has_cone_degrees() || source.has_softness()) {
    read.Fail(source.has_softness() ? "light.softness" : "light.cone_degrees",
              Invalid("goes with kind: spot"));
  }
  node.components.push_back(light);

  if (!source.has_center()) return;
  if (light->kind == LightKind::kPoint) {
    read.Fail("light.center", Invalid("goes with kind: spot or directional; a "
                                      "point light shines every way"));
  }
  AddSightline(owner, "light.center", add.Vector("center", source.center()), {},
               read, node);
}

}  // namespace

absl::Status CompileCameraAndLight(const v1::Node& source,
                                   CompileContext& /*context*/, Node& node) {
  ValueReader read;
  if (source.has_camera()) ReadCamera(source, read, node);
  if (source.has_light()) ReadLight(source, read, node);
  return read.status();
}

absl::Status CompileCuts(const v1::Scene& scene, CompileContext& context,
                         Node& root) {
  if (scene.cuts().empty()) return absl::OkStatus();
  KINEMA_RETURN_IF_ERROR(InField(
      "cuts", context.Reserve(scene.cuts_size(), kBytesPerCut, "cuts")));
  ValueReader read;
  auto cuts = std::make_shared<Cuts>();
  for (const v1::Cut& cut : scene.cuts()) {
    const std::string path = Indexed("cuts", cuts->list.size());
    const std::string time = JoinPath(path, "time");
    std::string camera = JoinPath(path, "camera");
    read.Fail(time, kNonNegative.Check(cut.time()));
    if (!cuts->list.empty() && cut.time() <= cuts->list.back().time) {
      read.Fail(time, Invalid("must be later than the cut before, at {}",
                              cuts->list.back().time));
    }
    if (cut.camera().empty()) {
      read.Fail(camera, Invalid("needs the name of a camera"));
    }
    cuts->list.push_back(
        {cut.time(),
         root.Refer(Reference::Use::kNaming, std::move(camera), cut.camera())});
  }
  root.components.push_back(std::move(cuts));
  return read.status();
}

}  // namespace kinema::scene
