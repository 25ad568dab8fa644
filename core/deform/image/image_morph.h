// Warps two images to meet half-way, and dissolves one into the other.

#ifndef KINEMA_CORE_DEFORM_IMAGE_IMAGE_MORPH_H_
#define KINEMA_CORE_DEFORM_IMAGE_IMAGE_MORPH_H_

#include <array>
#include <vector>

#include "core/deform/image/pixels.h"
#include "core/deform/stack.h"

namespace kinema::deform {

// Places are shares of an image's width and height, from its top left.
struct ImageMorph {
  // Where something is in the first image, and in the second.
  using Match = std::array<Slot<Vec2>, 2>;

  // The two have the same size.
  Pixels Between(const Pixels& start, const Inputs& inputs) const;

  Pixels target;
  Slot<float> amount;
  // The inner points of a grid, in rows; or else the two ends of each line.
  int columns = 0;
  std::vector<Match> points;
};

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_IMAGE_IMAGE_MORPH_H_
