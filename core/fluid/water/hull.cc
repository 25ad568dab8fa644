#include "core/fluid/water/hull.h"

#include <algorithm>
#include <optional>

#include "core/geometry/convex_hull.h"
#include "core/geometry/grid_layout.h"
#include "core/geometry/mass.h"
#include "core/geometry/nearest_element.h"

namespace kinema::fluid {

Hull::Hull(const Shape& source) : shape(source) {
  constexpr int kCells = 5, kSamples = 3, kSide = kCells * kSamples;
  const Bounds box = BoundsOf(shape);
  if (!IsFinite(box.size())) return;
  const Surface* surface = shape.surface;
  const bool open = surface != nullptr && !surface->is_curve() &&
                    surface->kind() == SurfaceKind::kMesh &&
                    !surface->Derived<Closure>().is_closed;
  std::optional<ConvexHull> boat;
  if (open) {
    absl::StatusOr<ConvexHull> made = MakeHull(surface->mesh()->positions);
    if (!made.ok()) return;
    boat = *std::move(made);
  }
  const auto holds = [&](Vec3 point) {
    if (boat) {
      return std::ranges::all_of(
          boat->faces, [&](const ConvexHull::Face& face) {
            return Dot(face.normal, point) <= face.offset;
          });
    }
    if (surface == nullptr)
      return ProximityToPrimitive(shape, point).distance <= 0;
    return surface->is_curve() ? NearestElement(shape, point, 0).has_value()
                               : surface->Contains(point);
  };

  cell_size = box.size() / kCells;
  cells.resize(size_t{kCells} * kCells * kCells);
  float count = 0;
  for (int i = 0; i < kSide * kSide * kSide; ++i) {
    const int x = i % kSide, y = i / kSide % kSide, z = i / kSide / kSide;
    const Vec3 point =
        box.min + GridLayout::CenterOf({x, y, z}) * box.size() / kSide;
    if (!holds(point)) continue;
    Cell& cell =
        cells[(z / kSamples * kCells + y / kSamples) * kCells + x / kSamples];
    cell.center += point;
    ++cell.volume;
    ++count;
  }
  std::erase_if(cells, [](const Cell& cell) { return cell.volume == 0; });
  const float volume = boat ? EnclosedVolume(MeshOf(*boat))
                            : MassOf(shape, {1, 1, 1}, false).mass;
  if (!(volume > 0)) cells.clear();
  for (Cell& cell : cells)
    cell = {cell.center / cell.volume, cell.volume * volume / count};
}

}  // namespace kinema::fluid
