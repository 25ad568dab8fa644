#include "server/scene/curve_compiler.h"

#include <span>
#include <utility>

#include "core/geometry/surface_route.h"

namespace kinema::scene {
namespace {

// A Bézier curve lists two handles after each point that it passes through.
constexpr size_t kBezierStride = 3;

Numbers ToNumbers(Vec3 point) { return {point.x, point.y, point.z}; }

RouteKind ToRouteKind(v1::SurfaceRoute route) {
  if (route == v1::SURFACE_ROUTE_EDGES) return RouteKind::kEdges;
  return route == v1::SURFACE_ROUTE_CUTTING_PLANE ? RouteKind::kCuttingPlane
                                                  : RouteKind::kShortest;
}

absl::StatusOr<std::shared_ptr<const Path>> CompileRoute(
    const v1::Curve& curve, std::span<const Vec3> points, const Shape& over,
    CompileContext& context) {
  for (const auto& [field, given] :
       {std::pair("interpolation",
                  curve.interpolation() != v1::INTERPOLATION_UNSPECIFIED),
        {"tension", curve.tension() != 0},
        {"tangents", !curve.tangents().empty()},
        {"corners", !curve.corners().empty()}}) {
    if (given) return InField(field, Invalid("cannot go with `over`"));
  }
  KINEMA_ASSIGN_OR_RETURN(
      SurfaceRoute route,
      FindRoute(over, points, curve.closed(), ToRouteKind(curve.route())));
  KINEMA_RETURN_IF_ERROR(InField(
      "points", context.Reserve(static_cast<double>(route.normals.size()),
                                Path::kBytesPerStraightSpan, "segments")));
  if (route.approximate) {
    context.Warn("shape.curve.route",
                 "the mesh is too fine for an exact search, so the route may "
                 "be a little longer than the shortest");
  }
  return std::make_shared<const Path>(std::move(route), curve.closed());
}

absl::Status CheckSpline(const v1::Curve& curve, Interpolation interpolation) {
  ValueReader read;
  const int count = curve.points_size();
  if (curve.route() != v1::SURFACE_ROUTE_UNSPECIFIED) {
    read.Fail("route", Invalid("needs a shape in `over`"));
  }
  if (interpolation == Interpolation::kStep) {
    read.Fail("interpolation", Invalid("cannot be step for a curve in space"));
  }
  read.Number("tension", curve.tension());
  if (curve.tension() != 0 && interpolation != Interpolation::kCardinal) {
    read.Fail("tension", Invalid("goes with cardinal interpolation"));
  }
  if (interpolation != Interpolation::kCubic && !curve.tangents().empty()) {
    read.Fail("tangents", Invalid("go with cubic interpolation"));
  }
  if (interpolation == Interpolation::kCubic &&
      curve.tangents_size() != count) {
    read.Fail("tangents", Invalid("needs one for each of the {} points, and "
                                  "has {}",
                                  count, curve.tangents_size()));
  }
  if (interpolation == Interpolation::kBezier &&
      count % kBezierStride != (curve.closed() ? 0 : 1)) {
    read.Fail("points",
              Invalid("needs a point and two handles for each Bézier span{}, "
                      "and has {} in all",
                      curve.closed() ? "" : " and a point to end on", count));
  }
  if (interpolation == Interpolation::kLagrange &&
      count > kMostLagrangePoints) {
    read.Fail("points", Invalid("may be at most {} for Lagrange interpolation",
                                kMostLagrangePoints));
  }
  return read.status();
}

std::vector<SplinePoint> MakeSplinePoints(std::span<const Vec3> points,
                                          std::span<const Vec3> tangents,
                                          size_t stride, bool closed) {
  const size_t spans = (closed ? points.size() : points.size() - 1) / stride;
  std::vector<SplinePoint> made(spans + 1);
  for (size_t i = 0; i <= spans; ++i) {
    const size_t index = i * stride % points.size();
    SplinePoint& point = made[i];
    point = {static_cast<double>(i), ToNumbers(points[index])};
    if (!tangents.empty()) {
      point.in_tangent = point.out_tangent = ToNumbers(tangents[index]);
    }
    if (stride == 1) continue;
    if (i > 0) point.in_handle = ToNumbers(points[i * stride - 1]);
    if (i < spans) point.out_handle = ToNumbers(points[index + 1]);
  }
  return made;
}

absl::Status MarkCorners(const v1::Curve& curve, size_t stride,
                         std::span<SplinePoint> points) {
  for (int i = 0; i < curve.corners_size(); ++i) {
    const uint32_t index = curve.corners(i);
    if (std::cmp_greater_equal(index, curve.points_size())) {
      return InField(Indexed("corners", i),
                     Invalid("there is no point {}; the curve has {}", index,
                             curve.points_size()));
    }
    if (index % stride != 0) {
      return InField(Indexed("corners", i),
                     Invalid("point {} is a Bézier handle", index));
    }
    const size_t at = index / stride;
    points[at].corner = true;
    if (curve.tangents().empty()) continue;
    // A point has one tangent, so at a corner it arrives along the chord.
    const size_t arrival = at == 0 && curve.closed() ? points.size() - 1 : at;
    for (int axis = 0; axis < 3 && arrival > 0; ++axis) {
      points[arrival].in_tangent[axis] =
          points[arrival].value[axis] - points[arrival - 1].value[axis];
    }
  }
  if (curve.closed()) points.back().corner = points.front().corner;
  return absl::OkStatus();
}

}  // namespace

std::vector<Vec3> ReadPoints(
    std::string_view field,
    const google::protobuf::RepeatedPtrField<v1::Vec3>& source,
    ValueReader& read) {
  std::vector<Vec3> points;
  for (const v1::Vec3& point : source) {
    ValueReader one;
    points.push_back(one.Vector("", point));
    if (!one.status().ok()) {
      read.Fail(Indexed(field, points.size() - 1), one.status());
    }
  }
  return points;
}

absl::StatusOr<std::shared_ptr<const Path>> CompilePath(
    const v1::Curve& curve, const Shape* over, CompileContext& context) {
  ValueReader read;
  const std::vector<Vec3> points = ReadPoints("points", curve.points(), read);
  const std::vector<Vec3> tangents =
      ReadPoints("tangents", curve.tangents(), read);
  if (points.size() < 2) read.Fail("points", Invalid("needs at least two"));
  KINEMA_RETURN_IF_ERROR(read.status());
  if (over != nullptr) return CompileRoute(curve, points, *over, context);

  const Interpolation interpolation = ToInterpolation(curve.interpolation());
  KINEMA_RETURN_IF_ERROR(CheckSpline(curve, interpolation));
  const size_t stride =
      interpolation == Interpolation::kBezier ? kBezierStride : 1;
  const size_t most_spans = points.size() / stride;
  KINEMA_RETURN_IF_ERROR(
      InField("points", context.Reserve(static_cast<double>(most_spans),
                                        interpolation == Interpolation::kLinear
                                            ? Path::kBytesPerStraightSpan
                                            : Path::kBytesPerCurvedSpan,
                                        "points")));
  std::vector<SplinePoint> through =
      MakeSplinePoints(points, tangents, stride, curve.closed());
  KINEMA_RETURN_IF_ERROR(MarkCorners(curve, stride, through));
  return std::make_shared<const Path>(
      through, SplineOptions{interpolation, curve.closed(), curve.tension()});
}

}  // namespace kinema::scene
