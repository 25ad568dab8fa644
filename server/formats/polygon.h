#ifndef KINEMA_SERVER_FORMATS_POLYGON_H_
#define KINEMA_SERVER_FORMATS_POLYGON_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/math.h"
#include "core/geometry/mesh.h"

namespace kinema::formats {

// Cuts polygons into triangles by clipping ears (Meisters, "Polygons Have
// Ears", 1975). That takes quadratic time or worse, so the effort over all the
// polygons of a file is limited.
class Triangulator {
 public:
  // `effort` is a number of tests of a corner against an ear.
  explicit Triangulator(size_t effort) : effort_(effort) {}

  // For n corners, at least 3, gives n - 2 triangles of indices into them that
  // keep the polygon's edges and winding, valid until the next call. A convex
  // polygon becomes a fan round its first corner.
  std::span<const Triangle> Cut(std::span<const Vec3> corners);

  // Whether the last polygon crossed itself or used up the effort, so that its
  // triangles may stray outside it.
  bool gave_up() const { return gave_up_; }

 private:
  struct Corner {
    std::array<double, 2> point = {};
    uint32_t previous = 0;
    uint32_t next = 0;
    bool clipped = false;
  };

  void Flatten(std::span<const Vec3> corners);
  // Twice the area, positive if it winds as the polygon does.
  double Area(uint32_t a, uint32_t b, uint32_t c) const;
  bool IsEar(uint32_t tip);

  size_t effort_;
  bool gave_up_ = false;
  std::vector<Corner> ring_;
  // The corners that are not convex: only they can lie within an ear.
  std::vector<uint32_t> dents_;
  std::vector<Triangle> triangles_;
};

// The way that a polygon faces, even if it is concave or not quite flat.
Vec3 UnitNormal(std::span<const Vec3> corners);

}  // namespace kinema::formats

#endif  // KINEMA_SERVER_FORMATS_POLYGON_H_
