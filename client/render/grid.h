#ifndef KINEMA_CLIENT_RENDER_GRID_H_
#define KINEMA_CLIENT_RENDER_GRID_H_

#include <array>
#include <cstddef>

#include "client/render/ray.h"

namespace kinema::render {

// Cells numbered along X first. Places are in cells, from the box's low corner.
struct Grid {
  // The eight cells round a place.
  struct Stencil {
    template <typename T>
    T Of(const T* values) const {
      const T* low = values + first;
      const auto along_x = [&](size_t row) {
        return glm::mix(low[row], low[row + strides[0]], share.x);
      };
      const auto along_y = [&](size_t layer) {
        return glm::mix(along_x(layer), along_x(layer + strides[1]), share.y);
      };
      return glm::mix(along_y(0), along_y(strides[2]), share.z);
    }

    size_t first = 0;
    std::array<size_t, 3> strides = {};
    Vec3 share;
  };

  static Grid Of(const v1::VolumeDrawable& volume);
  // From the space of the volume's node to that of its cells.
  static Matrix ToCells(const v1::VolumeDrawable& volume);

  size_t size() const {
    return static_cast<size_t>(cells.x) * cells.y * cells.z;
  }
  size_t IndexOf(glm::ivec3 cell) const {
    return cell.x + static_cast<size_t>(cells.x) *
                        (cell.y + static_cast<size_t>(cells.y) * cell.z);
  }
  glm::ivec3 CellAt(size_t index) const {
    return {index % cells.x, index / cells.x % cells.y,
            index / cells.x / cells.y};
  }
  size_t Nearest(Vec3 place) const {
    return IndexOf(clamp(glm::ivec3(place), glm::ivec3(0), cells - 1));
  }

  Stencil Around(Vec3 place) const {
    place = clamp(place - 0.5F, Vec3(0), Vec3(cells - 1));
    const glm::ivec3 low = clamp(glm::ivec3(place), glm::ivec3(0), cells - 1);
    const glm::ivec3 step = min(cells - 1 - low, 1);
    return {IndexOf(low),
            {IndexOf({step.x, 0, 0}), IndexOf({0, step.y, 0}),
             IndexOf({0, 0, step.z})},
            place - Vec3(low)};
  }

  glm::ivec3 cells = glm::ivec3(1);
};

// A solid that is given by its distances, in the space of its node.
class DistanceSolid {
 public:
  explicit DistanceSolid(const v1::VolumeDrawable& volume);

  Vec3 size() const { return size_; }
  // How far along the ray its surface is first met, or kFar.
  float Trace(const Ray& ray) const;
  Vec3 NormalAt(Vec3 point) const;

 private:
  Grid grid_;
  Vec3 size_;
  Matrix to_cells_;
  const float* distances_;
};

}  // namespace kinema::render

#endif  // KINEMA_CLIENT_RENDER_GRID_H_
