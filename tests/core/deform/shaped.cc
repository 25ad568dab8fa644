#include "tests/core/deform/shaped.h"

#include <algorithm>
#include <memory>

#include "core/geometry/nearest_element.h"
#include "core/geometry/surface.h"
#include "fmt/core.h"

namespace kinema::test {

absl::StatusOr<TestWorld> WorldOfOne(std::string_view fields,
                                     const TestWorld::Files& files) {
  return TestWorld::FromText(fmt::format("nodes: [{{name: a, {}}}]", fields),
                             files);
}

Mesh DrawnMesh(TestWorld& scene, std::string_view node) {
  Mesh all;
  for (const Drawable& drawable :
       scene.Look(node, {.vertices = true, .surfaces = true}).drawables) {
    const auto* curves = std::get_if<CurvesDrawable>(&drawable.kind);
    const auto [mesh, vertices] =
        curves != nullptr ? MeshDrawable{curves->mesh, curves->vertices}
                          : std::get<MeshDrawable>(drawable.kind);
    const auto first = static_cast<uint32_t>(all.positions.size());
    all.positions.insert(all.positions.end(), vertices.positions.begin(),
                         vertices.positions.end());
    all.normals.insert(all.normals.end(), vertices.normals.begin(),
                       vertices.normals.end());
    for (const auto [a, b, c] : mesh->triangles)
      all.triangles.push_back({first + a, first + b, first + c});
    all.curve_sizes = mesh->curve_sizes;
    all.uvs = mesh->uvs;
    all.uv_indices = mesh->uv_indices;
  }
  return all;
}

Mesh MeshWith(std::string_view fields, const TestWorld::Files& files) {
  TestWorld scene = Must(WorldOfOne(fields, files));
  return DrawnMesh(scene);
}

float WorstMiss(const Mesh& rest, const Mesh& moved,
                const std::function<Vec3(Vec3)>& truth) {
  if (rest.positions.size() != moved.positions.size() || rest.positions.empty())
    return kInfinity;
  float worst = 0;
  for (size_t i = 0; i < rest.positions.size(); ++i) {
    const float miss = Distance(truth(rest.positions[i]), moved.positions[i]);
    if (!(miss <= worst)) worst = miss;
  }
  return worst;
}

float SurfaceGap(const Mesh& a, const Mesh& b) {
  float worst = 0;
  for (const auto& [from, to] : {std::pair(&a, &b), {&b, &a}}) {
    const Surface surface(std::make_shared<const Mesh>(*to));
    const Shape shape = {
        .kind = surface.is_curve() ? ShapeKind::kCurve : ShapeKind::kMesh,
        .surface = &surface};
    for (const Vec3 point : from->positions) {
      const std::optional<uint32_t> nearest =
          NearestElement(shape, point, 0.25F);
      worst = std::max(
          worst, nearest ? ProximityToElement(shape, *nearest, point).distance
                         : kInfinity);
    }
  }
  return worst;
}

std::string ListOf(const std::vector<Vec3>& points) {
  std::string text;
  for (const Vec3 point : points)
    text += (text.empty() ? "" : ", ") + AsSceneText(point);
  return "[" + text + "]";
}

std::string TorusObj() {
  constexpr int kRing = 24, kTube = 12;
  std::string text;
  for (int i = 0; i < kRing * kTube; ++i) {
    const int ring = i / kTube, tube = i % kTube;
    const float around = 2 * kPi * static_cast<float>(ring) / kRing,
                within = 2 * kPi * static_cast<float>(tube) / kTube;
    const float radius = 0.5F + 0.2F * std::cos(within);
    text += fmt::format("v {} {} {}\n", radius * std::cos(around),
                        0.2F * std::sin(within), radius * std::sin(around));
  }
  const auto at = [](int ring, int tube) {
    return ring % kRing * kTube + tube % kTube + 1;
  };
  for (int i = 0; i < kRing * kTube; ++i) {
    const int ring = i / kTube, tube = i % kTube;
    text += fmt::format("f {} {} {} {}\n", at(ring, tube), at(ring, tube + 1),
                        at(ring + 1, tube + 1), at(ring + 1, tube));
  }
  return text;
}

}  // namespace kinema::test
