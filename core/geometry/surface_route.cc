#include "core/geometry/surface_route.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/status.h"
#include "core/geometry/confined_routes.h"
#include "core/geometry/connected_mesh.h"
#include "core/geometry/geodesic.h"
#include "core/geometry/surface.h"
#include "core/geometry/tessellation.h"

namespace kinema {
namespace {

// These hold one curve to a few seconds and a few hundred megabytes.
constexpr int64_t kMostExactSteps = 1'500'000;
constexpr int64_t kMostSearchSteps = 4'000'000;
constexpr double kMostPointsTimesFaces = 1e8;
constexpr size_t kMostSegments = 200'000;

absl::Status TooLong() {
  return InField("points",
                 TooLarge("the route takes too long to find; use fewer points, "
                          "closer ones, or a coarser mesh"));
}

// Gathers segments, and leaves out those too short to have a direction.
class RouteBuilder {
 public:
  explicit RouteBuilder(double size) : shortest_(1e-6 * size) {}

  void Add(Vec3d from, Vec3d to, const SegmentNormals& normals) {
    if (route_.points.empty()) route_.points.push_back(from);
    end_ = to;
    if (Distance(route_.points.back(), to) <= shortest_) return;
    route_.points.push_back(to);
    route_.normals.push_back(normals);
  }

  bool full() const { return route_.normals.size() > kMostSegments; }

  absl::StatusOr<SurfaceRoute> Finish() {
    if (full()) return TooLong();
    if (route_.normals.empty()) {
      return InField("points", Invalid("all come to one place on the surface"));
    }
    route_.points.back() = end_;
    return std::move(route_);
  }

 private:
  double shortest_;
  Vec3d end_;
  SurfaceRoute route_;
};

// On a sphere, the shortest route and the cutting plane are a great circle.
void AddGreatCircle(double radius, Vec3 from, Vec3 to, RouteBuilder& route) {
  constexpr double kLongestArc = std::numbers::pi / 360;
  const Vec3d start = Normalized(Vec3d::From(from), {0, 1, 0});
  const Vec3d end = Normalized(Vec3d::From(to), {0, 1, 0});
  const Vec3d toward = NearestPerpendicular(start, end);
  const double angle = AngleBetween(start, end);
  const int arcs = static_cast<int>(angle / kLongestArc) + 1;
  Vec3d last = start;
  for (int i = 1; i <= arcs; ++i) {
    const double turn = angle * i / arcs;
    const Vec3d next =
        i < arcs ? start * std::cos(turn) + toward * std::sin(turn) : end;
    route.Add(last * radius, next * radius, {last, next});
    last = next;
  }
}

absl::StatusOr<SurfaceRoute> FindDirectRoute(const Shape& shape,
                                             std::span<const Vec3> points,
                                             size_t legs) {
  RouteBuilder route(shape.radius);
  for (size_t i = 0; i < legs && !route.full(); ++i) {
    const Vec3 from = points[i], to = points[(i + 1) % points.size()];
    if (shape.kind == ShapeKind::kSphere) {
      AddGreatCircle(shape.radius, from, to, route);
    } else {
      route.Add({from.x, 0, from.z}, {to.x, 0, to.z}, {{0, 1, 0}, {0, 1, 0}});
    }
  }
  return route.Finish();
}

int SidesFor(ShapeKind shape, RouteKind kind) {
  if (kind == RouteKind::kEdges) return 24;
  return shape == ShapeKind::kCylinder ? 256 : 96;
}

Vec3 NearestOnPrimitive(const Shape& shape, Vec3 point) {
  const auto [distance, normal] = ProximityToPrimitive(shape, point);
  return point - normal * distance;
}

// Finds the legs of one route on a mesh, or on a primitive's facets.
class MeshRouter {
 public:
  MeshRouter(const Shape& shape, RouteKind kind)
      : shape_(shape),
        kind_(kind),
        rounded_(shape.is_primitive() && shape.kind != ShapeKind::kBox &&
                 kind != RouteKind::kEdges),
        mesh_(shape.is_primitive()
                  ? ConnectedMesh(Tessellate(shape, SidesFor(shape.kind, kind)))
                  : ConnectedMesh(*shape.surface->mesh())),
        route_(Length(BoundsOf(shape).size())) {}

