#include "core/deform/solid_state.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/geometry/nearest_element.h"

namespace kinema::deform {

bool Fits(const HeldSurface& held, const Mesh& rest) {
  const size_t count = held.positions.size();
  return std::ranges::all_of(held.positions, IsWithinReach) &&
         held.corners.size() % 3 == 0 &&
         std::ranges::all_of(held.corners,
                             [&](uint32_t corner) { return corner < count; }) &&
         (!held.corners.empty() || count == 0 ||
          count == rest.positions.size());
}

std::shared_ptr<const Mesh> MeshOf(const HeldSurface& held, const Mesh& rest) {
  Mesh mesh = {.positions = held.positions};
  for (size_t i = 0; i < held.corners.size(); i += 3)
    mesh.triangles.push_back(
        {held.corners[i], held.corners[i + 1], held.corners[i + 2]});
  if (held.corners.empty() && !held.positions.empty()) {
    mesh.triangles = rest.triangles;
    mesh.curve_sizes = rest.curve_sizes;
  }
  return std::make_shared<const Mesh>(std::move(mesh));
}

// Between meshes that differ, a vertex is taken to have come from the nearest
// point.
Points MotionsOf(const SolidState& state, const Mesh& rest) {
  const Points& now = state.now.positions;
  Points motions(state.before.positions.empty() ? 0 : now.size());
  if (state.now.corners.empty() && state.before.corners.empty()) {
    for (size_t i = 0; i < motions.size(); ++i)
      motions[i] = now[i] - state.before.positions[i];
    return motions;
  }
  const Surface before(MeshOf(state.before, rest));
  const Shape shape = {.kind = ShapeKind::kMesh, .surface = &before};
  const float reach = Length(before.bounds().size()) / 20;
  for (size_t i = 0; i < motions.size(); ++i) {
    const std::optional<uint32_t> element =
        NearestElement(shape, now[i], reach);
    if (!element) continue;
    const Proximity nearest = ProximityToElement(shape, *element, now[i]);
    motions[i] = nearest.normal * nearest.distance;
  }
  return motions;
}

}  // namespace kinema::deform
