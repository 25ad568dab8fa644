// Routes over a shape's surface.

#ifndef KINEMA_CORE_GEOMETRY_SURFACE_ROUTE_H_
#define KINEMA_CORE_GEOMETRY_SURFACE_ROUTE_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "core/geometry/shape.h"
#include "core/geometry/vec3d.h"

namespace kinema {

enum class RouteKind : uint8_t { kShortest, kEdges, kCuttingPlane };

// The surface's normals at the two ends of one straight piece of a route.
struct SegmentNormals {
  Vec3d start, end;
};

struct SurfaceRoute {
  // At least two. A closed route ends where it began.
  std::vector<Vec3d> points;
  // One fewer than the points.
  std::vector<SegmentNormals> normals;
  // Whether the mesh was too fine for an exact search.
  bool approximate = false;
};

// The route through the places on `shape` that are nearest to at least two
// `points`. An error names the field `points`, `over` or `route`.
absl::StatusOr<SurfaceRoute> FindRoute(const Shape& shape,
                                       std::span<const Vec3> points,
                                       bool closed, RouteKind kind);

}  // namespace kinema

#endif  // KINEMA_CORE_GEOMETRY_SURFACE_ROUTE_H_
