// A world of fluids, and what tests measure of it.

#ifndef KINEMA_TESTS_CORE_FLUID_FLUID_SCENE_H_
#define KINEMA_TESTS_CORE_FLUID_FLUID_SCENE_H_

#include <algorithm>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/geometry/grid_layout.h"
#include "tests/core/soft/soft_scene.h"

namespace kinema::test {

// The node `tank`, standing on the origin, with `water` in it to a depth.
inline std::string Tank(Vec3 size, float depth, std::string_view liquid,
                        float friction = 0.5F) {
  return Filled(R"(
nodes:
- {name: tank, position: [0, $0, 0], shape: {box: {size: $1}}, collider: {hollow: true, friction: $5}}
- {name: water, position: [0, $2, 0], shape: {box: {size: $3}}, liquid: {$4}}
)",
                size.y / 2, size, depth / 2, Vec3{size.x, depth, size.z},
                liquid, friction);
}

// A copy of a volume.
struct Cells {
  size_t IndexOf(Cell cell) const {
    return (static_cast<size_t>(cell[2]) * resolution[1] + cell[1]) *
               resolution[0] +
           cell[0];
  }
  // In the node's space.
  Vec3 CenterOf(size_t i) const {
    const auto number = static_cast<int>(i);
    const Vec3 at = GridLayout::CenterOf(
        {number % resolution[0], number / resolution[0] % resolution[1],
         number / resolution[0] / resolution[1]});
    return at * (size.x / static_cast<float>(resolution[0])) - size / 2;
  }
  // The sum of the density in the cells whose centres `holds` accepts.
  template <typename Holds>
  double Within(const Holds& holds) const {
    double sum = 0;
    for (size_t i = 0; i < density.size(); ++i)
      sum += holds(CenterOf(i)) ? density[i] : 0;
    return sum;
  }
  double Total() const {
    return Within([](Vec3) { return true; });
  }
  Vec3 Centroid() const {
    const auto total = static_cast<float>(Total());
    Vec3 sum;
    for (size_t i = 0; i < density.size(); ++i)
      sum += CenterOf(i) * (density[i] / total);
    return sum;
  }

  Cell resolution;
  Vec3 size;
  std::vector<float> density, heat;
  std::vector<Vec3> velocities;
};

class FluidScene : public SoftScene {
 public:
  using SoftScene::SoftScene;

  Cells CellsOf(std::string_view node) {
    const auto volume = std::get<VolumeDrawable>(
        Look(node, {.vertices = true}).drawables.at(0).kind);
    return {volume.resolution,
            volume.size,
            {volume.density.begin(), volume.density.end()},
            {volume.heat.begin(), volume.heat.end()},
            {volume.velocities.begin(), volume.velocities.end()}};
  }

  double RmsSpeed(std::string_view liquid) {
    return std::sqrt(2 * Signal(liquid, "kinetic_energy") /
                     Signal(liquid, "mass"));
  }

  // Of `value()` over the steps of that time.
  template <typename Value>
  double Mean(double seconds, const Value& value) {
    double sum = 0, count = 0;
    for (const double end = time() + seconds; time() < end - 1e-9; ++count) {
      Step();
      sum += value();
    }
    return sum / count;
  }
};

}  // namespace kinema::test

#endif  // KINEMA_TESTS_CORE_FLUID_FLUID_SCENE_H_
