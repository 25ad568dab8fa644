// From cameras' pictures to points in space.

#ifndef KINEMA_CORE_FIGURE_CAPTURE_VIEWS_H_
#define KINEMA_CORE_FIGURE_CAPTURE_VIEWS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/base/isometry.h"
#include "core/base/random.h"

namespace kinema::figure {

// A pinhole that looks along its +Z. Pixels count from the top left corner, and
// have their centres at halves.
struct View {
  // Nothing if it is behind.
  std::optional<Vec2> Project(Vec3 point) const;
  // Of unit length.
  Vec3 RayThrough(Vec2 pixel) const;

  Isometry pose;
  int width = 0, height = 0;
  // In pixels.
  float focal_length = 0;
};

// The centres of the bright patches of a picture, each weighted by how far it
// is over `threshold`. It stops after `most`.
std::vector<Vec2> FindSpots(std::vector<uint16_t> pixels, int width,
                            uint16_t threshold, size_t most);

// What the view would film of bright balls. Each appears `noise` pixels off.
std::vector<uint16_t> Film(const View& view, std::span<const Vec3> markers,
                           float noise, Random& random);

// Points that explain the spots of one moment, in no order. Those that the most
// views agree on take their spots first.
std::vector<Vec3> Triangulate(std::span<const View> views,
                              std::span<const std::vector<Vec2>> spots);

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_CAPTURE_VIEWS_H_
