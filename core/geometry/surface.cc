#include "core/geometry/surface.h"

#include <algorithm>
#include <utility>

#include "core/geometry/compound.h"

namespace kinema {
namespace {

// Twice the signed area of a, b and the point, seen from above. Swapping a and
// b negates it exactly, so neighbouring triangles agree on their shared edge.
double AreaFromAbove(Vec3 a, Vec3 b, Vec3 point) {
  return (double{a.z} - point.z) * (double{b.x} - point.x) -
         (double{a.x} - point.x) * (double{b.z} - point.z);
}

// A point right on an edge belongs to one side of it.
bool IsLeftOf(Vec3 a, Vec3 b, double area) {
  return area != 0 ? area > 0 : std::pair(a.x, a.z) < std::pair(b.x, b.z);
}

// 1 if a ray up from the point leaves through the triangle, -1 if it enters.
int UpwardCrossing(const std::array<Vec3, 3>& corners, Vec3 point) {
  int left = 0;
  double height = 0, total = 0;
  for (int i = 0; i < 3; ++i) {
    const Vec3 a = corners[(i + 1) % 3];
    const Vec3 b = corners[(i + 2) % 3];
    const double area = AreaFromAbove(a, b, point);
    left += IsLeftOf(a, b, area) ? 1 : 0;
    height += area * corners[i].y;
    total += area;
  }
  if (left % 3 != 0 || total == 0 || height / total <= point.y) return 0;
  return left == 3 ? 1 : -1;
}

}  // namespace

Surface::Surface(std::shared_ptr<const Mesh> mesh, SurfaceKind kind,
                 std::vector<ShapePart> parts)
    : mesh_(std::move(mesh)),
      kind_(kind),
      parts_(std::move(parts)),
      bounds_(BoundsOf(mesh_->positions)) {
  // Round parts stand a little proud of their triangles.
  for (const ShapePart& part : parts_) bounds_.Grow(BoundsOf(part));
  uint32_t first = 0;
  for (const uint32_t size : mesh_->curve_sizes) {
    for (uint32_t i = 1; i < size; ++i)
      segment_starts_.push_back(first + i - 1);
    first += size;
  }
}

Surface::Surface(std::shared_ptr<const Mesh> mesh, std::vector<Vec3> motions,
                 std::shared_ptr<const DistanceField> field)
    : Surface(std::move(mesh)) {
  field_ = std::move(field);
  motions_ = std::move(motions);
  for (const Vec3 motion : motions_)
    longest_motion_ = std::max(longest_motion_, Length(motion));
}

const BoundingTree& Surface::tree() const {
  std::call_once(tree_built_, [&] {
    std::vector<Bounds> boxes(element_count());
    for (size_t i = 0; i < boxes.size(); ++i) {
      boxes[i] =
          is_curve() ? BoundsOf(Segment(i)) : BoundsOf(mesh_->Corners(i));
    }
    tree_.Build(boxes);
  });
  return tree_;
}

bool Surface::Contains(Vec3 point) const {
  if (kind_ == SurfaceKind::kCompound) {
    return std::ranges::any_of(parts_, [&](const ShapePart& part) {
      const Vec3 own = part.placement.InversePoint(point);
      return part.shape.is_primitive()
                 ? ProximityToPrimitive(part.shape, own).distance < 0
                 : part.shape.surface->Contains(own);
    });
  }
  // From under a height field, the ray leaves once.
  int winding = 0;
  tree().ForEachOverlap(
      {point, {point.x, kInfinity, point.z}}, [&](uint32_t triangle) {
        winding += UpwardCrossing(mesh_->Corners(triangle), point);
      });
  return winding != 0;
}

}  // namespace kinema
