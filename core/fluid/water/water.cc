#include "core/fluid/water/water.h"

#include <algorithm>
#include <cmath>

#include "core/base/status.h"
#include "core/geometry/iso_surface.h"

namespace kinema::fluid {

Plan::Spot Plan::SpotOf(Vec2 point) const {
  const auto split = [](float at, float extent, int count, float& share) {
    const auto spans = static_cast<float>(count - 1);
    at = std::fmin(std::fmax((at / extent + 0.5F) * spans, 0.0F), spans);
    const int low = std::min(static_cast<int>(at), count - 2);
    share = at - static_cast<float>(low);
    return static_cast<size_t>(low);
  };
  Spot spot = {.row = static_cast<size_t>(columns)};
  spot.first = split(point.x, size.x, columns, spot.share.x) +
               split(point.y, size.y, rows, spot.share.y) * spot.row;
  return spot;
}

absl::Status Water::CheckReferences(const Model& model, int node) const {
  for (const int reference : bed) {
    const Node& ground = model.node(model.place(node, reference).node);
    if (ground.collider) continue;
    return InField(model.node(node).references[reference].field,
                   Invalid("{} has no `collider`", Quoted(ground.name)));
  }
  return absl::OkStatus();
}

ColorBytes Water::Tint(Color deep, float shallowness, float foam) {
  const Color pale = {Lerp(deep.r, 0.35F, 0.6F), Lerp(deep.g, 0.85F, 0.6F),
                      Lerp(deep.b, 0.85F, 0.6F), deep.a * 0.55F};
  const auto share = [](float x) {
    return std::fmin(std::fmax(x, 0.0F), 1.0F);
  };
  return ToBytes(
      Lerp(Lerp(deep, pale, share(shallowness)), {1, 1, 1, 1}, share(foam)));
}

void Water::Draw(const NodeView& view, const Material& material,
                 std::span<Vec3> positions, std::span<const ColorBytes> colors,
                 Arena& arena, NodeFrame& frame) const {
  const Affine pose = IsometryOf(view.state.world).Scaled();
  for (Vec3& position : positions) position = pose.Point(position);
  const auto normals = arena.Allocate<Vec3>(positions.size());
  FindVertexNormals(mesh->triangles, positions, normals);
  frame.drawables.push_back(
      {MeshDrawable{mesh, {positions, normals, colors}}, material});
}

}  // namespace kinema::fluid