  absl::StatusOr<SurfaceRoute> Find(std::span<const Vec3> points, size_t legs) {
    if (mesh_.face_count() == 0) return InField("over", Invalid("has no area"));
    const int size = std::max(mesh_.face_count(), mesh_.vertex_count());
    if (static_cast<double>(points.size()) * size > kMostPointsTimesFaces) {
      return TooLong();
    }
    std::vector<End> ends;
    ends.reserve(points.size());
    for (const Vec3 point : points) ends.push_back(Locate(point));
    for (size_t i = 0; i < legs && !route_.full(); ++i) {
      const size_t next = (i + 1) % points.size();
      if (!mesh_.AreConnected(ends[i].on_mesh, ends[next].on_mesh)) {
        return InField(
            fmt::format("points[{}]", next),
            Invalid("lies on a piece of the surface that is not connected to "
                    "that of point {}",
                    i));
      }
      const std::vector<MeshPoint> leg =
          FindLeg(ends[i].on_mesh, ends[next].on_mesh);
      if (budget_ <= 0) return TooLong();
      if (leg.empty()) {
        return InField("route", Invalid("finds no way of that kind from point "
                                        "{} to point {}; put a point between "
                                        "them, or use another route",
                                        i, next));
      }
      AddLeg(leg, ends[i].exact, ends[next].exact);
    }
    KINEMA_ASSIGN_OR_RETURN(SurfaceRoute route, route_.Finish());
    route.approximate = exact_budget_ <= 0;
    return route;
  }

 private:
  struct End {
    MeshPoint on_mesh;
    Vec3d exact;
  };

  End Locate(Vec3 point) const {
    if (shape_.is_primitive()) point = NearestOnPrimitive(shape_, point);
    const MeshPoint on_mesh = mesh_.Nearest(Vec3d::From(point));
    return {on_mesh, rounded_ ? Vec3d::From(point) : on_mesh.position};
  }

  std::vector<MeshPoint> FindLeg(const MeshPoint& from, const MeshPoint& to) {
    switch (kind_) {
      case RouteKind::kEdges:
        return EdgeRoute(mesh_, from, to, !shape_.is_primitive(), budget_);
      case RouteKind::kCuttingPlane:
        return CuttingPlaneRoute(mesh_, from, to, budget_);
      default:
        break;
    }
    std::vector<MeshPoint> leg = ShortestRoute(mesh_, from, to, exact_budget_);
    if (exact_budget_ > 0) return leg;
    leg = NearlyShortestRoute(mesh_, from, to, budget_);
    Shorten(mesh_, leg, shortening_budget_);
    return leg;
  }

  void AddLeg(const std::vector<MeshPoint>& leg, Vec3d start, Vec3d end) {
    for (size_t i = 1; i < leg.size(); ++i) {
      const MeshPoint &a = leg[i - 1], &b = leg[i];
      MeshFeature both = a.on;
      both.insert(both.end(), b.on.begin(), b.on.end());
      const ConnectedMesh::Faces faces = mesh_.FacesHolding(both);
      Vec3d next = b.position;
      if (rounded_) {
        next = Vec3d::From(NearestOnPrimitive(shape_, next.Rounded()));
      }
      route_.Add(start, i + 1 < leg.size() ? next : end,
                 {NormalAt(faces, a.position), NormalAt(faces, b.position)});
    }
  }

  Vec3d NormalAt(std::span<const int> faces, Vec3d point) const {
    // These have no crease, so the point alone says which normal it is.
    if (shape_.kind == ShapeKind::kSphere ||
        shape_.kind == ShapeKind::kCapsule) {
      return Vec3d::From(ProximityToPrimitive(shape_, point.Rounded()).normal);
    }
    return mesh_.SmoothNormal(faces, point);
  }

  Shape shape_;
  RouteKind kind_;
  // Whether the route is moved from the facets out to the true surface.
  bool rounded_;
  ConnectedMesh mesh_;
  RouteBuilder route_;
  int64_t exact_budget_ = kMostExactSteps;
  int64_t shortening_budget_ = kMostExactSteps;
  int64_t budget_ = kMostSearchSteps;
};

}  // namespace

absl::StatusOr<SurfaceRoute> FindRoute(const Shape& shape,
                                       std::span<const Vec3> points,
                                       bool closed, RouteKind kind) {
  const size_t legs = closed ? points.size() : points.size() - 1;
  const bool edges = kind == RouteKind::kEdges;
  if (shape.kind == ShapeKind::kPlane && edges) {
    return InField("route", Invalid("a plane has no edges; use a grid"));
  }
  if (shape.kind == ShapeKind::kPlane ||
      (shape.kind == ShapeKind::kSphere && !edges && shape.radius > 0)) {
    return FindDirectRoute(shape, points, legs);
  }
  return MeshRouter(shape, kind).Find(points, legs);
}

}  // namespace kinema
