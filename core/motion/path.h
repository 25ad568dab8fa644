// A curve in space, by distance along it.

#ifndef KINEMA_CORE_MOTION_PATH_H_
#define KINEMA_CORE_MOTION_PATH_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/geometry/surface_route.h"
#include "core/geometry/vec3d.h"
#include "core/motion/arc_length.h"
#include "core/motion/spline.h"

namespace kinema {

struct PathPoint {
  double distance = 0;
  Vec3d position;
  Vec3d tangent = {0, 0, 1};
  // The tangent's change per metre, which points to the centre of curvature.
  Vec3d curvature;
  // A unit normal that rolls as little as it can, and on a closed curve comes
  // back as it began.
  Vec3d steady = {0, 1, 0};
};

class Path {
 public:
  // A point that is worked out in advance. Neighbours in a span are a few
  // degrees of turning apart, and both sides of a knot have one.
  struct Station {
    PathPoint point;
    ArcLength::Place place;
    // Whether it is close to a knot at which the curvature jumps.
    bool rough = false;
  };

  struct Located {
    PathPoint point;
    // It lies between this station and the next, which share a span.
    size_t station = 0;
  };

  // Bounds on the memory of a span, with the line that Trace makes of it.
  static constexpr uint64_t kBytesPerStraightSpan = 1024;
  static constexpr uint64_t kBytesPerCurvedSpan = 96 * 1024;

  // `points` are at least two, of three numbers. A closed curve's last one
  // repeats its first.
  Path(std::span<const SplinePoint> points, const SplineOptions& options);
  Path(SurfaceRoute route, bool closed);

  double length() const { return arc_length_.length(); }
  bool closed() const { return closed_; }
  bool has_surface() const { return !normals_.empty(); }
  // Its turning per metre, without that of its corners.
  double mean_curvature() const { return mean_curvature_; }
  // None if the curve has no length.
  std::span<const Station> stations() const { return stations_; }

  // The curve must have a length, within which `distance` is held.
  Located At(double distance) const;
  // The curve must have a surface.
  Vec3d SurfaceNormal(const Located& where) const;

  // At least two points that draw it. A closed one ends where it began.
  std::vector<Vec3> Trace() const;

 private:
  // Without its steady normal.
  PathPoint Measure(ArcLength::Place place, double distance) const;
  Station MakeStation(ArcLength::Place place) const;
  // Adds `end`, after as many stations as the turning up to it calls for.
  void AddStations(const Station& end, int halvings_left, size_t most);
  void MarkRoughStations();
  void CarrySteadyNormal();

  std::shared_ptr<const Spline> spline_;
  ArcLength arc_length_;
  bool closed_;
  std::vector<Station> stations_;
  // For each span, if the curve runs over a surface.
  std::vector<SegmentNormals> normals_;
  double mean_curvature_ = 0;
  // The roll per metre that closes the steady normal on a loop.
  double twist_ = 0;
};

// The angle about the tangent from a point's steady normal to `direction`.
double RollOf(const PathPoint& point, Vec3d direction);
// The steady normal, turned about the tangent.
Vec3d Rolled(const PathPoint& point, double roll);

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_PATH_H_
